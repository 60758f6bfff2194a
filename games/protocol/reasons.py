"""The reason for a short line, in a player's words.

They number no row, for on an upright phone the rows run downward. The board shows where.
"""

from games.engine.cards import DEUCES, PREDECESSOR, label
from games.solver.reasons import Aim, Means, Reason, Theme


def why(reason: Reason) -> str:
    """The aim, the means if they need saying, and what is left to do if the line stops short."""
    aim, means = reason
    sentences = [aim_in_words(aim)]
    if means:
        sentences.append(means_in_words(means))
    if aim.further:
        sentences.append(f"That leaves {aim.further} move{'s' * (aim.further > 1)} to go.")
    return " ".join(sentences)


def goal_in_words(aim: Aim) -> str:
    """The part of an aim that holds all along its line."""
    card = label(aim.card)
    verb, rest = ("start", f"a row with {card}") if aim.card in DEUCES else ("get", f"{card} home")
    return f"Prepare to {verb} {rest}" if aim.further else f"{verb.title()} {rest}"


def aim_in_words(aim: Aim) -> str:
    goal = goal_in_words(aim)
    if aim.follows and aim.follows != aim.blocker:
        goal += f" after {label(aim.follows)}"
    if aim.blocker:
        return f"{goal}: {label(aim.blocker)} is in the way."
    return f"{goal}, but not at once." if aim.waits and not aim.further else f"{goal}."


def means_in_words(means: Means) -> str:
    card, other = label(means.card), means.other and label(means.other)
    match means.theme:
        case Theme.KING:
            return f"Once {card} moves, the dead gap behind it can be used."
        case Theme.GAP:
            return f"Move {card} before {other}, or {other} leaves a dead gap."
        case Theme.DEUCE if other:
            return f"Pick a 2 whose run can follow: {card} can reach {other}."
        case Theme.DEUCE:
            return f"Park {card} for now: a 2 can move again."
        case Theme.DEUCE_AGAIN:
            run = f", and {other} will follow" if other else ""
            return f"A 2 can move again: {card} changes rows{run}."
        case Theme.ORDER:
            return f"Order matters: put {card} after {other} before {other} moves away."
    before = PREDECESSOR.get(means.card)
    if means.other == before:
        return f"Work backwards: {card} can follow {other} once that has moved."
    slot = f"the slot after {label(before)}" if before else "the start of a row"
    return f"Work backwards: {card} needs {slot}, where {other} is."
