"""`/groups/`, and the pages of one group."""

from datetime import date, datetime
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.models.groups import MEMBERS, Group
from games.models.news import OF_GROUPS
from games.models.players import Player
from games.models.races import SEATS
from games.names import LONGEST_OF_GROUP
from games.selectors import dailies, group_tables, groups
from games.selectors.contests import tries
from games.selectors.cups import cup_among
from games.services import inbox
from games.views.routes import page
from games.views.visitors import player_of

#: A longer table shows so many rows and the reader's own, until all are asked for.
_ROWS_AT_FIRST: Final = 10


@page
def index(request: HttpRequest) -> HttpResponse:
    return index_page(request)


def index_page(request: HttpRequest, *, status: int = 200, **form: str) -> HttpResponse:
    player = player_of(request)
    context = {"groups": player and groups.groups_of(player), "most": MEMBERS, **form}
    return render(request, "groups.html", context | {"longest": LONGEST_OF_GROUP}, status=status)


@page
def group_page(request: HttpRequest, code: str) -> HttpResponse:
    player, now = player_of(request), timezone.now()
    group = groups.get_group(code, player)
    if player is None or not groups.is_member(group, player):
        return render(request, "group/invitation.html", {"group": group})
    if code != group.code:  # So that the address bar holds a link that works.
        return redirect(group)
    today = now.date()
    day = dailies.dealt_day(request.GET["day"], today) if "day" in request.GET else today
    first_day = group.made_at.date().replace(day=1)
    day, members = max(day, first_day), groups.members_of(group)
    sealed = group_tables.sealed_days(player, now)
    context = {
        **_sharing(request, group, player, members),
        **_daily(group, player, day, now),
        **_cup(members, now),
        "most_rows": MEMBERS if "all" in request.GET else _ROWS_AT_FIRST,
        "is_sealed": day in sealed,
        "today": today,
        "day_before": day - dailies.DAY if day > first_day else None,
        "day_after": day + dailies.DAY if day < today else None,
        "month": group_tables.month_table(group, day, without=sealed),
        "titles": group_tables.past_winners(group, day, now),
        "race": groups.gathering_race(group),
        "challenge": (challenge := groups.open_challenge(group, player, now)),
        "is_challenge_begun": challenge and tries(challenge.contest).exists(),
        "seats": SEATS,
    }
    inbox.mark_read(player, subject=group.id, kind__in=OF_GROUPS)
    return render(request, "group.html", context)


@page
def members(request: HttpRequest, code: str) -> HttpResponse:
    return members_page(request, code)


def members_page(
    request: HttpRequest, code: str, *, status: int = 200, **form: str
) -> HttpResponse:
    player = player_of(request)
    group = groups.get_own_group(code, player)
    context = _sharing(request, group, player, groups.members_of(group))
    context |= {"longest": LONGEST_OF_GROUP, "typed": group.name, **form}
    return render(request, "group/members.html", context, status=status)


def _sharing(
    request: HttpRequest, group: Group, player: Player | None, members: list[Player]
) -> dict[str, Any]:
    link = request.build_absolute_uri(group.get_absolute_url())
    return {"group": group, "player": player, "members": members, "link": link}


def _cup(members: list[Player], now: datetime) -> dict[str, Any]:
    ids = [member.pk for member in members]
    last_week = cup_among(ids, now - 7 * dailies.DAY)
    return {
        "cup": cup_among(ids, now),
        "cup_leaders": [row.player for row in last_week if row.rank == 1],
    }


def _daily(group: Group, player: Player, day: date, now: datetime) -> dict[str, Any]:
    """Until a member has played, they see who else has, in an order that tells nothing."""
    deal = dailies.daily_on(day)
    own = dailies.daily_game(player, deal) if deal else None
    rows = group_tables.day_table(group, day)
    return {
        "day": day,
        "own": own,
        "results": rows,
        "have_played": sorted((row.player for row in rows), key=lambda member: member.name),
        "is_ranked": any(row.player == player for row in rows),
        "replays_open": deal is not None and deal.is_open(now),
    }
