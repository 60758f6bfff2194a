"""What /analysis/ starts with, from a seed or from a game."""

import html

import pytest

from games.engine import play
from games.engine.board import legal_moves
from games.models.modes import Mode
from tests.factories import an_hour_ago, make_finished, make_game
from tests.factories import play as record
from tests.long_games import make_longest_game
from tests.vectors import steps_of

pytestmark = pytest.mark.django_db

MOVES = steps_of("2")
WIN = [str(step) for step in MOVES]


def opening(client, **query):
    return client.get("/analysis/", query).context["opening"]


def test_an_address_has_a_position_and_what_can_be_redone(client):
    typed = f"{WIN[0].lower()} {WIN[1].replace('>', ' > ')} undo {WIN[1]}, {WIN[2]},"
    shown = opening(client, seed=" 2", steps=typed, then=f"{WIN[3]},Reshuffle")
    assert (shown["seed"], shown["variant"], shown["game"]) == ("2", "addiction", None)
    assert (shown["steps"], shown["line"]) == (WIN[:3], [*WIN[:4], "reshuffle"])


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"seed": "2", "steps": f"{WIN[0]},<b>"}, "Step 2, “<b>”, cannot be read."),
        ({"seed": "2", "steps": WIN[0], "then": WIN[0]}, f"Step 2, “{WIN[0]}”, cannot be played."),
        ({"seed": "2", "steps": "undo," * 1501}, "it has 1,501 steps, and the limit is 1,500."),
        ({"seed": "2", "variant": "spider"}, "must be addiction, mini, montana or relaxed"),
        ({"seed": "x" * 65}, "(its seed) has 1 to 64 characters, not 65."),
        ({"steps": "reshuffle"}, "to start from"),
    ],
)
def test_a_bad_address_is_named_and_what_was_typed_is_kept(client, query, message):
    response = client.get("/analysis/", query)
    assert response.status_code == 400
    assert "<b>”" not in response.text
    assert message in html.unescape(response.text)
    assert f'value="{query.get("seed", "")}"' in response.text


def test_a_game_opens_at_any_version_with_the_rest_to_redo(client):
    other = next(move for move in legal_moves(play.start("2").board) if move != MOVES[0])
    game = record(make_game(started_at=an_hour_ago()), [other, "undo", "pause", "resume", *MOVES])
    for version, steps in (0, []), (2, []), (7, WIN[:3]), (game.version, WIN):
        shown = opening(client, game=game.id, at=version)
        assert (shown["seed"], shown["steps"]) == ("2", steps)
        assert shown["game"] == {"url": f"/games/{game.id}/", "steps": WIN}
    assert opening(client, game=game.id, at=1)["steps"] == [str(other)]
    assert opening(client, game=game.id, at=5, steps=WIN[1])["steps"] == WIN[:2]
    assert client.get("/analysis/", {"game": game.id, "at": game.version + 1}).status_code == 400


def test_moves_that_a_game_took_back_can_be_redone_from_among_them(client):
    log = [*MOVES[:3], "undo", "undo", "undo", "reshuffle", "give_up"]
    game = record(make_game(started_at=an_hour_ago()), log)
    shown = opening(client, game=game.id, at=1)
    assert (shown["steps"], shown["line"]) == (WIN[:1], WIN[:3])
    assert shown["game"]["steps"] == ["reshuffle"]


def test_a_game_in_hand_is_open_only_to_its_player_and_only_if_it_is_practice(client, zoe):
    games = {
        make_game(zoe, seed="own secret"): 403,
        make_game(seed="their practice", mode=Mode.PRACTICE): 403,
        make_game(zoe, seed="own practice", mode=Mode.PRACTICE): 200,
    }
    for game, status in games.items():
        response = client.get("/analysis/", {"game": game.id})
        assert (response.status_code, game.deal.seed in response.text) == (status, status == 200)


def test_a_game_keeps_its_variant(client):
    shown = opening(client, game=make_finished(seed="1", steps=3, variant="mini").id)
    assert (shown["variant"], shown["rules"]["columns"]) == ("mini", 7)


def test_the_longest_game_fits_once_its_circles_are_cut(client):
    game = make_longest_game()
    steps = opening(client, game=game.id, at=game.version)["steps"]
    *_, end = play.replay(game.deal.seed, map(play.parse_step, steps))
    assert (end.board, len(steps)) == (game.play.board, 2)
