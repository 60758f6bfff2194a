import sqlite3
import stat
from contextlib import closing

import pytest

from tests.command_line import complaint, migrated, succeed
from tests.crowd import Crowd
from tests.servers import Site
from tests.stock import stock_site


@pytest.fixture(scope="module")
def module_server(tmp_path_factory):
    with Site(migrated(tmp_path_factory.mktemp("data"))) as site:
        yield site


def test_a_running_site_is_backed_up_and_restored(server, visit, tmp_path):
    backup, player = tmp_path / "backup.sqlite3", visit()
    socket = player.sit("1")
    socket.act("move", card="8H")
    with Crowd(visit, tables=3, seed=3) as crowd:
        crowd.carries_on(3)
        succeed(server.environment, "backup", backup)
        crowd.stop_and_check()
        assert not crowd.refusals()
    socket.act("reshuffle")
    later = player.deal()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [backup]

    succeed(server.environment, "restore", backup, "--yes")

    assert player.get(f"/api/games/{later['id']}").status_code == 404
    assert player.watch(socket.state).act("undo")["version"] == 2
    assert "None differs" in succeed(server.environment, "audit")


def test_a_seed_that_may_have_been_shown_since_is_never_dealt(server, visitor, tmp_path):
    def query(sql):
        with closing(sqlite3.connect(server.folder / "addiction.sqlite3")) as database, database:
            return database.execute(sql).fetchall()

    stock_site(server.environment)
    visitor.post("/api/races", {"minutes": 5})
    query("UPDATE games_race SET deal_id = (SELECT max(id) FROM games_deal)")
    code = visitor.post("/api/challenges", {}).json()["code"]
    succeed(server.environment, "backup", tmp_path / "backup")

    succeed(server.environment, "restore", tmp_path / "backup", "--yes")

    assert query("SELECT id FROM games_deal WHERE in_stock") == []
    assert query("SELECT deal_id FROM games_race") == [(None,)]
    assert visitor.post(f"/api/challenges/{code}/play").json()["reason"] == "closed"


def test_nothing_is_overwritten_by_mistake(server, visitor, tmp_path):
    game, notes = visitor.deal(), tmp_path / "notes"
    notes.write_text("Not a database. " * 100)
    (tmp_path / "empty").touch()

    assert "File exists" in complaint(server.environment, "backup", notes)
    assert "Add --yes" in complaint(server.environment, "restore", notes)
    for name in ("notes", "empty", "missing"):
        assert "Cannot use" in complaint(server.environment, "restore", tmp_path / name, "--yes")

    assert notes.read_text().startswith("Not a database.")
    assert visitor.get(f"/api/games/{game['id']}").is_success
