"""A game's moments and each round's best line, as one viewer may know them."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct, structs

from games.engine.board import Board
from games.engine.cards import Card
from games.models.games import Game
from games.protocol.reasons import aim_in_words, why
from games.protocol.slips import slip_in_words
from games.protocol.themes import TOPICS
from games.protocol.variants import PUBLIC_RULES, PublicRules
from games.refusal import Refusal
from games.selectors.debriefs import offers_moments, would_be_hints
from games.selectors.logs import log_of
from games.solver.debrief import RoundFacts, ideas_along
from games.solver.reasons import Theme


class Aim(Struct):
    card: Card
    home: int


class Moment(Struct):
    """A short line that places more than the player had at any time in its round."""

    #: The version of the game from which it starts, and its board.
    version: int
    board: Board
    line: list[str]
    score: int
    why: str
    round: int
    #: The most cards that the player had in that round.
    reached: int
    #: The first part of `why`, which gives no move away, and the card and slot that it is about.
    hint: str
    aim: Aim
    #: The move that was made instead, if any was, and what it did.
    played: str | None
    slip: str
    theme: Theme
    #: The theme's name, what it asks of a player, and the lesson that teaches it.
    topic: str
    gist: str
    lesson_url: str


class Idea(Struct):
    #: How many moves of the line it takes.
    moves: int
    why: str


class BestLine(Struct, kw_only=True):
    #: The version of the game at which the round began, its board, and the cards placed on that.
    version: int = 0
    board: Board = ()
    kept: int = 0
    line: list[str] = []
    ideas: list[Idea] = []
    #: No line places more than `possible`.
    proved: bool = False
    #: There were cards to place, and the player placed as many as any line does.
    perfect: bool = False


class QuickRound(BestLine):
    number: int
    placed: int
    #: Null while the deal is a secret. So long there is no line either.
    possible: int | None


class Debriefing(Struct):
    game: str
    variant: str
    rules: PublicRules
    moments: list[Moment]
    rounds: list[QuickRound]


def check_has_moments(game: Game, viewer_id: int | None, now: datetime) -> None:
    if not offers_moments(game, viewer_id, now):
        raise Refusal("hidden", "A game has a review once it has ended and its deal has opened.")
    if would_be_hints(game, now):
        raise Refusal("hidden", "Finish your other game on this deal first.")


def debriefing_of(
    game: Game, rounds: Sequence[RoundFacts], viewer_id: int | None, now: datetime
) -> Debriefing:
    versions = [0, *(action.number for action in log_of(game) if action.step)]
    shown = _whole_round if game.deal.is_open(now) else _secret_round
    return Debriefing(
        game=game.id,
        variant=game.variant,
        rules=PUBLIC_RULES[game.variant],
        moments=moments_in(rounds, versions, yours=viewer_id == game.player_id),
        rounds=[shown(facts, versions[facts.step]) for facts in rounds],
    )


def moments_in(
    rounds: Sequence[RoundFacts], versions: Sequence[int], *, yours: bool
) -> list[Moment]:
    """`versions` has the game's version at the deal, and after each step."""
    return [
        Moment(
            version=versions[moment.step],
            board=moment.board,
            line=list(map(str, moment.line)),
            score=moment.score,
            why=why(moment.reason),
            round=facts.number,
            reached=moment.reached,
            hint=aim_in_words(moment.reason.aim),
            aim=Aim(moment.reason.aim.card, moment.reason.aim.home),
            played=moment.slip.played and str(moment.slip.played),
            slip=slip_in_words(moment.slip, yours=yours),
            theme=moment.theme,
            topic=TOPICS[moment.theme].name,
            gist=TOPICS[moment.theme].gist,
            lesson_url=TOPICS[moment.theme].lesson_url,
        )
        for facts in rounds
        for moment in facts.moments
    ]


def best_line_of(facts: RoundFacts, version: int) -> BestLine:
    return BestLine(
        version=version,
        board=facts.board,
        kept=facts.kept,
        line=list(map(str, facts.line)),
        ideas=[Idea(len(idea.line), why(idea.reason)) for idea in ideas_along(facts)],
        proved=facts.proved,
        perfect=facts.is_perfect,
    )


def _whole_round(facts: RoundFacts, version: int) -> QuickRound:
    best = structs.asdict(best_line_of(facts, version))
    return QuickRound(facts.number, facts.placed, facts.possible, **best)


def _secret_round(facts: RoundFacts, version: int) -> QuickRound:
    """Its best line is as good as the solver's, which waits for the deal to open."""
    known = BestLine(version=version, board=facts.board, kept=facts.kept, perfect=facts.is_perfect)
    return QuickRound(facts.number, facts.placed, None, **structs.asdict(known))
