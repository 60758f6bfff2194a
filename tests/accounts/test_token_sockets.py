"""Tokens on the sockets of a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from games.models.players import User
from games.models.tokens import Token
from games.services import tokens
from tests.factories import make_account, make_game
from tests.signing import PASSWORD, sign_in, submit


@pytest.fixture
def player(server):
    return make_account(f"Hal {User.objects.count()}", PASSWORD)


@pytest.fixture
def secret(player):
    return tokens.make(player=player, name="My bot")


def bearing(secret):
    return {"origin": None, "headers": [("Authorization", f"Bearer {secret}")]}


def assert_turned_away(connection):
    while (message := json.loads(connection.recv(timeout=30)))["type"] != "rejected":
        pass
    assert message["reason"] == "bad_token"
    with pytest.raises(ConnectionClosed, match="4401"):
        connection.recv(timeout=30)


def test_revoking_closes_that_tokens_sockets_and_no_others(visit, player, secret):
    browser, program, game = sign_in(visit(), player.name), visit(), {"id": make_game(player).id}
    race = browser.post("/api/races").json()
    paths = f"/ws/games/{game['id']}/", f"/ws/races/{race['code']}/", "/ws/leaderboards/all/moves/"
    table, room, board = (program.socket(path, **bearing(secret)) for path in paths)
    other = program.watch(game, **bearing(tokens.make(player=player, name="Another")))
    assert table.act("reshuffle")["version"] == 1
    assert room.state["entrants"][0]["you"]

    submit(browser, f"/account/tokens/{Token.objects.of(player)[0].pk}/revoke/")
    for socket in table, room, board:
        assert_turned_away(socket.connection)
    other.receive_until(lambda state: state["version"] == 1)
    assert other.act("reshuffle")["version"] == 2


def test_a_move_is_refused_even_if_the_server_has_not_heard_of_it(visitor, player, secret):
    game = make_game(player)
    table = visitor.watch({"id": game.id}, **bearing(secret))
    assert table.act("reshuffle")["version"] == 1
    assert table.is_quiet()

    tokens.revoke(Token.objects.of(player))  # In this process, which can tell the server nothing.
    assert table.act("reshuffle")["type"] == "rejected"
    game.refresh_from_db()
    assert game.version == 1


def test_a_bad_token_is_turned_away_whatever_cookie_comes_with_it(visitor, server, secret):
    path = f"/ws/games/{visitor.deal()['id']}/"
    assert_turned_away(visitor.connect(path, **bearing(f"{secret}x")))
    assert secret not in server.log


def test_the_stored_hash_is_no_cookie(visitor, player, secret):
    visitor.http.cookies.set("sessionid", Token.objects.of(player).get().session_id)
    assert not visitor.watch({"id": make_game(player).id}).state["yours"]
