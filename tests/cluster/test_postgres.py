"""Moving to PostgreSQL, backing it up, and sharing its connections."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.clients import Visitor
from tests.cluster.programs import find
from tests.command_line import complaint, succeed
from tests.crowd import Crowd
from tests.docs.scripts import page
from tests.servers import ROOT, Site, wait_for
from tests.signing import sign_in, sign_up
from tests.stock import stock_site
from tests.vectors import steps_of

pytestmark = pytest.mark.cluster

#: As Python values, so that two databases can be compared to the microsecond.
EVERY_ROW = """
from pprint import pformat
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in sorted(pformat(row, width=10**6) for row in model._base_manager.values()):
        print(model.__name__, row)
"""


def every_row(environment):
    return succeed(environment, "shell", "--verbosity=0", "--command", EVERY_ROW).splitlines()


def test_text_is_sorted_as_in_the_compose_image_and_not_as_in_python(cluster):
    letters = cluster.query("SELECT unnest(ARRAY['B', 'a', 'A', 'b']) ORDER BY 1")
    assert letters == [("a",), ("A",), ("b",), ("B",)]


def test_a_sqlite_site_moves_to_postgres_with_nothing_lost(cluster, tmp_path):
    site, file = Site(tmp_path), tmp_path / "addiction.sqlite3"
    on_postgres = site.environment | {"DATABASE_URL": cluster.postgres.create("moved")}
    with site, Visitor(site.url) as player, Visitor(site.url) as merged:
        stock_site(site.environment)
        sign_up(player, "Zoë").sit().play(["reshuffle", "give_up"])
        player.deal("daily")
        race = player.post("/api/races", {"minutes": 5}).json()
        player.post(f"/api/races/{race['code']}/bots", {})
        socket = player.sit("2")
        socket.play([*steps_of("2")[:5], "hint"])
        puzzle = player.post("/api/puzzles/next", {"mode": "run"}).json()
        player.post(f"/api/puzzles/{puzzle['id']}/attempts", {"line": []})
        merged.deal()
        sign_in(merged, "Zoë")  # The newest player is deleted, and their id is never used again.
        assert "Stop it first" in complaint(on_postgres, "import_sqlite", file)
        site.stop()

        succeed(on_postgres, "import_sqlite", file)

        rows = every_row(site.environment)
        assert every_row(on_postgres) == rows
        filled = {"User", "Session", "Action", "Best", "Entrant", "KeptPlan", "Permission"}
        filled |= {"Puzzle", "Puzzler", "Encounter"}
        assert {row.split()[0] for row in rows} >= filled
        assert "has players already" in complaint(on_postgres, "import_sqlite", file)

        site.environment = on_postgres
        site.start()
        assert player.watch(socket.state).act("undo")["moves"] == 6
        with Visitor(site.url) as newcomer:
            sign_up(newcomer, "Newcomer").deal()
    players = cluster.postgres.query("SELECT id FROM games_player ORDER BY id", database="moved")
    assert players == [(1,), (2,), (4,)]


def follow_the_docs(beginning, environment, folder):
    """Run the block of shell commands that begins so."""
    (recipe,) = re.findall(rf"```sh\n({beginning}.*?)```", page("hosts/backups.md"), re.DOTALL)
    path = [Path(sys.executable).parent, Path(find("psql")).parent, os.environ["PATH"]]
    environment = environment | {"PATH": os.pathsep.join(map(str, path)), "PYTHONPATH": str(ROOT)}
    subprocess.run(["sh", "-c", recipe], env=environment, cwd=folder, check=True)


def test_a_running_site_is_backed_up_and_restored_by_the_docs(cluster, visit, tmp_path):
    player, query = visit(), partial(cluster.postgres.query, database="restored")
    socket = player.sit("1")
    socket.act("move", card="8H")
    with Crowd(visit, tables=3, seed=4) as crowd:
        crowd.carries_on(3)
        follow_the_docs("pg_dump", cluster.environment, tmp_path)
        crowd.stop_and_check()
        assert not crowd.refusals()
    socket.act("reshuffle")
    assert cluster.query("SELECT 1 FROM games_deal WHERE in_stock")

    cluster.query("CREATE ROLE host LOGIN")  # No superuser, as on a rented database.
    cluster.query("CREATE DATABASE restored OWNER host")
    url = cluster.postgres.url("restored").replace("postgres@", "host@")
    restore = partial(follow_the_docs, "pg_restore", cluster.environment | {"DATABASE_URL": url})
    restore(tmp_path)
    query("CREATE TABLE of_a_later_release (player bigint REFERENCES games_player)")
    restore(tmp_path)
    backup = tmp_path / "site.dump"
    backup.write_bytes(backup.read_bytes()[:-500])
    with pytest.raises(subprocess.CalledProcessError):
        restore(tmp_path)

    assert query("SELECT version FROM games_game WHERE id = %s", [socket.state["id"]]) == [(1,)]
    assert query("SELECT 1 FROM games_deal WHERE in_stock") == []
    assert "None differs" in succeed(cluster.environment | {"DATABASE_URL": url}, "audit")


def test_a_crowd_of_slow_pages_leaves_connections_for_moves(cluster, visitor):
    def blocked():
        return cluster.query("SELECT count(*) FROM pg_locks WHERE NOT granted")[0][0]

    game = visitor.deal("practice", seed="1")
    url, headers = f"{cluster.one.url}/leaderboard/ratings/", {"X-Forwarded-Proto": "https"}
    with (
        httpx.Client(headers=headers, timeout=60, trust_env=False) as client,
        ThreadPoolExecutor(40) as threads,
        psycopg.connect(cluster.environment["DATABASE_URL"]) as obstacle,
    ):
        obstacle.execute("LOCK TABLE games_rating")
        pages = [threads.submit(client.get, url) for _ in range(40)]
        wait_for(lambda: blocked() >= 12)

        assert visitor.watch(game, on=cluster.one).act("move", card="8H")["moves"] == 1
        assert blocked() == 12
        obstacle.rollback()
        assert {each.result().status_code for each in pages} == {200}
