"""Runs the `addiction` command as its user would: in a process of its own."""

import subprocess
import sys

from tests.servers import ROOT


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
