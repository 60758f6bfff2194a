"""`addiction tidy`, to be run now and then."""

from collections import Counter
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.services import inbox, tidying


class Command(BaseCommand):
    help = "Clears out guests unseen for a year, with their games, dead sessions and old news."

    def handle(self, *args: Any, **options: Any) -> None:
        total = tidying.lost_guests().count()
        guests = tqdm(tidying.each_lost_guest(), total=total, unit=" guests", disable=None)
        cleared = Counter(map(tidying.clear_guest, guests))
        self.stdout.write(f"Guests cleared: {cleared[True]:,}.")
        self.stdout.write(f"Guests kept for games that others raced against: {cleared[False]:,}.")
        self.stdout.write(f"Sessions cleared: {tidying.clear_dead_sessions():,}.")
        self.stdout.write(f"Old news cleared: {inbox.clear_old_news():,}.")
