from typing import Any, Final

from django.core.management import BaseCommand
from tqdm import tqdm

from games.models.leaderboards import Best
from games.models.players import Player
from games.selectors.paging import in_batches
from games.services import leaderboards

#: Few enough that moves on a running site hardly wait for each transaction.
_PLAYERS_AT_ONCE: Final = 50


class Command(BaseCommand):
    help = "Works out every leaderboard afresh from the games. The site can go on serving."

    def handle(self, *args: Any, **options: Any) -> None:
        with tqdm(total=Player.objects.count(), unit=" players", disable=None) as progress:
            for batch in in_batches(Player.objects.all(), _PLAYERS_AT_ONCE):
                leaderboards.rebuild(*batch)
                progress.update(len(batch))
        self.stdout.write(f"The leaderboards have {Best.objects.count():,} rows.")
