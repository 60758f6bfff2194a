"""All that a serving process does unasked."""

from functools import cache

from games.consumers import base, game
from games.live.hub import hub
from games.live.tasks import every
from games.services.presence import presence


@cache
def start_upkeep() -> None:
    """Call on the event loop. Only the first call does anything."""
    hub.start([base.sessions, game.games, game.audience])
    every(0.1, presence.sync)
    every(10, game.allowance.forget_full)
