from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.engine import play as rules
from games.models.deals import Deal
from games.models.games import Game, Mode
from games.models.players import Player
from tests.factories import an_hour_ago, make_finished, make_game, play
from tests.vectors import steps_of


@pytest.fixture
def me(deal):
    return Player.objects.get(games=deal(mode="practice", seed="x").json()["id"])


def test_nobody_retries_a_secret_deal_in_play(deal, me):
    game = make_game(me)
    assert deal(mode="practice", retry=game.id).status_code == 403
    assert deal(Client(), mode="practice", retry=game.id).status_code == 403


def test_anyone_retries_an_opened_deal_as_practice(deal):
    state = deal(mode="practice", retry=make_finished().id).json()
    assert (state["unranked"], state["seed"], state["version"]) == ("practice", "2", 0)
    assert state["board"] == list(rules.start("2").board)


def test_a_retry_of_an_unopened_deal_stays_with_its_player(client, deal, me):
    unopened = Deal.objects.create(seed="2", opens_at=timezone.now() + timedelta(hours=1))
    daily = make_finished(me, mode=Mode.DAILY, deal=unopened)
    assert deal(Client(), mode="practice", retry=daily.id).status_code == 403

    retry = deal(mode="practice", retry=daily.id, **{"from": 3}).json()
    assert retry["board"]
    assert (retry["seed"], retry["hints_allowed"]) == (None, False)
    play(Game.objects.get(id=retry["id"]), ["give_up"])
    seen = Client().get(f"/api/games/{retry['id']}").json()
    assert (seen["board"], seen["trail"], seen["seed"], seen["moves"]) == (None, [], None, 3)
    assert Client().get(f"/api/games/{retry['id']}/replay").status_code == 403


def test_from_adds_the_play_up_to_that_version(client, deal):
    first, second, third = steps_of("2")[:3]
    original = play(
        make_game(started_at=an_hour_ago()), [first, "pause", "resume", second, third, "give_up"]
    )
    state = deal(mode="practice", retry=original.id, **{"from": 4}).json()

    *_, expected = rules.replay("2", [first, second])
    assert state["board"] == list(expected.board)
    assert (state["version"], state["moves"], state["can_undo"]) == (2, 2, True)
    assert state["elapsed_ms"] >= 3000
    assert [a.step for a in Game.objects.get(id=state["id"]).actions.all()] == [first, second]
    assert original.actions.count() == 6


@pytest.mark.parametrize(("version", "reason"), [(88, "finished"), (89, "malformed")])
def test_from_must_leave_something_to_play(deal, version, reason):
    response = deal(mode="practice", retry=make_finished().id, **{"from": version})
    assert response.json()["reason"] == reason


@pytest.mark.parametrize("game_id", ["nosuchgame00", "", "a\0"])
def test_retrying_an_unknown_game(deal, game_id):
    assert deal(mode="practice", retry=game_id).status_code == 404
