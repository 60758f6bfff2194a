"""`addiction audit`. It only reads, so the site may be running."""

from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.models.games import Game
from games.selectors.audit import every_game, faults_of


class Command(BaseCommand):
    help = "Replays every stored game, and fails if any differs from its stored result."

    def handle(self, *args: Any, **options: Any) -> None:
        audited = differing = 0
        # With `disable=None` there is a bar on a terminal, and none in a log file.
        with tqdm(every_game(), total=Game.objects.count(), unit=" games", disable=None) as games:
            for game in games:
                audited += 1
                if faults := faults_of(game):
                    differing += 1
                    games.clear()
                    self.stdout.write(f"Game {game.id}: {'; '.join(faults)}.")
        if differing:
            raise CommandError(f"Games replayed: {audited:,}. Differing: {differing:,}.")
        self.stdout.write(f"Games replayed: {audited:,}. None differs from its stored result.")
