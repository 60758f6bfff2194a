"""Games that were played with no server, as they come to it."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.limits import REQUEST_BODY_BYTES, STEPS_OFFLINE
from games.models.deals import Deal
from games.models.games import Game
from games.models.leaderboards import Best
from games.models.players import Player
from games.selectors.audit import faults_of
from games.selectors.bests import bests_of
from games.services import accounts
from tests.factories import make_account
from tests.servers import ROOT
from tests.threads import at_once
from tests.vectors import CASES, steps_of

ROUTE = "/api/offline-games"
WIN = [str(step) for step in steps_of("1")]


def log_of(steps=WIN, **fields):
    times = [1000 * number for number in range(1, len(steps) + 1)]
    return {"key": "k", "player": "", "seed": "1", "steps": steps, "at_ms": times} | fields


def hand_in(client, *steps, **fields):
    return client.post(ROUTE, log_of(*steps, **fields), content_type="application/json")


@pytest.mark.parametrize("variant", CASES)
def test_each_worked_game_joins_the_history_as_practice_and_passes_the_audit(client, zoe, variant):
    tag = zoe.user.tag
    for case in CASES[variant]["games"]:
        game = {"key": case["seed"], "seed": case["seed"], "variant": variant, "player": tag}
        if case["status"] == "playing":
            game["gave_up_at_ms"] = 10**7
        response = hand_in(client, case["actions"].split(), **game)
        state = response.json()
        assert response.status_code == 201
        assert (state["score"], state["moves"]) == (case["score"], case["moves"])
        assert (state["unranked"], state["can_review"]) == ("practice", True)
        assert faults_of(Game.objects.get(id=state["id"])) == []
    assert len(client.get("/api/history").json()["rows"]) == len(CASES[variant]["games"])
    assert not Best.objects.exists()


def test_it_is_dated_by_the_servers_clock_and_keeps_its_own_time(client, db, time_machine):
    time_machine.move_to(now := timezone.now(), tick=False)
    state = hand_in(client, WIN[:2], gave_up_at_ms=9000, ended_ms_ago=3_600_000).json()
    assert (state["status"], state["elapsed_ms"]) == ("gave_up", 9000)
    assert Game.objects.get().ended_at == now - timedelta(hours=1)


def test_a_game_that_took_over_anothers_steps_is_stored_so_and_sets_no_best_time(client, db):
    hand_in(client, key="whole")
    times = [0] * 90 + [1000] * (len(WIN) - 90)
    state = hand_in(client, at_ms=times, **{"from": 90}).json()
    game = Game.objects.get(id=state["id"])
    assert (game.from_version, faults_of(game)) == (90, [])
    assert bests_of(game, Game.objects.all()) == []
    for outside in (-1, len(WIN)):
        answer = hand_in(client, key="other", **{"from": outside})
        assert (answer.status_code, "from" in answer.json()["message"]) == (400, True)


def test_a_game_that_is_sent_again_is_stored_once_even_after_signing_in(client, db):
    first = hand_in(client)
    client.force_login(user := make_account("Zoë").user)
    again = hand_in(client, player=user.tag)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["id"] == again.json()["id"] == Game.objects.get().id
    assert Deal.objects.count() == 1


def test_a_new_guest_who_never_got_the_answer_still_gets_the_game_once(client, db):
    hand_in(Client())
    assert [hand_in(client).status_code for _ in range(2)] == [201, 200]
    assert len(client.get("/api/history").json()["rows"]) == 1


def test_an_accounts_game_goes_to_nobody_else(client, db):
    zoe, bob = make_account("Zoë"), make_account("Bob")
    tag = zoe.user.tag
    assert hand_in(client, player=tag).json()["reason"] == "not_yours"
    client.force_login(bob.user)
    assert hand_in(client, player=tag).json()["reason"] == "not_yours"
    assert not Game.objects.exists()

    accounts.rename(user=zoe.user, name="Zed")
    client.force_login(zoe.user)
    assert hand_in(client, player=tag).status_code == 201
    assert Game.objects.get().player == zoe
    assert f'data-tag="{tag}"' in client.get("/").text


def test_a_deleted_accounts_game_does_not_go_to_the_next_of_that_name(client, db):
    first = make_account("Zoë").user
    tag = first.tag
    first.delete()
    client.force_login(make_account("Zoë").user)
    assert hand_in(client, player=tag).json()["reason"] == "not_yours"


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        (
            {"steps": ["8H>33", "KS>0"]},
            "Step 2, “KS>0”, cannot be played. K♠ needs a gap after Q♠.",
        ),
        ({"steps": ["undo"]}, "Step 1, “undo”, cannot be played. There is no move to take back."),
        ({"steps": ["8H>999"]}, "Step 1, “8H>999”, cannot be played."),
        ({"steps": ["hint"]}, "Step 1, “hint”, cannot be read."),
        ({"steps": [*WIN, "undo"]}, "Step 101, “undo”, cannot be played. The game is over by"),
        ({"gave_up_at_ms": 10**6}, "Step 101, “give up”, cannot be played. The game is over by"),
        ({"steps": WIN[:-1]}, "That game has not ended."),
        ({"seed": "2"}, "Step 1, “8H>33”, cannot be played."),
        ({"seed": " "}, "A deal’s name (its seed) has 1 to 64 characters"),
        ({"at_ms": [1]}, "`at_ms` needs one time for each of `steps`."),
        ({"steps": WIN[:2], "at_ms": [2, 1]}, "The game's clock cannot run backwards."),
        ({"steps": ["undo"] * 3001}, "That line is too long: it has 3,001 steps"),
    ],
)
def test_a_log_that_the_rules_refuse_is_turned_away_with_its_reason(client, db, fields, why):
    response = hand_in(client, **fields)
    assert (response.status_code, response.json()["reason"]) == (400, "malformed")
    assert response.json()["message"].startswith(why)
    assert not Player.objects.exists()
    assert hand_in(client).status_code == 201


def test_the_longest_game_that_a_browser_allows_fits_into_a_request():
    assert f"MOST_STEPS = {STEPS_OFFLINE};" in (ROOT / "static/js/offline/session.js").read_text()
    a_month_ms = 31 * 24 * 3600 * 1000
    longest = log_of(["TD>51"] * STEPS_OFFLINE, at_ms=[a_month_ms] * STEPS_OFFLINE)
    assert len(json.dumps(longest, separators=(",", ":"))) < REQUEST_BODY_BYTES - 2000


def test_tabs_that_send_a_game_at_once_store_it_once(transactional_db):
    player = make_account("Zoë")
    tabs = [Client() for _ in range(4)]
    for tab in tabs:
        tab.force_login(player.user)
    answers = at_once(*[lambda tab=tab: hand_in(tab, player=player.user.tag) for tab in tabs])
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert Game.objects.get().actions.count() == len(WIN)
