import pytest

from games.engine import play as rules
from games.models.games import Mode
from games.models.players import Player
from games.selectors.summary import summary_of
from tests.factories import an_hour_ago, make_account, make_finished, make_game, play
from tests.vectors import steps_of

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
        "variant": "addiction",
        "rules": {"columns": 13, "reshuffles": 3, "gaps_follow_runs": False},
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
        "player_rank": None,
        "is_on_board": False,
        "record": {"score": 48, "moves": 86, "elapsed_ms": 86_000},
        "is_record": True,
        "pace": None,
        "bests": [],
        "counted_bests": ["moves", "time"],
        "best_in": 2,
        "opens_at": None,
        "share": None,
    }
    assert client.get(f"/api/games/{make_finished().id}/summary").status_code == 403


def test_a_poor_game_leaves_the_leader_in_first_place():
    ada = make_account("Ada")
    best = summary_of(make_finished(ada, seed="7"))
    make_finished(make_account("Bob"), steps=50)
    poor = summary_of(make_finished(ada, steps=3))
    assert (best.rank, best.player_rank, best.is_on_board) == (1, 1, True)
    assert (poor.rank, poor.player_rank, poor.is_on_board) == (2, 1, False)


def test_a_record_is_neither_a_held_game_nor_one_since_beaten():
    ada = make_account("Ada")
    beaten, record = make_finished(ada, steps=10), make_finished(ada, steps=50)
    held = play(make_game(ada), ["pause", "resume", *steps_of("2")], ms_each=10)
    assert (held.held, held.unranked(held.ended_at)) == (True, "paused")
    summaries = [summary_of(game) for game in (beaten, record, held)]
    assert [summary.is_record for summary in summaries] == [False, True, False]
    assert {summary.record.moves for summary in summaries} == {50}
