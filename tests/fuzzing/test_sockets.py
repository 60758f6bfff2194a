"""Any frame gets one answer, the socket stays open, and a refusal changes nothing."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.board import legal_moves
from games.models.games import Game
from games.selectors.audit import faults_of
from tests.clients import message_for
from tests.fuzzing.values import junk, near_misses

REASONS = {"malformed", "not_yours", "stale", "finished", "illegal"}
KINDS = ["move", "undo", "reshuffle", "pause", "resume", "ping", "give_up"]


@pytest.fixture(scope="module")
def server_settings():
    return {"ADDICTION_RATE_LIMITS": "off"}


def frames(state):
    moves = [message_for(move) for move in legal_moves(state["board"] or [None] * 52)[:4]]
    others = [{"type": kind, "card": "7D", "to": 18} for kind in KINDS]
    sound = [{**action, "version": state["version"], "id": "a"} for action in moves + others]
    mostly_sound = near_misses(st.sampled_from(sound))
    return st.one_of(mostly_sound, mostly_sound, junk, st.binary(max_size=8))


def row(state):
    return Game.objects.values().get(id=state["id"])


def test_a_players_socket(visitor):
    @settings(max_examples=100)
    @given(st.data())
    def check(data):
        socket = visitor.sit("1")
        with socket.connection:
            for _ in range(data.draw(st.integers(1, 12))):
                before = row(socket.state)
                socket.connection.send(data.draw(frames(socket.state)))
                answer = socket.receive()
                if answer["type"] == "state":
                    assert answer["version"] == before["version"] + 1
                else:
                    assert answer["type"] == "pong" or answer["reason"] in REASONS
                    assert row(socket.state) == before
            assert socket.is_quiet()
        assert faults_of(Game.objects.get(id=socket.state["id"])) == []

    check()


@pytest.mark.parametrize("path", ["games/{game}", "races/{race}", "leaderboards/all/moves"])
def test_a_socket_that_only_watches(visit, path):
    owner = visit()
    game, race = owner.deal("practice", seed="1"), owner.post("/api/races", {}).json()
    link = visit().connect(f"/ws/{path}/".format(game=game["id"], race=race["code"]))
    before = row(game)

    @settings(max_examples=150)
    @given(frames(game))
    def check(frame):
        link.send(frame)
        while (answer := json.loads(link.recv(30)))["type"] not in ("pong", "rejected"):
            pass
        assert answer.get("reason") in (None, "malformed", "not_yours")

    check()
    assert row(game) == before
