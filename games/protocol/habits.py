"""How much of the possible a player places, and what to do about the mistakes that recur."""

from collections import Counter
from datetime import datetime
from typing import Final, NamedTuple

from msgspec import Struct

from games.models.variants import Variant
from games.selectors.habits import Habits, Searched
from games.solver.reasons import Theme

#: With fewer moments of a kind, it is chance and no habit.
_FEWEST_ALIKE: Final = 3


class Advice(NamedTuple):
    mistake: str
    remedy: str


ADVICE: Final = {
    Theme.ORDER: Advice(
        "Moving a card too soon",
        "A move that you can make now can often wait. Before you make it, ask two things: could "
        "the next card of its suit follow it first, and will another card need that gap?",
    ),
    Theme.HOME: Advice(
        "Leaving a card’s home blocked",
        "Pick the next card that a row needs, and work backwards: what is in the way, and "
        "where can that go? Keep other cards out of the slots just ahead of a run.",
    ),
    Theme.DEUCE: Advice(
        "Choosing the wrong 2",
        "Before you start a row, try each 2 in your head. "
        "Take the one whose 3 can follow, or that leaves the most useful gap behind.",
    ),
    Theme.DEUCE_AGAIN: Advice(
        "Forgetting that a 2 can move again",
        "When a row has no 2 yet, any 2 can go there, even one that has started a row. "
        "Try that before you fill the gap or reshuffle.",
    ),
    Theme.KING: Advice(
        "Giving up on dead gaps",
        "A gap behind the highest card of a suit comes back to life when that card moves. "
        "Look for a way to move it.",
    ),
    Theme.GAP: Advice(
        "Making dead gaps",
        "Look at what stands before a card that you move. "
        "If it is the highest card of a suit, move that first, or the new gap is dead.",
    ),
    Theme.PLACE: Advice(
        "Missing a card that could go home",
        "Before each move, look at the end of every run. Is there a gap, and where is its card?",
    ),
    Theme.EARLY: Advice(
        "Ending a round too soon",
        "Every card that you place stays through a reshuffle. "
        "Play on until nothing more can be placed.",
    ),
}


class HabitsQuery(Struct):
    #: By default, the one that the player usually plays.
    variant: Variant | None = None


class Recurring(Struct):
    theme: Theme
    name: str
    remedy: str
    #: How many of the moments are of this kind.
    times: int
    #: The page of the latest of them.
    example: str


class HabitsState(Struct):
    games: list[Searched]
    #: How many of the latest games are still to be searched.
    waiting: int
    #: Of the cards that the best lines add, how many the player added.
    percentage: float | None
    moments: int
    #: The most frequent first. Of equals, the more recent.
    mistakes: list[Recurring]

    @property
    def trend(self) -> tuple[tuple[datetime, float], ...]:
        return tuple((g.ended_at, 100 * g.placed / g.possible) for g in self.games if g.possible)


def habits_state(habits: Habits) -> HabitsState:
    games = habits.games
    examples = {
        theme: f"/games/{game.id}/review/#moment-{number}"
        for game in games
        for number, theme in enumerate(game.themes, start=1)
    }
    counts = Counter(theme for game in reversed(games) for theme in game.themes)
    possible = sum(game.possible for game in games)
    return HabitsState(
        games=games,
        waiting=len(habits.waiting),
        percentage=100 * sum(game.placed for game in games) / possible if possible else None,
        moments=counts.total(),
        mistakes=[
            Recurring(theme, *ADVICE[theme], times, examples[theme])
            for theme, times in counts.most_common()
            if times >= _FEWEST_ALIKE
        ],
    )
