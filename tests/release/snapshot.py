"""Plays on a new site, and keeps its database for later releases to open.

Run it once for each release: `python -m tests.release.snapshot 2.0`. Never remake an old one.
"""

import gzip
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.apps import apps

from games.engine.board import legal_moves
from tests.clients import Visitor
from tests.cluster.programs import Postgres, find
from tests.command_line import succeed
from tests.release.everything import later_facts, leave_a_deletion_unfinished, store_everything
from tests.servers import ROOT, Site, environment_for, wait_for
from tests.signing import sign_in, sign_up
from tests.vectors import steps_of

SNAPSHOTS = ROOT / "tests" / "data" / "releases"
NAMES = ("Ada", "Zoë")

_GAME_FIELDS = "id mode version status board score moves reshuffles_left commitment paused".split()  # noqa: SIM905
_ENTRANT_FIELDS = ("player", "score", "moves", "status", "rank")
_NEVER_KEPT = {
    # A backup leaves out who is connected.
    "games_process",
    "games_socket",
    # allauth signs its links, and stores none.
    "account_emailconfirmation",
    # The admin gives permissions only through groups.
    "games_user_user_permissions",
}
_IS_SETTLED = """
from games.models.contests import Contest
print(not Contest.objects.filter(closed_at=None).exists())
"""


def facts(visitor, game_ids, race_code):
    """All that a player can read of what they stored, bar what changes with the date."""
    games = [visitor.get(f"/api/games/{game_id}").json() for game_id in game_ids]
    replays = [visitor.get(f"/api/games/{game_id}/replay").json() for game_id in game_ids]
    entrants = visitor.get(f"/api/races/{race_code}").json()["entrants"]
    [day] = [game["day"] for game in games if game["mode"] == "daily"]
    boards = ["/api/leaderboard", f"/api/daily/{day}/leaderboard"]
    return {
        "games": [[game[field] for field in _GAME_FIELDS] for game in games],
        "logs": [
            [[a["type"], a["card"], a["to"], a["at_ms"]] for a in replay.get("actions", [])]
            for replay in replays
        ],
        "history": [[r["id"], r["elapsed_ms"]] for r in visitor.get("/api/history").json()["rows"]],
        "ranked": [[row["game"] for row in visitor.get(path).json()["rows"]] for path in boards],
        "race": [[entrant[field] for field in _ENTRANT_FIELDS] for entrant in entrants],
    }


def _race(visitors):
    [code] = {visitor.post("/api/races/quick").json()["code"] for visitor in visitors}
    rooms = [visitor.socket(f"/ws/races/{code}/") for visitor in visitors]
    games = [room.receive_until(lambda race: race["game"])["game"] for room in rooms]
    for reshuffles, (visitor, game) in enumerate(zip(visitors, games, strict=True), 1):
        table = visitor.watch({"id": game})
        move = legal_moves(tuple(table.state["board"]))[0]  # Without one, nobody is rated.
        table.play([move, *["reshuffle"] * reshuffles, "give_up"])
    rooms[0].receive_until(lambda race: race["status"] == "finished")
    return code, games[0]


def _play(ada, zoe):
    for visitor in (zoe, ada):
        ended = [
            visitor.watch(visitor.deal(mode)).play(["reshuffle", "give_up"])
            for mode in ("classic", "daily")
        ]
    won = ada.sit("1")
    won.act("hint")
    won.play(steps_of("1"))
    wait_for(lambda: ada.get(f"/api/games/{won.state['id']}/review").status_code == 200, 600, 1)
    in_hand = [
        ada.sit().play(["reshuffle"]),
        ada.sit("7").play([*steps_of("7")[:5], "pause"]),
        ada.sit("2").play(steps_of("2")[:40]),
    ]
    code, raced = _race([ada, zoe])
    return [raced, *(game["id"] for game in [*ended, won.state, *in_hand])], code


def empty_tables(file):
    """Those of today's models that have no row in this database, or are not in it at all."""
    wanted = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        filled = {t for (t,) in tables if database.execute(f"SELECT 1 FROM {t}").fetchone()}
    return wanted - filled - _NEVER_KEPT


def _store(folder):
    """All is played a fortnight ago. Today's server then closes what has run out."""
    past = {
        "DJANGO_SETTINGS_MODULE": "tests.release.a_fortnight_ago",
        "ADDICTION_PACE_SETTERS": "on",
    }
    with Site(folder, **past) as site, ExitStack() as visitors:
        succeed(site.environment, "shell", "-c", "from tests.stock import *; stock_deals(2)")

        def visit():
            return visitors.enter_context(Visitor(site.url))

        visit().sit().play(["reshuffle"])
        ada, zoe = (sign_up(visit(), name) for name in NAMES)
        game_ids, code = _play(ada, zoe)
        notes = {"games": game_ids, "race": code, **store_everything(site, ada, zoe, visit)}
    with Site(folder, ADDICTION_PACE_SETTERS="on") as site, Visitor(site.url) as ada:
        sign_in(ada, NAMES[0])
        wait_for(
            lambda: succeed(site.environment, "shell", "-v0", "-c", _IS_SETTLED) == "True\n", 600
        )
        later_facts(site, notes)  # The first look marks news as read, and the token as used.
        notes["later_facts"] = later_facts(site, notes)
        notes["facts"] = facts(ada, game_ids, code)
    leave_a_deletion_unfinished(site.environment)
    succeed(site.environment, "backup", folder / "copy")
    return notes


def _as_postgres_dump(folder):
    with Postgres() as postgres:
        url = postgres.create("snapshot")
        succeed(environment_for(folder, DATABASE_URL=url), "import_sqlite", folder / "copy")
        dump = subprocess.check_output([find("pg_dump"), "--no-owner", "--inserts", url])
    return re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump)  # Only psql reads these.


def main(release):
    with TemporaryDirectory() as name:
        notes = _store(folder := Path(name))
        assert not (empty := empty_tables(folder / "copy")), f"Store something in {empty}."
        databases = {"sqlite3": (folder / "copy").read_bytes()}
        databases["postgres.sql"] = _as_postgres_dump(folder)
    for kind, content in databases.items():
        with (SNAPSHOTS / f"{release}.{kind}.gz").open("xb") as snapshot:
            snapshot.write(gzip.compress(content))
    (SNAPSHOTS / f"{release}.json").write_text(json.dumps(notes) + "\n")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main(sys.argv[1])
