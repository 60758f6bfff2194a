"""`addiction serve`: everything between an empty data folder and an address to open."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any, Final

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from prometheus_client import start_http_server

from addiction_site import schema
from addiction_site.clock import clock
from addiction_site.server import addresses
from addiction_site.server.assets import collect_static_files
from addiction_site.settings import environment
from games.models.players import User
from games.models.presence import Process

_UPGRADING: Final = "Upgrading the database. On a very large site, this can take a few minutes."
_NOBODY_CAN_INVITE: Final = (
    "Sign-up is by invitation, and there are no staff to invite anyone. Make your own account with "
    "`addiction createsuperuser` (or `make manage ARGS=createsuperuser`), then open /admin/."
)


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number up to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrates the database and serves the site with Daphne."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--host", default="127.0.0.1", help="0.0.0.0 lets in others on your network")
        add("--port", type=port_number, default=8000, help="0 takes any free one")
        add("--no-migrate", action="store_true", help="for replicas that start after a migration")
        add("--metrics-port", type=port_number, help="serve Prometheus metrics on this port")
        add("--metrics-host", default="127.0.0.1")

    def handle(self, *args: Any, host: str, port: int, no_migrate: bool, **options: Any) -> None:
        if not environment.text("ALLOWED_HOSTS"):
            settings.ALLOWED_HOSTS += addresses.implied_hosts(host)
        with environment.using_data_folder(), (settings.DATA_DIR / "lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)  # Processes that share the folder take turns.
            _migrate(allowed=not no_migrate)
            collect_static_files()
        _join_the_sites_time()
        if settings.SIGN_UP_BY_INVITATION and not User.objects.filter(is_staff=True).exists():
            self.stderr.write(_NOBODY_CAN_INVITE)
        connection.close()

        # Not sooner: importing the application reads the static files.
        from addiction_site.server.process import SiteServer, cannot_listen

        if metrics_port := options["metrics_port"]:
            try:
                start_http_server(metrics_port, options["metrics_host"])
            except OSError as error:
                raise cannot_listen(options["metrics_host"], metrics_port, error) from None
        SiteServer(host, port, partial(self._show_addresses, host)).run()

    def _show_addresses(self, host: str, port: int) -> None:
        say = self.stdout.write
        if site := settings.PROXIED_AT:
            say(f"{settings.SITE_NAME} is at {site.geturl()}/")
            say(f"This process listens for the proxy on port {port}.")
        else:
            say(f"{settings.SITE_NAME} is at http://{addresses.own_address(host)}:{port}/")
            for address in addresses.network_addresses(host):
                say(f"Friends on your network can open http://{address}:{port}/")
        self.stdout.flush()


def _migrate(*, allowed: bool) -> None:
    if schema.is_behind():
        if not allowed:
            raise CommandError("The database is not up to date. Run `addiction migrate` first.")
        if schema.needs_upgrade():
            print(_UPGRADING, file=sys.stderr)
        call_command("migrate", verbosity=0)


def _join_the_sites_time() -> None:
    """Other processes, or one that was killed, may be ahead of this machine's clock."""
    if latest := Process.objects.order_by("seen_at").last():
        clock.advance_to(latest.seen_at.timestamp())
