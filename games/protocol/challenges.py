"""What may be asked of a challenge, and a challenge as one viewer may know it. It holds no card."""

from datetime import datetime
from typing import ClassVar, Literal

from msgspec import Struct

from games.engine.matchpoints import ranks
from games.models.games import Status
from games.models.modes import Mode
from games.models.players import Player
from games.models.variants import Variant
from games.names import PRIVATE_PLAYER, marked
from games.protocol.variants import check_variant
from games.selectors.challenges import Field, obstacle, result_key


class NewChallenge(Struct):
    MODE: ClassVar = Mode.CHALLENGE

    #: With none, it is for whoever has the link.
    opponent: str | None = None
    variant: Variant = Variant.ADDICTION

    def __post_init__(self) -> None:
        check_variant(self.MODE, self.variant)


class NewBlock(Struct):
    player: str | None = None
    #: For its maker, who may be a guest and so have no name of their own.
    challenge: str | None = None

    def __post_init__(self) -> None:
        if (self.player is None) == (self.challenge is None):
            raise ValueError("Name either a `player` or a `challenge`")


class Blocked(Struct):
    #: The block's own, by which it is removed.
    id: int


class Unblocked(Struct):
    removed: int


class Entrant(Struct):
    player: str
    you: bool
    maker: bool
    #: "waiting" before they begin. Null for a game that has ended, while its result is hidden.
    status: str | None
    score: int | None = None
    moves: int | None = None
    elapsed_ms: int | None = None
    #: Among those who have finished. Null too for a banned player.
    rank: int | None = None
    game: str | None = None
    #: Such a game ranks last.
    held: bool = False
    bot: bool = False

    @property
    def label(self) -> str:
        return marked(self.player, is_bot=self.bot)

    @property
    def has_result(self) -> bool:
        return self.status not in (None, "waiting", Status.PLAYING)


class ChallengeState(Struct):
    code: str
    status: Literal["open", "closed"]
    closes_at: datetime
    variant: str
    #: Whether it is for one named opponent.
    named: bool
    #: Whether it is for several players and nobody else, and whether the viewer is invited.
    by_invitation: bool
    invited: bool
    #: How many more may begin, besides its maker.
    places: int
    #: Whether the viewer has yet to begin, and may.
    can_play: bool
    declined: bool
    rematch: str | None
    entrants: list[Entrant]

    @property
    def you(self) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.you), None)

    @property
    def maker(self) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.maker)

    @property
    def others(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.you]

    @property
    def ranked(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.rank]


def challenge_state(field: Field, viewer_id: int | None, now: datetime) -> ChallengeState:
    challenge, own = field.challenge, field.games.get(viewer_id or 0)
    is_over = challenge.contest.is_over(now)
    takes_part = field.includes(viewer_id)
    sees_results = is_over or (own is not None and own.is_finished)
    places = _ranks(field) if sees_results else {}

    def entrant(player: Player) -> Entrant:
        game, you = field.games.get(player.pk), player.pk == viewer_id
        is_named = is_over or takes_part or not player.is_private
        shown = Entrant(
            player=player.name if is_named else PRIVATE_PLAYER,
            you=you,
            bot=player.is_bot_account,
            maker=player.pk == challenge.maker_id,
            status="waiting" if game is None else None if game.is_finished else Status.PLAYING,
            rank=places.get(player.pk),
            game=game.id if game and (you or is_over) else None,
        )
        if game and (you or (sees_results and game.is_finished)):
            shown.status, shown.score, shown.moves = game.status, game.score, game.moves
            shown.elapsed_ms, shown.held = game.clock_ms(now), game.held
        return shown

    return ChallengeState(
        code=challenge.code,
        status="closed" if is_over else "open",
        closes_at=challenge.contest.closes_at,
        variant=challenge.contest.variant,
        named=challenge.opponent_id is not None,
        by_invitation=challenge.is_by_invitation,
        invited=viewer_id in field.invited,
        places=0 if is_over or challenge.is_shut else max(0, field.places_left),
        can_play=own is None and obstacle(field, viewer_id, now) is None,
        declined=challenge.is_declined,
        rematch=challenge.rematch_id if takes_part else None,
        entrants=sorted(map(entrant, field.players), key=lambda each: each.rank or float("inf")),
    )


def _ranks(field: Field) -> dict[int, int]:
    games = [g for g in field.games.values() if g.is_finished and not g.player.is_banned]
    return ranks({g.player_id: result_key(g.score, g.moves, g.elapsed_ms, g.held) for g in games})
