"""Steps as people type them. A refusal says which step is at fault, and why."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final

from games.engine import play
from games.engine.board import Board, Move, gaps_for
from games.engine.cards import label
from games.engine.play import IllegalStep, Outcome, Play, Step
from games.engine.seeds import InvalidSeed, clean_seed
from games.engine.variants import ADDICTION, Rules
from games.limits import STEPS_PER_LINE
from games.protocol.complaints import either
from games.refusal import Refusal

_SPELLINGS: Final = str.maketrans("♣♦♥♠→", "CDHS>", "\N{VARIATION SELECTOR-16}")
_MOVE: Final = re.compile(r"(10|[2-9TJQK])([CDHS])-?>([0-9]{1,3})")
#: A comma, or else a space that stands between two whole steps.
_SEPARATOR: Final = re.compile(r",|(?<=[\doe])\s+(?=[\dtjqkur])", re.IGNORECASE)
_LONGEST_QUOTE: Final = 20


def read_seed(typed: str) -> str:
    try:
        return clean_seed(typed)
    except InvalidSeed as error:
        raise Refusal("malformed", str(error)) from None


def split_steps(typed: str) -> list[str]:
    return [piece for piece in _SEPARATOR.split(typed) if piece.strip()]


def read_steps(texts: Sequence[str], limit: int = STEPS_PER_LINE) -> list[Step]:
    check_length(len(texts), limit)
    return [_read_step(number, text) for number, text in enumerate(texts, start=1)]


def check_length(steps: int, limit: int = STEPS_PER_LINE) -> None:
    if steps > limit:
        why = f"That line is too long: it has {steps:,} steps, and the limit is {limit:,}."
        raise Refusal("malformed", why)


def position_after(seed: str, steps: Sequence[Step], rules: Rules) -> Play:
    return deque(positions_along(seed, steps, rules), maxlen=1)[0]


def positions_along(seed: str, steps: Sequence[Step], rules: Rules) -> Iterator[Play]:
    """The deal, then the game after each step."""
    return _along(play.start(seed, rules), steps, seed, rules)


def read_moves(board: Board, texts: Sequence[str]) -> list[Move]:
    """A line from a bare board, where there is nothing to reshuffle and undos are left out."""
    moves = []
    for number, step in enumerate(read_steps(texts), start=1):
        if not isinstance(step, Move):
            raise Refusal("malformed", f"Step {number}, “{step}”, is no move. Send only moves.")
        moves.append(step)
    deque(_along(Play(board), moves, "", ADDICTION), maxlen=0)
    return moves


def _along(position: Play, steps: Sequence[Step], seed: str, rules: Rules) -> Iterator[Play]:
    yield position
    for number, step in enumerate(steps, start=1):
        try:
            _check(position, step)
            position = play.advance(position, step, seed, rules)
        except IllegalStep as error:
            why = f"Step {number}, “{step}”, cannot be played. {error}"
            raise Refusal("malformed", why) from None
        yield position


def _read_step(number: int, text: str) -> Step:
    plain = "".join(text.split()).upper().translate(_SPELLINGS)
    if plain in ("UNDO", "RESHUFFLE"):
        return play.parse_step(plain.lower())
    if move := _MOVE.fullmatch(plain):
        return Move(move[1].replace("10", "T") + move[2], int(move[3]))
    quote = text.strip()[:_LONGEST_QUOTE] + "…" * (len(text.strip()) > _LONGEST_QUOTE)
    forms = "a card and a slot such as 7D>18, undo, or reshuffle"
    raise Refusal("malformed", f"Step {number}, “{quote}”, cannot be read. A step is {forms}.")


def _check(position: Play, step: Step) -> None:
    """Two faults that no table lets a player make, and that the engine has no words for."""
    if step == "reshuffle" and position.outcome == Outcome.WON:
        raise IllegalStep("The game is won by then.")
    if isinstance(step, Move):
        gaps = gaps_for(position.board, step.card) if step.card in position.board else []
        if gaps and step.to not in gaps:
            raise IllegalStep(f"{label(step.card)} can only go to slot {either(sorted(gaps))}.")
