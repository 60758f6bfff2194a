"""What the front page has for one visitor: games in hand, the day's own, and what is waiting."""

from datetime import datetime, timedelta
from itertools import filterfalse
from typing import Final, NamedTuple

from django.db.models.functions import Greatest

from games.models.challenges import Challenge
from games.models.coaching import ReviewPart
from games.models.games import Game
from games.models.players import Player
from games.selectors import cups, dailies
from games.selectors.challenges import unseen_result, waiting_for
from games.selectors.games import games_to_resume, is_left_behind, running_against_others
from games.selectors.puzzles import puzzle_of_the_day

#: A game that ended longer ago is no longer in its player's mind.
_WORTH_A_REVIEW: Final = timedelta(days=3)


class Today(NamedTuple):
    #: When the next daily and the next puzzle come.
    ends_at: datetime
    is_newcomer: bool = False
    player_id: int | None = None
    #: The game that the player most likely came back for.
    resumed: Game | None = None
    others: tuple[Game, ...] = ()
    #: A race, or yesterday's daily, whose clock cannot be stopped.
    running: Game | None = None
    daily: Game | None = None
    streak: int = 0
    #: None until the player has tried it.
    puzzle_solved: bool | None = None
    to_review: Game | None = None
    #: Those still to play, with the first to close first.
    challenges: tuple[Challenge, ...] = ()
    #: The code of a challenge that has closed since the player last looked.
    challenge_result: str | None = None
    cup_deals_left: int = 0

    @property
    def has_challenge(self) -> bool:
        return bool(self.challenges or self.challenge_result)

    @property
    def is_crowded(self) -> bool:
        """With so many games in hand, a small screen has no room for the review."""
        return len(self.others) + bool(self.resumed) + bool(self.running) > 2


def today_of(player: Player | None, now: datetime, *, resumes: bool = True) -> Today:
    """Without `resumes`, no game in hand is put before Deal."""
    day = now.date()
    if player is None:
        return Today(dailies.end_of(day), is_newcomer=True)
    in_hand = games_to_resume(player)
    resumed = next(filterfalse(is_left_behind, in_hand), None) if resumes else None
    deal = dailies.daily_on(day)
    daily = dailies.daily_game(player, deal) if deal else None
    running = running_against_others(player, now)
    puzzle = puzzle_of_the_day(day, player.pk)
    return Today(
        ends_at=dailies.end_of(day),
        player_id=player.pk,
        resumed=resumed,
        others=tuple(game for game in in_hand if game != resumed),
        running=None if running == daily else running,
        daily=daily,
        streak=dailies.streak_of(player, day).current,
        puzzle_solved=puzzle.solved if puzzle else None,
        to_review=_game_to_review(player, now),
        challenges=tuple(waiting_for(player, now)),
        challenge_result=unseen_result(player),
        cup_deals_left=cups.deals_left(player, now),
    )


def _game_to_review(player: Player, now: datetime) -> Game | None:
    """The one whose whole review came last, unless it was opened. A daily's comes late."""
    games = player.games.whole().played()
    ready = games.filter(ended_at__gt=now - _WORTH_A_REVIEW, deal__opens_at__lte=now)
    latest = ready.order_by(Greatest("ended_at", "deal__opens_at")).last()
    return None if latest and ReviewPart.objects.filter(game=latest).exists() else latest
