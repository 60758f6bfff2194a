"""A game as one viewer may know it."""

from datetime import date, datetime
from typing import Annotated, Final

from msgspec import UNSET, Struct, UnsetType

from games.engine.board import Board, parse_board, runs
from games.engine.variants import ROWS
from games.models.games import Game, Status
from games.models.modes import Hints, Mode
from games.models.variants import Variant
from games.protocol.advice import ShownHint, shown_hint
from games.protocol.incoming import MessageId
from games.protocol.schemas import one_of
from games.protocol.variants import DEFAULT_RULES, PUBLIC_RULES, PublicRules
from games.selectors.debriefs import offers_moments
from games.selectors.games import access_to, is_hidden_from

#: How many undos a page can predict after a reload. A bound keeps every state the same size.
_UNDOS_SHOWN: Final = 20


class State(Struct, tag="state"):
    """A game as the asker may know it. Every state is whole."""

    id: str
    mode: Annotated[str, one_of(Mode.values)]
    #: The number of its actions. Each action names the one that it was made on.
    version: int
    status: Annotated[str, one_of(Status.values)]
    #: The slots, row by row, with null for a gap. Null while paused or hidden from the asker.
    board: Board | None
    score: int
    #: The placed cards of each row.
    rows: list[int]
    moves: int
    reshuffles_left: int
    can_undo: bool
    #: The slot left and the slot entered, for the latest moves that undo can take back.
    trail: list[int]
    paused: bool
    elapsed_ms: int
    unranked: str | None
    assisted: bool
    commitment: str
    #: Null until the deal opens.
    seed: str | None
    day: date | None
    race: str | None
    player: str | None
    yours: bool
    hints_allowed: bool
    can_retry: bool
    can_replay: bool
    hint: ShownHint | UnsetType = UNSET
    reply_to: MessageId = UNSET
    #: It is blank, with `version` and its counters at 0, since the asker may not watch it.
    hidden: bool = False
    variant: str = Variant.ADDICTION.value
    rules: PublicRules = DEFAULT_RULES
    difficulty: int | None = None
    difficulty_meaning: str | None = None
    # What follows from the mode, so that a client need know no mode's terms.
    title: str = ""
    event_url: str | None = None
    ranks_on: str | None = None
    has_deadline: bool = False
    has_hints: bool = False
    can_pause: bool = False
    can_restart: bool = False
    can_keep_going: bool = False
    can_review: bool = False
    ends_on_deal: bool = False
    #: It is hidden because its deal belongs to a contest that is still open.
    sealed: bool = False
    #: Its player is a bot account, or one of the site's own bots.
    bot: bool = False


class States(Struct):
    rows: list[State]


class InHand(Struct):
    game: State | None


class Rejected(Struct, tag="rejected"):
    reason: str
    message: str
    state: State | None = None
    reply_to: MessageId = UNSET


def state_of(game: Game, viewer_id: int | None, now: datetime) -> State:
    if is_hidden_from(game, viewer_id, now):
        return _blank_state(game, now)
    board, deal, access = parse_board(game.board), game.deal, access_to(game, viewer_id, now)
    is_overdue, terms, yours = game.is_overdue(now), game.terms, viewer_id == game.player_id
    in_own_hand = yours and not game.is_finished
    hinted = access.board and game.hint and game.hint["version"] == game.version
    return State(
        id=game.id,
        mode=game.mode,
        version=game.version,
        status=Status.TIMED_OUT if is_overdue else game.status,
        board=board if access.board else None,
        score=game.score,
        rows=runs(board),
        moves=game.moves,
        reshuffles_left=game.reshuffles_left,
        can_undo=bool(game.trail) and not is_overdue,
        trail=list(game.trail[-2 * _UNDOS_SHOWN :]) if access.board else [],
        paused=game.paused,
        elapsed_ms=game.clock_ms(now),
        unranked=game.unranked(now),
        assisted=game.assisted,
        commitment=deal.commitment,
        seed=deal.seed if deal.is_open(now) else None,
        day=deal.day,
        race=game.race_id,
        player=game.player.name if access.player else None,
        bot=game.player.is_marked_as_bot,
        yours=yours,
        hints_allowed=game.allows_hints(now),
        can_retry=access.retry,
        can_replay=access.replay,
        hint=shown_hint(game.hint["advice"]) if hinted and game.hint else UNSET,
        variant=game.variant,
        rules=PUBLIC_RULES[game.variant],
        difficulty=game.difficulty,
        difficulty_meaning=game.difficulty_meaning,
        title=game.title,
        event_url=game.event_url,
        ranks_on=terms.ranks_on,
        has_deadline=game.deadline is not None,
        has_hints=terms.hints is not Hints.NEVER,
        can_pause=terms.pauses,
        can_restart=in_own_hand and terms.is_practice,
        can_keep_going=yours and game.can_keep_going,
        can_review=offers_moments(game, viewer_id, now),
        ends_on_deal=in_own_hand and terms.one_in_hand,
    )


def _blank_state(game: Game, now: datetime) -> State:
    """Says only that the game is in hand. Even a commitment would give a typed seed away."""
    return State(
        id=game.id,
        mode=game.mode,
        hidden=True,
        sealed=game.deal.is_sealed(now),
        version=0,
        status=Status.PLAYING,
        board=None,
        score=0,
        rows=[0] * ROWS,
        moves=0,
        reshuffles_left=0,
        can_undo=False,
        trail=[],
        paused=False,
        elapsed_ms=0,
        unranked=None,
        assisted=False,
        commitment="",
        seed=None,
        day=None,
        race=None,
        player=None,
        yours=False,
        hints_allowed=False,
        can_retry=False,
        can_replay=False,
        variant=game.variant,
        rules=PUBLIC_RULES[game.variant],
        title=game.title,
    )
