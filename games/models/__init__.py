"""Tables and their constraints. Import a model from its own module."""

from games.models import (
    challenges,
    coaching,
    contests,
    deals,
    debriefs,
    games,
    leaderboards,
    lessons,
    news,
    players,
    presence,
    puzzles,
    races,
    ratings,
)

__all__ = [
    "challenges",
    "coaching",
    "contests",
    "deals",
    "debriefs",
    "games",
    "leaderboards",
    "lessons",
    "news",
    "players",
    "presence",
    "puzzles",
    "races",
    "ratings",
]
