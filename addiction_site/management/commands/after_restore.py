from typing import Any

from django.core.management import BaseCommand

from addiction_site.backups import after_restore


class Command(BaseCommand):
    help = "Migrates a restored database, discards the deals it holds ready, and revokes tokens."

    def handle(self, *args: Any, **options: Any) -> None:
        after_restore()
        self.stdout.write("The restored database is ready.")
