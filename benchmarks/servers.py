"""Real servers to measure, each on a free local port with a data folder of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryDirectory

import django
import psutil
from django.core.management import call_command


@dataclass
class Server:
    url: str
    process: psutil.Process

    def cpu_seconds(self) -> float:
        """Of all its threads, and not of the solver's processes."""
        times = self.process.cpu_times()
        return times.user + times.system

    def memory_bytes(self) -> int:
        return self.process.memory_info().rss


def open_database(folder: str) -> None:
    """Let this process use a site's SQLite file. Models can be imported only afterwards."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "addiction_site.settings"
    os.environ |= {"ADDICTION_DATA_DIR": folder, "DATABASE_URL": ""}
    django.setup()
    call_command("migrate", verbosity=0)


@contextmanager
def site(manage: str = "manage.py", /, **environment: str) -> Iterator[Server]:
    """`addiction serve` without rate limits. On a new SQLite file, unless DATABASE_URL is set."""
    with TemporaryDirectory() as folder:
        defaults = {
            "ADDICTION_DATA_DIR": folder,
            "ADDICTION_RATE_LIMITS": "off",
            "ADDICTION_DEAL_STOCK": "0",
            "ADDICTION_PUZZLE_STOCK": "0",
            "ADDICTION_PACE_SETTERS": "off",
        }
        with _running([manage, "serve"], defaults | environment) as server:
            yield server


@contextmanager
def echo() -> Iterator[Server]:
    with _running(["-m", "daphne", "-v0", "benchmarks.echo:application"], {}) as server:
        yield server


@contextmanager
def stock_view(folder: str) -> Iterator[Server]:
    """On the SQLite file of the site in this folder."""
    daphne = ["-m", "daphne", "-v0", "benchmarks.stock_view:application"]
    with _running(daphne, {"ADDICTION_DATA_DIR": folder}) as server:
        yield server


@contextmanager
def _running(arguments: list[str], environment: dict[str, str]) -> Iterator[Server]:
    command = [sys.executable, *arguments, "--port", "0"]
    with psutil.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as child:
        try:
            while not (port := _listening_port(child)):
                if child.poll() is not None:
                    raise SystemExit("The server did not start.")
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", child)
        finally:
            with suppress(psutil.NoSuchProcess):
                child.terminate()


def _listening_port(process: psutil.Process) -> int | None:
    sockets = process.net_connections("tcp")
    return next((each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN), None)
