from typing import Any, Final

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.models.leaderboards import Best
from games.models.players import Player
from games.services import leaderboards

#: Few enough that moves on a running site hardly wait for each transaction.
_PLAYERS_AT_ONCE: Final = 50


class Command(BaseCommand):
    help = "Work out every leaderboard afresh from the games. The site can go on serving."

    def handle(self, *args: Any, **options: Any) -> None:
        players, done_up_to = Player.objects.order_by("pk"), 0
        with tqdm(total=players.count(), unit="player", disable=None) as progress:
            while batch := list(players.filter(pk__gt=done_up_to)[:_PLAYERS_AT_ONCE]):
                leaderboards.rebuild(*batch)
                done_up_to = batch[-1].pk
                progress.update(len(batch))
        self.stdout.write(f"The leaderboards have {Best.objects.count():,} rows.")
