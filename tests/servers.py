"""Real servers, each a process on a loopback port of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from django.db import connection

ROOT = Path(__file__).parent.parent


def wait_for(condition, seconds=60, every=0.03):
    """The first true result of `condition`. The time limit is only there to end a failing test."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(every)
    return result


def free_port():
    """A connection that has just closed keeps the system from giving the port out for a minute."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return probe.getsockname()[1]


def environment_for(folder, **settings):
    """For a site that keeps all in this folder, however the tests themselves are set up."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "ADDICTION_"))}
    defaults = {"DATABASE_URL": "", "REDIS_URL": ""}
    defaults |= {"ADDICTION_DEAL_STOCK": "0", "ADDICTION_PUZZLE_STOCK": "0"}
    defaults |= {"ADDICTION_PACE_SETTERS": "off"}
    return inherited | defaults | {"ADDICTION_DATA_DIR": str(folder)} | settings


class Program:
    """Runs the `command()` of a subclass. It can be stopped and started again on the same port."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, environment, **popen_options):
        self.port = free_port()
        self.folder, self.environment = folder, environment
        self._log_path = folder / f"server-{self.port}.log"
        self._popen_options = popen_options

    @property
    def log(self):
        return self._log_path.read_text()

    def start(self):
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), env=self.environment, stdout=log, stderr=log, **self._popen_options
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.returncode is None, self.log
        return self

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        try:
            return self.process.wait(timeout=30)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Site(Program):
    """The site, with its data in `folder`. Python is given `arguments`, and then the port."""

    def __init__(self, folder, arguments=("manage.py", "serve", "--port"), root=ROOT, **settings):
        super().__init__(folder, environment_for(folder, **settings), cwd=root)
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments = arguments

    def command(self):
        return [sys.executable, *self._arguments, str(self.port)]


class Server(Site):
    """The site on the tests' own database and data folder. Only its log is in `folder`."""

    def __init__(self, folder, **settings):
        shared = {
            "DJANGO_SETTINGS_MODULE": "tests.quick_passwords",
            "ADDICTION_DATA_DIR": os.environ["ADDICTION_DATA_DIR"],
            "DATABASE_URL": _database_url(),
            "REDIS_URL": os.environ.get("REDIS_URL", ""),
        }
        super().__init__(folder, **shared | settings)


def _database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
