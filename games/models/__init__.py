"""Tables and their constraints. Import a model from its own module."""

from games.models import (
    challenges,
    coaching,
    contests,
    cups,
    deals,
    debriefs,
    games,
    leaderboards,
    lessons,
    news,
    pace,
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
    "cups",
    "deals",
    "debriefs",
    "games",
    "leaderboards",
    "lessons",
    "news",
    "pace",
    "players",
    "presence",
    "puzzles",
    "races",
    "ratings",
]
