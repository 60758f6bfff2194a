"""A page of a leaderboard in parts, which a page shows and its socket then replaces one by one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template
from django.http import HttpRequest, QueryDict
from django.template.loader import get_template, render_to_string
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from games.memory import remembered
from games.models.leaderboards import AnyLeaderboard
from games.models.players import Player
from games.selectors.dailies import opening_of
from games.selectors.leaderboards import Standing, Tally
from games.selectors.pace import Paced, paced_page

register = template.Library()


class Address(NamedTuple):
    path: str
    #: What picks the leaderboard. Links add the page to it.
    query: str = ""
    anchor: str = ""

    @classmethod
    def of(cls, board: AnyLeaderboard) -> "Address":
        if board.period is None:
            return cls(f"/daily/{board.since}/", urlencode({"by": board.by}), "#ranking")
        view = {"variant": board.variant, "period": board.period, "by": board.by}
        return cls("/leaderboard/", urlencode(view))


class Sheet(NamedTuple):
    """What is the same for all who read one page."""

    rows: tuple[Standing | Paced, ...]
    page: int
    winning_score: int
    replays_open: bool
    address: Address

    @classmethod
    def of(cls, board: AnyLeaderboard, page: int, stamp: str) -> "Sheet":
        is_open = board.period is not None or opening_of(board.since) <= timezone.now()
        rows = paced_page(board, page, stamp)
        return cls(rows, page, board.variant.rules.winning_score, is_open, Address.of(board))


class Drawing:
    """Draws a sheet once, and then for each reader only what is theirs."""

    def __init__(self, sheet: Sheet, tally: Tally) -> None:
        self._sheet, self._players = sheet, tally.players
        self._games = [row.game for row in sheet.rows]
        self._rows = _once("standings/rows.html", **self._of_rows(sheet.rows))
        place = {"address": sheet.address, "page": sheet.page, "pages": tally.pages}
        links = HttpRequest()  # Pagination keeps the query of a request, and a socket has none.
        links.GET = QueryDict(sheet.address.query)
        self._pages = _once("standings/pages.html", links, **place, has_rows=bool(sheet.rows))

    def parts_for(self, player: Player | None, you: Standing | None) -> dict[str, str]:
        """The contents of the elements with these ids."""
        rows, pinned = self._rows, ""
        if you and you.game in self._games:
            rows = _marked(rows, self._games.index(you.game))
        elif you and self._games:
            pinned = _marked(render_to_string("standings/rows.html", self._of_rows([you])), 0)
        has_bots = self._players == 1 and len(self._games) > 1
        own = {"player": player, "you": you, "players": self._players, "is_among_bots": has_bots}
        summary = render_to_string("standings/summary.html", self._sheet._asdict() | own)
        return {"summary": summary, "pinned": pinned, "rows": rows, "pages": self._pages}

    def _of_rows(self, rows: Sequence[Standing | Paced]) -> dict[str, Any]:
        sheet = self._sheet
        return {"rows": rows, "winning_score": sheet.winning_score, "has_links": sheet.replays_open}


@register.simple_tag(takes_context=True)
def standings_parts(context: template.Context) -> dict[str, str]:
    """From what `standings_context` gives, and `replays_open`. A cup's deal has no `board`."""
    rows = tuple(context["standings"][bool(context["pinned"]) :])
    board = context.get("board")
    address = Address.of(board) if board else Address(context["request"].path)
    sheet = Sheet(rows, context["page"], context["winning_score"], context["replays_open"], address)
    return Drawing(sheet, context["tally"]).parts_for(context["player"], context["you"])


def _marked(rows: str, own: int) -> str:
    return SafeString(rows.replace(f'data-row="{own}"', 'class="you" id="you"'))


def _once(name: str, request: HttpRequest | None = None, **values: Any) -> str:
    """By its content, so that a change further down the leaderboard leaves it as it is."""
    edition = get_template(name).template  # type: ignore[attr-defined]
    return remembered((edition, *values.items()), lambda: render_to_string(name, values, request))
