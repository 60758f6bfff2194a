"""Real servers to measure, each on a free local port with a data folder of its own."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory

import psutil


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


@contextmanager
def site(**environment: str) -> Iterator[Server]:
    """`addiction serve` without rate limits. On a new SQLite file, unless DATABASE_URL is set."""
    with TemporaryDirectory() as folder:
        defaults = {
            "ADDICTION_DATA_DIR": folder,
            "ADDICTION_RATE_LIMITS": "off",
            "ADDICTION_DEAL_STOCK": "0",
        }
        with _running(["manage.py", "serve"], defaults | environment) as server:
            yield server


@contextmanager
def echo() -> Iterator[Server]:
    with _running(["-m", "daphne", "-v0", "benchmarks.echo:application"], {}) as server:
        yield server


@contextmanager
def _running(arguments: list[str], environment: dict[str, str]) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *arguments, "--port", str(port)]
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.DEVNULL
    ) as child:
        try:
            while not _is_listening(port):
                if child.poll() is not None:
                    raise SystemExit("The server did not start.")
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", psutil.Process(child.pid))
        finally:
            child.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
