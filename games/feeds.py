from enum import StrEnum


class Feeds(StrEnum):
    """What sockets watch, and services announce changes of. Each comment names the key."""

    SESSION = "session"  # The session's key.
    GAME = "game"  # The game's id.
    AUDIENCE = "audience"  # The game's id.
    RACE = "race"  # The race's code.
    LEADERBOARD = "leaderboard"  # The leaderboard's topic.
    SHEET = "sheet"  # A leaderboard's topic. Its sockets ask for this once it has changed.
    READERS = "readers"  # A leaderboard's topic. Its readers come and go unwatched.
