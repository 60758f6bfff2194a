"""Tables and their constraints. Import a model from its own module."""

from games.models import coaching, deals, games, leaderboards, players, presence, races, ratings

__all__ = ["coaching", "deals", "games", "leaderboards", "players", "presence", "races", "ratings"]
