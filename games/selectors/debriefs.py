"""A finished game's moments and best lines, and who may have them."""

from datetime import datetime

import msgspec

from games.models.debriefs import Debrief
from games.models.games import Game
from games.models.modes import mode_is
from games.selectors.games import is_public
from games.solver.debrief import RoundFacts


def stored_rounds(game: Game) -> list[RoundFacts] | None:
    """Each round that was searched, with its moments. None until the search has been asked for."""
    rounds = Debrief.objects.filter(game=game).values_list("rounds", flat=True).first()
    return None if rounds is None else msgspec.convert(rounds, list[RoundFacts])


def offers_moments(game: Game, viewer_id: int | None, now: datetime) -> bool:
    """On a secret deal, a player has those of their one real try.

    A retry's wait for the deal to open, or retry after retry would add up to the solver's line.
    """
    if not game.is_finished:
        return False
    return is_public(game, now) or (viewer_id == game.player_id and not game.terms.is_practice)


def would_be_hints(game: Game, now: datetime) -> bool:
    """Signing in can leave a player with a second game that counts on the same secret deal."""
    counts = mode_is(lambda terms: not terms.is_practice)
    twins = game.player.games.in_hand().filter(counts, deal=game.deal_id)
    return not game.deal.is_open(now) and twins.exists()
