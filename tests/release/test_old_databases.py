"""What players stored with any release opens, whole, in this one. See also tests/cluster."""

import sqlite3
from contextlib import closing

import pytest

from tests.command_line import complaint, succeed
from tests.release.opening import RELEASES, check_that_it_opens, stored
from tests.release.snapshot import empty_tables
from tests.servers import Site, environment_for


@pytest.fixture
def database(tmp_path):
    """That of 1.0."""
    file = tmp_path / "addiction.sqlite3"
    file.write_bytes(stored("1.0", "sqlite3"))
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        yield database


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_database_migrates_opens_and_passes_the_audit(release, tmp_path):
    (tmp_path / "addiction.sqlite3").write_bytes(stored(release, "sqlite3"))
    check_that_it_opens(release, Site(tmp_path, ADDICTION_SIGNUP="invite"))


def test_the_latest_releases_database_has_a_row_of_every_model(tmp_path):
    """A new model needs a row in `everything.py`, and a database of the release to come."""
    (tmp_path / "copy").write_bytes(stored(RELEASES[-1], "sqlite3"))
    assert empty_tables(tmp_path / "copy") == set()


def test_an_upgrade_that_fails_at_its_very_end_changes_nothing(database, tmp_path):
    database.execute("UPDATE games_best SET game_id = 'gone'")
    before = list(database.iterdump())
    said = complaint(environment_for(tmp_path), "migrate", "--verbosity=0")
    assert "nothing was changed: The row in table 'games_best'" in said
    assert list(database.iterdump()) == before


def test_an_upgrade_that_runs_out_of_room_says_so_and_changes_nothing(database, tmp_path):
    before = list(database.iterdump())
    fill_up = """
from django.core.management import execute_from_command_line
from django.db import connection
connection.cursor().execute("PRAGMA max_page_count = 1")
execute_from_command_line(["addiction", "migrate", "--verbosity=0"])
"""
    said = complaint(environment_for(tmp_path), "shell", "--verbosity=0", "--command", fill_up)
    assert said.endswith("nothing was changed: database or disk is full.")
    assert list(database.iterdump()) == before


def test_an_upgrade_neither_checks_nor_copies_the_log_of_moves(database, tmp_path):
    """It has 150 rows for each game, and Django would read them all after every migration."""
    place = "SELECT rootpage FROM sqlite_master WHERE tbl_name = 'games_action'"
    database.execute("UPDATE games_action SET game_id = 'gone' WHERE rowid = 1")
    before = database.execute(place).fetchall()
    succeed(environment_for(tmp_path), "migrate")
    assert database.execute(place).fetchall() == before
