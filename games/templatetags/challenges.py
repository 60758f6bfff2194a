"""Challenges on other pages, and their results in words."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize

from games.models.players import Player
from games.protocol.challenges import ChallengeState, Entrant
from games.selectors.challenges import running_score
from games.templatetags.names import isolated

register = template.Library()


@register.inclusion_tag("profile/rivalry.html", takes_context=True)
def rivalry_panel(context: template.Context, player: Player) -> dict[str, Any]:
    viewer = context["viewer"]
    if viewer == player:
        return {}
    return {
        "rival": player,
        "score": viewer and running_score(viewer, player),
        "blocking": viewer and viewer.blocks.filter(blocked=player).first(),
    }


@register.filter
def billing(challenge: ChallengeState) -> str:
    """Who it is between, as its viewer would say."""
    maker, others = challenge.maker, challenge.others
    if not maker.you:
        is_asked = challenge.invited or (challenge.you and challenge.named)
        aimed = "challenges you" if is_asked else "has set a challenge"
        return f"{isolated(maker.label)} {aimed}"
    return f"You challenge {isolated(others[0].label)}" if _is_duel(challenge) else "Your challenge"


@register.filter
def verdict(challenge: ChallengeState) -> str:
    """How a closed challenge went."""
    ranked, you = challenge.ranked, challenge.you
    if challenge.declined:
        return "You declined" if you and not you.maker else "The challenge was declined"
    if len(ranked) < 2:
        return "Closed without a winner"
    level = [each for each in ranked if each.rank == ((you and you.rank) or 1)]
    if len(level) == len(ranked):
        return "A dead heat"
    if not (you and you.rank):
        return f"{isolated(level[0].label)} won" if len(level) == 1 else "First place is shared"
    if len(level) > 1:
        return f"You share {ordinal(you.rank)} place"
    if you.rank == 1:
        return "You won"
    return (
        f"{isolated(ranked[0].label)} won" if len(ranked) == 2 else f"You came {ordinal(you.rank)}"
    )


@register.filter
def margin(challenge: ChallengeState) -> str:
    """What lay between the two. Of more players, the table says it better."""
    if len(challenge.ranked) != 2:
        return ""
    if any(each.held for each in challenge.ranked):
        return "A held game counts as last, unless staff allow it."
    first, second = map(_figures, challenge.ranked[:2])
    if cards := first[0] - second[0]:
        return f"Decided by {cards} card{pluralize(cards)}."
    if moves := second[1] - first[1]:
        return f"Level on cards, and decided by {moves} move{pluralize(moves)}."
    return "" if first == second else "Level on cards and moves, and decided by the clock."


def _is_duel(challenge: ChallengeState) -> bool:
    return challenge.named and bool(challenge.others)


def _figures(entrant: Entrant) -> tuple[int, int, int]:
    return entrant.score or 0, entrant.moves or 0, entrant.elapsed_ms or 0
