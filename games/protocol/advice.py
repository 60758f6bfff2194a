"""A hint is stored as facts, and put into words only when it is shown."""

from typing import Any, Literal, NotRequired, Self, TypeAlias, TypedDict, cast

import msgspec
from django.template.defaultfilters import pluralize
from msgspec import Struct

from games.engine.board import Board, Move, legal_moves
from games.engine.cards import Card
from games.engine.play import parse_step
from games.engine.variants import ADDICTION, Rules
from games.protocol.reasons import aim_in_words, goal_in_words, means_in_words, why
from games.refusal import Refusal
from games.solver.advice import Plan
from games.solver.ideas import LONGEST, first_idea
from games.solver.reasons import Reason, Theme


class HintAim(TypedDict):
    """The card that an idea gets home."""

    card: Card
    home: int
    blocker: Card | None
    further: int
    goal: str
    why: str


class HintMeans(TypedDict):
    cards: list[Card]
    why: str


class ShownHint(TypedDict):
    """A move has `card` and `to`. With no `kind`, it is a step of the solver's way to a win.

    A move that is an idea has every field.
    """

    type: Literal["move", "reshuffle"]
    why: str
    kind: NotRequired[Literal["idea"]]
    card: NotRequired[Card]
    to: NotRequired[int]
    line: NotRequired[list[str]]
    score: NotRequired[int]
    theme: NotRequired[Theme]
    aim: NotRequired[HintAim]
    means: NotRequired[HintMeans | None]


class WinHint(Struct, tag_field="kind", tag="win"):
    """A plan as its player may know it: the next step, and what it all comes to."""

    step: str
    moves: int
    score: int
    wins: bool
    proved_lost: bool
    ends_in_reshuffle: bool

    @classmethod
    def of(cls, plan: Plan, rules: Rules) -> Self:
        _require_a_step(plan)
        return cls(
            step=str(plan.steps[0]),
            moves=sum(isinstance(step, Move) for step in plan.steps),
            score=plan.score,
            wins=plan.score == rules.winning_score,
            proved_lost=plan.proved_lost,
            ends_in_reshuffle=plan.steps[-1] == "reshuffle",
        )

    def worded(self) -> ShownHint:
        if isinstance(step := parse_step(self.step), Move):
            return {"type": "move", "card": step.card, "to": step.to, "why": self._why()}
        return {"type": "reshuffle", "why": self._why()}

    def _why(self) -> str:
        in_moves = f"in {self.moves} move{pluralize(self.moves)}"
        if self.wins:
            return f"wins {in_moves}"
        no_win = "no win exists" if self.proved_lost else "no win found"
        if not self.moves:
            return f"{no_win} in this layout"
        then = ", then reshuffles" if self.ends_in_reshuffle else ""
        return f"{no_win}; reaches {self.score} placed {in_moves}{then}"


class IdeaHint(Struct, tag_field="kind", tag="idea"):
    """The first idea of a plan."""

    line: list[str]
    score: int
    reason: Reason

    def worded(self) -> ShownHint:
        first, (aim, means) = Move.parse(self.line[0]), self.reason
        return {
            "type": "move",
            "kind": "idea",
            "card": first.card,
            "to": first.to,
            "line": self.line,
            "score": self.score,
            "why": why(self.reason),
            "theme": self.reason.theme,
            "aim": {
                "card": aim.card,
                "home": aim.home,
                "blocker": aim.blocker,
                "further": aim.further,
                "goal": goal_in_words(aim),
                "why": aim_in_words(aim),
            },
            "means": means
            and {
                "cards": [card for card in (means.card, means.other) if card],
                "why": means_in_words(means),
            },
        }


class ReshuffleHint(Struct, tag_field="kind", tag="reshuffle"):
    """The idea when there is no other."""

    score: int
    can_move: bool

    def worded(self) -> ShownHint:
        in_reach = f"no card can be placed within {LONGEST} moves"
        reason = in_reach if self.can_move else "no move is left"
        return {"type": "reshuffle", "kind": "idea", "score": self.score, "why": reason}


Hint: TypeAlias = WinHint | IdeaHint | ReshuffleHint


def idea_from(plan: Plan, board: Board) -> IdeaHint | ReshuffleHint:
    _require_a_step(plan)
    if not (moves := [step for step in plan.steps if isinstance(step, Move)]):
        return ReshuffleHint(plan.score, can_move=any(legal_moves(board)))
    idea = first_idea(board, moves)
    return IdeaHint(list(map(str, idea.line)), idea.score, idea.reason)


def _require_a_step(plan: Plan) -> None:
    if not plan.steps:
        found = "exists" if plan.proved_lost else "was found"
        raise Refusal("illegal", f"No way to place another card {found}. Undo, or give up.")


def shown_hint(stored: dict[str, Any]) -> ShownHint:
    """Release 1.0 stored no `kind`, and its hints already in words."""
    if "kind" not in stored:
        return cast(ShownHint, stored)
    hint: Hint = msgspec.convert(stored, Hint)
    return hint.worded()


def advice_from(plan: Plan, rules: Rules = ADDICTION) -> ShownHint:
    return WinHint.of(plan, rules).worded()
