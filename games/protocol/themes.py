"""What each theme of puzzle is called, and what it asks of a player."""

from typing import Final, NamedTuple

from games.solver.reasons import Theme


class Topic(NamedTuple):
    theme: Theme
    name: str
    gist: str

    @property
    def lesson_url(self) -> str:
        return f"/learn/{self.theme}/"

    @property
    def puzzles_url(self) -> str:
        return f"/puzzles/?theme={self.theme}"


TOPICS: Final[dict[str, Topic]] = {
    topic.theme: topic
    for topic in (
        Topic(Theme.PLACE, "Straight home", "Nothing is in the way. Spot the cards that can go."),
        Topic(Theme.HOME, "Working backwards", "Another card stands where yours belongs."),
        Topic(Theme.ORDER, "The right order", "One move spoils another if it comes too soon."),
        Topic(Theme.DEUCE, "Choosing a 2", "Any 2 can start a row. Find the one that works."),
        Topic(Theme.DEUCE_AGAIN, "Moving a 2 again", "A 2 that starts a row can still leave it."),
        Topic(Theme.GAP, "Keeping a gap alive", "Move the king before the card behind it."),
        Topic(Theme.KING, "Waking a dead gap", "Move a king, and the gap behind it works again."),
        Topic(Theme.EARLY, "Before you reshuffle", "The board looks spent, and is not."),
    )
}
