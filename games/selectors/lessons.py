"""What a player has done of the course."""

from games.course import FIRST_GAME_SEED, LESSONS
from games.models.games import Status
from games.models.players import Player
from games.models.variants import Variant


def lessons_finished(player: Player) -> list[str]:
    """In the order of the course."""
    finished = set(player.finished_lessons.values_list("lesson", flat=True))
    return [name for name in LESSONS if name in finished]


def has_won_first_game(player: Player) -> bool:
    won = player.games.filter(variant=Variant.MINI, status=Status.WON)
    return won.filter(deal__seed=FIRST_GAME_SEED).exists()
