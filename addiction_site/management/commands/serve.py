"""`addiction serve`: everything between an empty data folder and an address to open."""

from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.core.management import BaseCommand, call_command

from addiction_site.settings.environment import DATA_DIR
from games.limits import SOCKET_MESSAGE_BYTES


class Command(BaseCommand):
    help = "Migrates the database and serves the site with Daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        settings.STATIC_ROOT = DATA_DIR / "static"
        settings.WHITENOISE_USE_FINDERS = False
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)

        from addiction_site.asgi import application
        from games.consumers.upkeep import start_upkeep

        def ready() -> None:
            twisted_loop.call_soon(start_upkeep)
            self.stdout.write(f"Addiction Solitaire is at http://{host}:{port}/")
            self.stdout.flush()

        Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            websocket_max_message_size=SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=SOCKET_MESSAGE_BYTES,
            ready_callable=ready,
        ).run()
