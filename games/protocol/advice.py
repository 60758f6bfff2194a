"""A plan as its player may know it: the next step, and a few words of why."""

from typing import Any

from django.template.defaultfilters import pluralize

from games.engine.board import Move
from games.refusal import Refusal
from games.solver.advice import Plan


def advice_from(plan: Plan) -> dict[str, Any]:
    if not plan.steps:
        found = "exists" if plan.proved_lost else "was found"
        raise Refusal("illegal", f"No way to place another card {found}. Undo, or give up.")
    step = plan.steps[0]
    if isinstance(step, Move):
        return {"type": "move", "card": step.card, "to": step.to, "why": _why(plan)}
    return {"type": "reshuffle", "why": _why(plan)}


def _why(plan: Plan) -> str:
    moves = sum(isinstance(step, Move) for step in plan.steps)
    in_moves = f"in {moves} move{pluralize(moves)}"
    if plan.wins:
        return f"wins {in_moves}"
    no_win = "no win exists" if plan.proved_lost else "no win found"
    if not moves:
        return f"{no_win} in this layout"
    then = ", then reshuffles" if plan.steps[-1] == "reshuffle" else ""
    return f"{no_win}; reaches {plan.score} placed {in_moves}{then}"
