import pytest

from games.engine import play as rules
from games.models.games import Mode
from games.models.players import Player
from tests.factories import an_hour_ago, make_finished, make_game, play

pytestmark = pytest.mark.django_db


def test_a_replay_has_each_action_its_time_and_what_was_dealt(client):
    game = play(
        make_game(seed="1", started_at=an_hour_ago()), [rules.parse_step("8H>33"), "reshuffle"]
    )
    assert client.get(f"/api/games/{game.id}/replay").status_code == 403

    play(game, ["give_up"])
    assert client.get(f"/api/games/{game.id}/replay").json() == {
        "deal": list(rules.start("1").board),
        "actions": [
            {"type": "move", "card": "8H", "to": 33, "at_ms": 1000},
            {"type": "reshuffle", "card": None, "to": None, "at_ms": 2000}
            | {"board": list(game.play.board)},
            {"type": "give_up", "card": None, "to": None, "at_ms": 3000},
        ],
    }


def test_a_summary_compares_with_the_players_earlier_counted_games(client, deal):
    me = Player.objects.get(games=deal(mode="classic").json()["id"])
    make_finished(me, seed="7", ms_each=10)
    make_finished(me, seed="6", mode=Mode.PRACTICE)
    for seed in ("11", "2", "12"):
        make_finished(me, seed=seed)
    game = make_finished(me, seed="7")

    assert client.get(f"/api/games/{game.id}/summary").json() == {
        "earlier": 3,
        "best": {"score": 48, "moves": 88, "elapsed_ms": 88_000},
        "typical": {"score": 33, "moves": 136, "elapsed_ms": 139_000},
        "rank": None,
    }
    assert client.get(f"/api/games/{make_finished().id}/summary").status_code == 403
