"""Runs the `addiction` command as its user would: in a process of its own."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.servers import ROOT, environment_for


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


def migrated(folder):
    """The folder, with a copy of what `migrate` makes of an empty one, which takes seconds."""
    shutil.copy(_new_database(), folder)
    return folder


@cache
def _new_database():
    folder = Path(os.environ["ADDICTION_DATA_DIR"], "new")
    succeed(environment_for(folder), "migrate")
    return folder / "addiction.sqlite3"
