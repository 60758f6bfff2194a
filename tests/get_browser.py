"""Gets a Chromium for the browser tests if it can. Without one, they skip and say why."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

#: The first has no windows, and so takes a fifth less CPU.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")


def system_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def has_browser():
    if system_chromium():
        return True
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def main():
    may_install = shutil.which("apt-get") and os.geteuid() == 0
    deps = ["--with-deps"] if may_install else []
    if not has_browser():
        subprocess.run([sys.executable, "-m", "playwright", "install", *deps, "chromium"])
    if not has_browser() and may_install:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-qqy", "chromium"])
    if not has_browser():
        print("Left out: the browser tests, because no Chromium is on PATH or could be installed.")


if __name__ == "__main__":
    main()
