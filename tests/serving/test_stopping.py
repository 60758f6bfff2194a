"""One process on SQLite, stopped politely, killed, or out of disk."""

import json
import sqlite3
from contextlib import closing

import psutil
import pytest
from websockets import ConnectionClosed

from tests.clients import message_for
from tests.command_line import migrated, succeed
from tests.crowd import Crowd
from tests.processes import is_gone, workers_of
from tests.raw import open_raw, read_all
from tests.servers import Site, wait_for
from tests.vectors import steps_of


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return migrated(tmp_path_factory.mktemp("data"))


@pytest.fixture
def server(folder):
    """A new one for each test, since each test stops it."""
    with Site(folder) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def database(folder, server):
    with closing(sqlite3.connect(folder / "addiction.sqlite3", timeout=30)) as database:
        yield database


def test_a_stop_answers_all_that_has_come_and_leaves_nothing_behind(server, visitor, database):
    socket = visitor.sit("2")
    workers = wait_for(lambda: workers_of(server))
    steps = steps_of("2")[:30]

    database.execute("BEGIN IMMEDIATE")  # Until the rollback, every action stays in flight.
    for version, step in enumerate(steps):
        socket.send({**message_for(step), "version": version})
    assert socket.connection.ping().wait(30)  # The server has read all before it.
    server.process.terminate()
    wait_for(lambda: not server.is_ready())
    database.rollback()

    assert [socket.receive()["version"] for _ in steps] == list(range(1, 31))
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    assert closed.value.rcvd.code == 1012
    assert server.process.wait(30) == 0
    assert database.execute("SELECT * FROM games_process").fetchall() == []
    wait_for(lambda: all(map(is_gone, workers)))
    assert server.log == f"Addiction Solitaire is at {server.url}/\n"


def test_a_stop_finishes_a_request(server, visitor, database):
    token = visitor.http.cookies["csrftoken"]
    body = json.dumps({"mode": "classic"})
    database.execute("BEGIN IMMEDIATE")
    with open_raw(server.port) as client:
        client.sendall(
            f"POST /api/games HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={token}\r\n"
            f"X-CSRFToken: {token}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        assert visitor.get("/healthz").is_success  # The server has read what came before.
        server.process.terminate()
        wait_for(lambda: not server.is_ready())
        # A proxy would go on using a connection that it has, and so keep the process alive.
        assert visitor.get("/healthz").headers["Connection"] == "close"
        database.rollback()
        assert read_all(client).startswith(b"HTTP/1.1 201")
    assert server.process.wait(30) == 0


@pytest.mark.skipif(not psutil.LINUX, reason="Only Linux lets one process limit another's files.")
def test_games_go_on_through_a_kill_and_a_full_disk(server, visit):
    with Crowd(visit, tables=4, seed=2) as crowd:
        crowd.carries_on()
        server.kill()
        server.start()
        crowd.carries_on()

        process = psutil.Process(server.process.pid)
        soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, hard))  # No write past a file's first page.
        crowd.is_told_unavailable()
        health = visit().get("/healthz")
        assert (health.status_code, health.json()["database"]) == (503, "unwritable")
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))

        crowd.carries_on()
        crowd.stop_and_check()
    assert "None differs" in succeed(server.environment, "audit")
