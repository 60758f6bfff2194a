"""Bad input gets the refusal that fits, changes nothing, and leaves the socket open."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.models.games import Game
from tests.vectors import steps_of

MOVE = {"type": "move", "version": 0, "card": "8H"}


@pytest.mark.parametrize(
    "frame",
    [
        "{junk",
        "",
        "[]",
        "null",
        "7",
        '{"type": "move", "version": 0, "card": "\\ud800"}',
        '{"x":' + "[" * 4000,
        json.dumps(MOVE).encode(),
        *(
            json.dumps(MOVE | change)
            for change in [
                {"type": "cheat"},
                {"type": "time_out"},
                {"type": ["move"]},
                {"version": None},
                {"version": "0"},
                {"version": False},
                {"version": 0.5},
                {"card": "AH"},
                {"card": None},
                {"card": 8},
                {"to": 52},
                {"to": -1},
                {"to": True},
                {"to": "33"},
            ]
        ),
    ],
    ids=lambda frame: repr(frame[-40:]),
)
def test_a_malformed_frame(visitor, frame):
    socket = visitor.sit("1")
    socket.connection.send(frame)
    answer = socket.receive()
    assert (answer["type"], answer["reason"]) == ("rejected", "malformed")
    assert answer["message"]
    assert answer["state"]["version"] == 0
    assert socket.act(**MOVE)["version"] == 1


def test_a_refusal_repeats_the_id_even_of_a_malformed_action(visitor):
    socket = visitor.sit("1")
    assert socket.act("move", card="XX", id=7)["reply_to"] == 7
    assert socket.act("undo", id="u")["reply_to"] == "u"


@pytest.mark.parametrize(
    "action",
    [MOVE | {"card": "KH"}, MOVE | {"to": 4}, {"type": "undo"}, {"type": "resume"}],
    ids=str,
)
def test_an_illegal_action(visitor, action):
    socket = visitor.sit("1")
    assert socket.act(**action)["reason"] == "illegal"
    game = Game.objects.get(id=socket.state["id"])
    assert (game.version, game.actions.count()) == (0, 0)


def test_a_fourth_reshuffle_is_illegal(visitor):
    socket = visitor.sit("1")
    assert socket.play(["reshuffle"] * 3)["reshuffles_left"] == 0
    assert socket.act("reshuffle")["reason"] == "illegal"


@pytest.mark.parametrize("has_played", [True, False])
def test_someone_elses_game(visit, has_played):
    game, stranger = visit().deal("practice", seed="1"), visit()
    if has_played:
        stranger.deal()
    assert stranger.watch(game).act(**MOVE)["reason"] == "not_yours"
    assert Game.objects.get(id=game["id"]).version == 0


def test_the_first_reason_that_holds_is_given(visit):
    player = visit().sit("2")
    player.play(steps_of("2"))
    spectator = visit().watch(player.state)
    assert spectator.act("move", version=0)["reason"] == "malformed"
    assert spectator.act("undo", version=0)["reason"] == "not_yours"
    assert player.act("undo", version=0)["reason"] == "stale"
    assert player.act("undo")["reason"] == "finished"


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "null", "http://127.0.0.1:1", "https://127.0.0.1:{port}"]
)
def test_a_foreign_origin_is_turned_away(visitor, server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.watch(visitor.deal(), origin=origin.format(port=server.port))


def test_an_unknown_game_says_so_and_closes(visitor):
    socket = visitor.watch({"id": "nosuchgame00"})
    assert socket.state["reason"] == "not_found"
    with pytest.raises(ConnectionClosed, match="4404"):
        socket.receive()


@pytest.mark.parametrize("path", ["/ws/nothing/", "/ws/games/%00/"])
def test_an_unknown_path_is_turned_away(visitor, path):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.connect(path)
