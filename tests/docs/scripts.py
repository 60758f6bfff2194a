"""The scripts that the docs print, run as a reader would run them."""

import os
import re
import subprocess
import sys

from tests.servers import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def run_script(name, *arguments):
    (script,) = re.findall(r"```python\n(.*?)```", page(name), re.DOTALL)
    return subprocess.run(
        [sys.executable, "-I", "-c", script, *arguments],
        env={**os.environ, "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
