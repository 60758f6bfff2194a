"""A game from deal to end. Each step returns the next `Play` or raises `IllegalStep`."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Final, Literal, NamedTuple, TypeAlias

from games.engine.board import Board, Move, gaps_for, legal_moves, score, slide, winning_score
from games.engine.cards import DEUCES, PREDECESSOR, Card, label
from games.engine.seeds import deal, redeal
from games.engine.variants import ADDICTION, Rules

RESHUFFLES: Final = ADDICTION.reshuffles

#: Anything that changes the board. `str(step)` is its text form.
Step: TypeAlias = Move | Literal["undo", "reshuffle"]


class IllegalStep(ValueError):
    """The rules forbid this step. The message tells the player why."""


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


class Play(NamedTuple):
    """All that a player can know of a game. The seed and the rules are kept beside it."""

    board: Board
    reshuffles_left: int = RESHUFFLES
    moves: int = 0
    #: Two bytes for each move that undo can take back: the slot it left, the slot it entered.
    trail: bytes = b""

    @property
    def outcome(self) -> Outcome:
        if score(self.board) == winning_score(self.board):
            return Outcome.WON
        if self.reshuffles_left or legal_moves(self.board):
            return Outcome.PLAYING
        return Outcome.STUCK


def start(seed: str, rules: Rules = ADDICTION) -> Play:
    return Play(deal(seed, rules), rules.reshuffles)


def move(play: Play, card: Card, to: int | None = None) -> Play:
    """Move a card to the slot `to`, or else to its default gap."""
    if card not in play.board:
        raise IllegalStep(f"{label(card)} is not in this game.")
    gaps = gaps_for(play.board, card)
    if not gaps or (to is not None and to not in gaps):
        place = "in the first column" if card in DEUCES else f"after {label(PREDECESSOR[card])}"
        raise IllegalStep(f"{label(card)} needs a gap {place}.")
    source, gap = play.board.index(card), gaps[0] if to is None else to
    trail = play.trail + bytes((source, gap))
    return Play(slide(play.board, source, gap), play.reshuffles_left, play.moves + 1, trail)


def undo(play: Play) -> Play:
    """Take back the latest move. That costs a move too."""
    if not play.trail:
        raise IllegalStep("There is no move to take back.")
    left, entered = play.trail[-2:]
    board = slide(play.board, entered, left)
    return Play(board, play.reshuffles_left, play.moves + 1, play.trail[:-2])


def closing_run(play: Play) -> int:
    """How many of the latest moves that undo can take back each placed a card."""
    count = 0
    while play.trail and score((before := undo(play)).board) < score(play.board):
        play, count = before, count + 1
    return count


def reshuffle(play: Play, seed: str, rules: Rules = ADDICTION) -> Play:
    if not play.reshuffles_left:
        raise IllegalStep("There is no reshuffle left.")
    left = play.reshuffles_left - 1
    return Play(redeal(play.board, seed, rules.reshuffles - left, rules), left, play.moves)


def advance(play: Play, step: Step, seed: str, rules: Rules = ADDICTION) -> Play:
    if isinstance(step, Move):
        return move(play, step.card, step.to)
    return undo(play) if step == "undo" else reshuffle(play, seed, rules)


def replay(seed: str, steps: Iterable[Step], rules: Rules = ADDICTION) -> Iterator[Play]:
    """The deal, then the game after each step."""
    play = start(seed, rules)
    yield play
    for step in steps:
        play = advance(play, step, seed, rules)
        yield play


def parse_step(text: str) -> Step:
    """Read "7D>18", "undo" or "reshuffle"."""
    if text == "undo":
        return "undo"
    return "reshuffle" if text == "reshuffle" else Move.parse(text)
