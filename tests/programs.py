"""Runs the `addiction` command as its user would: in a process, on a data folder of its own."""

import os
import subprocess
import sys

from tests.servers import ROOT, Server, free_port, wait_for


def environment_for(folder, **settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "ADDICTION_"))}
    defaults = {"DATABASE_URL": "", "REDIS_URL": "", "ADDICTION_DEAL_STOCK": "0"}
    return inherited | defaults | {"ADDICTION_DATA_DIR": str(folder)} | settings


def run(environment, *arguments):
    command = [sys.executable, "manage.py", *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120
    )


def succeed(environment, *arguments):
    result = run(environment, *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def complaint(environment, *arguments):
    """The one line with which a command fails."""
    result = run(environment, *arguments)
    assert (result.returncode, result.stdout) == (1, ""), result
    (line,) = result.stderr.splitlines()
    return line


class Site(Server):
    """A server that shares nothing with the tests' own database. Its port ends its command."""

    def __init__(self, folder, command=("manage.py", "serve", "--port"), **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = folder / f"server-{self.port}.log"
        self.command = command
        self.environment = environment_for(folder, **settings)

    def start(self):
        with self.log_path.open("a") as log:
            command = [sys.executable, *self.command, str(self.port)]
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self.environment, stdout=log, stderr=log
            )
        wait_for(self._is_listening, seconds=60)
        return self
