"""The package, installed away from the checkout, serves the whole site.

Both tests install the last commit, and need a package index. CI names a Python for each. Elsewhere
they use the one that runs the tests.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import platformdirs
import pytest

from games.engine.play import parse_step
from tests.clients import Visitor
from tests.servers import ROOT
from tests.signing import sign_up

pytestmark = pytest.mark.skipif(
    not (ROOT / ".git").exists() and not os.environ.get("CI"), reason="This is not a git checkout."
)

PIP = (sys.executable, "-m", "pip")
#: The solver's first, quick look wins it, in so few moves that it spends no time on shortening.
SEED = "84"
PAGES = ["/daily/", "/races/", "/cup/", "/leaderboard/", "/puzzles/", "/about/", "/accounts/login/"]
PAGES += ["/api/openapi.json"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(python, folder, *packages):
    run(python, "-m", "venv", "--without-pip", folder)
    run(*PIP, "--python", folder, "install", "--quiet", "--no-compile", *packages)
    return folder / "bin" / "addiction"


def kept_for_offline(visitor):
    """The pages and files that the service worker is told of. The lessons are among them."""
    first_line = visitor.get("/service-worker.js").text.splitlines()[0]
    site = json.loads(first_line.removeprefix("const SITE = ").removesuffix(";"))
    assert site["files"]
    assert "/learn/gap/" in site["pages"]
    return site["pages"] + [site["folder"] + name for name in site["files"]]


def left_out_of(wheel):
    folders = ("addiction_site", "games", "templates", "static")
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", *folders, cwd=ROOT).splitlines()
    placed = (re.sub("^(?=templates/|static/)", "addiction_site/", name) for name in tracked)
    with ZipFile(wheel) as archive:
        return set(placed) - set(archive.namelist())


def play_a_game(addiction, home, monkeypatch):
    environment = {"HOME": str(home), "PATH": os.defpath}
    options = {"cwd": home, "env": environment}
    solved = json.loads(run(addiction, "solve", SEED, "--json", "--seconds", "10", **options))

    serve = [addiction, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            url = re.search(r"http://[^/]+", server.stdout.readline())[0]
            with Visitor(url) as visitor:
                assets = set(re.findall(r'"(/static/[^"#]+)', visitor.get("/").text))
                assert {visitor.get(path).status_code for path in assets} == {200}
                for path in (*PAGES, *kept_for_offline(visitor)):
                    # The first daily waits for a search.
                    assert visitor.http.get(path, timeout=120).status_code == 200, path

                socket = sign_up(visitor, "Zoë").sit(SEED)
                assert len(visitor.post("/api/puzzles/next", {}).json()["board"]) == 52
                assert "why" in socket.act("hint")["hint"]
                assert socket.play(map(parse_step, solved["line"]))["status"] == "won"
        finally:
            server.terminate()

    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Path(platformdirs.user_data_dir("addiction-solitaire"), "addiction.sqlite3").exists()


def test_a_wheel_on_the_lowest_versions_allowed(tmp_path, monkeypatch):
    run(*PIP, "wheel", "--no-deps", "-w", tmp_path, f"git+{ROOT.as_uri()}")
    [wheel] = tmp_path.glob("*.whl")
    assert left_out_of(wheel) == set()
    lowest = tmp_path / "lowest.txt"
    lowest.write_text(run("git", "show", "HEAD:requirements.txt", cwd=ROOT).replace(">=", "=="))
    python = os.environ.get("SYSTEM_PYTHON", sys.executable)
    addiction = install(python, tmp_path / "venv", wheel, "--requirement", lowest)
    play_a_game(addiction, tmp_path, monkeypatch)


def test_straight_from_git_on_the_newest_python(tmp_path, monkeypatch):
    python = os.environ.get("NEWEST_PYTHON", sys.executable)
    addiction = install(python, tmp_path / "venv", f"git+{ROOT.as_uri()}")
    play_a_game(addiction, tmp_path, monkeypatch)
