"""Each limit refuses by name and harms nobody else. tests/cluster runs these behind the proxy."""

import json
import socket
import time
from contextlib import closing

import httpx
import pytest
from websockets import ConnectionClosed

from tests.servers import wait_for
from tests.vectors import steps_of

KIB = 1024


def padded(message, size):
    return json.dumps(message).ljust(size)


def post_bytes(visitor, content):
    headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    return visitor.http.post("/api/games", content=content, headers=headers)


def flood(socket, count):
    """The reasons for which so many malformed actions are refused."""
    for _ in range(count):
        socket.send({"type": "nonsense"})
    return [socket.receive()["reason"] for _ in range(count)]


@pytest.fixture
def other_address(server):
    """A client on another loopback address, so that 127.0.0.1 keeps its own allowance."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("This system has only one loopback address.")
    transport = httpx.HTTPTransport(local_address="127.0.0.2", verify=False)
    with httpx.Client(base_url=server.url, transport=transport, timeout=30) as client:
        yield client


class TestLimits:
    @pytest.mark.parametrize("chunked", [False, True])
    def test_a_body_of_64_kib_is_taken_and_one_byte_more_is_not(self, visitor, chunked):
        def post(size):
            body = padded({"mode": "classic"}, size).encode()
            return post_bytes(visitor, iter([body[:9], body[9:]]) if chunked else body)

        assert post(64 * KIB).status_code == 201
        refused = post(64 * KIB + 1)
        assert (refused.status_code, refused.json()["reason"]) == (413, "too_large")
        assert "64 KiB" in refused.json()["message"]
        assert visitor.deal()["version"] == 0

    def test_a_message_of_4_kib_is_taken_and_one_byte_more_closes_the_socket(self, visitor):
        socket = visitor.sit("1")
        socket.connection.send(padded({"type": "ping"}, 4 * KIB))
        assert socket.receive() == {"type": "pong"}

        socket.connection.send(padded({"type": "give_up", "version": 0}, 4 * KIB + 1))
        with pytest.raises(ConnectionClosed) as closed:
            socket.receive()
        assert closed.value.rcvd.code == 1009
        assert visitor.watch(socket.state).state["version"] == 0

    def test_a_message_cannot_pass_the_limit_in_small_frames(self, visitor):
        socket = visitor.sit("1")
        with pytest.raises(ConnectionClosed) as closed:
            socket.connection.send([" " * KIB] * 5), socket.receive()
        assert closed.value.rcvd.code == 1009

    def test_actions_come_in_bursts_of_600_and_then_50_a_second(self, visitor):
        socket, other_game = visitor.sit("1"), visitor.sit("1")
        began = time.monotonic()
        reasons = flood(socket, 2000)
        refill = 50 * (time.monotonic() - began)

        assert set(reasons[:600]) == {"malformed"}
        assert 2000 - reasons.count("too_fast") <= 600 + refill + 1
        assert other_game.act("move", card="8H")["moves"] == 1
        wait_for(lambda: socket.act("move", card="8H")["type"] == "state")

    def test_a_spectator_cannot_use_up_the_players_actions(self, visit):
        player = visit().sit("1")
        assert "too_fast" in flood(visit().watch(player.state), 2000)
        assert set(flood(player, 600)) == {"malformed"}

    def test_a_player_has_20_sockets(self, visitor, visit):
        game = visitor.deal()
        tabs = [visitor.watch(game) for _ in range(20)]
        assert {tab.state["type"] for tab in tabs} == {"state"}

        def one_more():
            with closing((tab := visitor.watch(game)).connection):
                return tab.state

        wait_for(lambda: "20 open sockets" in one_more().get("message", ""))
        assert visit().watch(game).state["type"] == "state"
        tabs[0].connection.close()
        wait_for(lambda: one_more()["type"] == "state")

    def test_a_player_starts_60_games_and_races_a_minute(self, visitor, visit):
        wishes = [("/api/games", {"mode": "classic"}), ("/api/races", {"minutes": 5})]
        assert {visitor.post(*wish).status_code for wish in wishes * 30} == {201}

        for wish in wishes:
            refused = visitor.post(*wish)
            assert (refused.status_code, refused.json()["reason"]) == (429, "too_fast")
            assert "new games and races is 60 per minute" in refused.json()["message"]
        assert visit().deal()["version"] == 0

    def test_an_address_makes_600_guests_an_hour_whoever_it_claims_to_be(
        self, server, other_address, visit
    ):
        token = "t" * 32

        def as_new_guest(number):
            headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Origin": server.url}
            headers["X-Forwarded-For"] = f"127.1.{number // 250}.{number % 250}"
            return other_address.post("/api/games", json={"mode": "classic"}, headers=headers)

        assert {as_new_guest(number).status_code for number in range(600)} == {201}
        refused = as_new_guest(600)
        assert refused.status_code == 429
        assert "new guests from one address is 600 per hour" in refused.json()["message"]
        assert visit().deal()["version"] == 0

    def test_a_player_asks_for_30_searches_a_minute(self, visitor, visit):
        won = visit().sit("2").play(steps_of("2"))

        def hint(asker):
            nearly_won = asker.deal("practice", retry=won["id"], **{"from": won["version"] - 1})
            with closing((socket := asker.watch(nearly_won)).connection):
                return socket.act("hint")

        assert all("hint" in hint(visitor) for _ in range(30))
        refused = hint(visitor)
        assert (refused["reason"], refused["state"]["assisted"]) == ("too_fast", False)
        assert "solver searches is 30 per minute" in refused["message"]
        assert "hint" in hint(visit())
