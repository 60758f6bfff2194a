"""Every route of the game, found from the URL patterns, so that a new one is fuzzed unasked."""

import re
from concurrent.futures import Future
from urllib.parse import quote, urlencode

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models.deals import Deal
from games.models.games import Action, Game
from games.models.leaderboards import Best
from games.models.lessons import FinishedLesson
from games.models.puzzles import Encounter, Puzzler
from games.models.races import Entrant, Race
from games.services import analysis, debriefs, reviews
from games.services.challenges import making
from games.services.guests import create_guest
from games.services.races import requests
from games.urls import urlpatterns
from tests.factories import an_hour_ago, make_account, make_finished, make_game
from tests.fuzzing.values import junk, near_misses, texts
from tests.groups.circles import group_of
from tests.puzzles.helpers import stock_puzzles
from tests.stock import stock_deals

ROUTES = [str(url.pattern) for url in urlpatterns if not str(url.pattern).startswith("accounts/")]
QUERY_NAMES = ["page", "by", "period", "seed", "mode", "status", "result", "sort", "from", "code"]
QUERY_NAMES += ["variant", "steps", "then", "game", "at", "theme", "week", "day"]
QUERY_VALUES = ["1", "2", "moves", "time", "all", "week", "classic", "won"]


@pytest.fixture
def known(db, client, settings, monkeypatch):
    """A signed-in client, and real values for each parameter of a route."""
    settings.RATE_LIMITS = False
    # A review that is begun would be stored by another thread, outside this test's transaction.
    monkeypatch.setattr(reviews.work_pool, "enqueue", lambda *_: Future())
    monkeypatch.setattr(debriefs, "work_pool", debriefs.hint_pool)
    monkeypatch.setattr(analysis, "wait_for", lambda *_, doing: {})
    stock_deals()
    player, other = make_account("Fuzzer"), create_guest()
    client.force_login(player.user)
    games = [make_game(player), make_game(other)]
    games += [make_finished(who, steps=3, ended_at=an_hour_ago()) for who in (player, other)]
    races = [requests.create(host=host, minutes=5) for host in (player, other)]
    requests.join(code=races[0].code, player=other)
    coded = [*races, making.challenge(maker=other, opponent=player), group_of(player)]
    return {
        "game_id": [game.id for game in games],
        "ghost_id": [game.id for game in games],
        "code": [each.code for each in coded],
        "block_id": ["1", "9" * 30],
        "token_id": ["1", "9" * 30],
        "day": [str(timezone.localdate()), "0001-01-01", "9999-12-31", "2024-02-30", "2024-W01-1"],
        "week": [str(timezone.localdate()), "0001-01-01", "9999-12-31"],
        "number": ["1", "0", "9" * 30],
        "name": ["Fuzzer"],
        "lesson": ["gap"],
        "puzzle_id": [puzzle.id for puzzle in stock_puzzles(3)],
    }


def bodies(known):
    sound = [
        {"mode": "classic"},
        {"mode": "daily"},
        {"mode": "practice", "seed": "abc"},
        {"mode": "practice", "difficulty": 2},
        {"mode": "practice", "day": known["day"][0], "deal": 2, "week": known["week"][0]},
        *({"mode": "practice", "retry": game, "from": 2} for game in known["game_id"]),
        {"seed": "abc", "variant": "mini", "steps": ["reshuffle", "7D>18", "undo"]},
        {"key": "k", "player": "Fuzzer", "seed": "a", "steps": ["reshuffle"], "at_ms": [5]}
        | {"gave_up_at_ms": 9, "ended_ms_ago": 1},
        {"mode": "rated", "resume": True, "line": ["2C>0", "7D>18"]},
        {"opponent": "Fuzzer", "variant": "montana", "challenge": "abc"},
        {"lessons": ["gap", "king"], "player": "Fuzzer"},
        {"minutes": 5, "public": True, "strength": "expert", "seat": 1},
        {"player": "Fuzzer", "cloth": "blue", "fourColours": True},
    ]
    return near_misses(st.sampled_from(sound)) | junk | st.binary(max_size=8)


def address(data, route, known):
    def fill(parameter):
        return quote(data.draw(st.sampled_from(known[parameter[1]]) | texts), safe="")

    values = st.sampled_from(QUERY_VALUES) | texts
    query = data.draw(st.dictionaries(st.sampled_from(QUERY_NAMES), values, max_size=3))
    return "/" + re.sub(r"<\w+:(\w+)>", fill, route) + "?" + urlencode(query)


def stored():
    models = (Deal, Game, Action, Race, Entrant, Best, Encounter, Puzzler, FinishedLesson)
    return [sorted(model.objects.values_list(), key=repr) for model in models]


@pytest.mark.parametrize("route", [route for route in ROUTES if route.startswith("api/")])
def test_a_json_route_answers_or_refuses_by_name_and_a_refusal_changes_nothing(
    client, known, route
):
    sound_path = "/" + re.sub(r"<\w+:(\w+)>", lambda found: known[found[1]][0], route)
    method, before = client.put(sound_path)["Allow"], stored()

    @settings(max_examples=200 if route == "api/games" else 40)
    @given(st.data())
    def check(data):
        path, body = address(data, route, known), data.draw(bodies(known))
        with transaction.atomic():
            response = client.generic(method, path, body, "application/json")
            answer = response.json()
            if response.status_code >= 400:
                assert response.status_code < 500
                assert set(answer) == {"reason", "message"}
                assert stored() == before
            transaction.set_rollback(True)

    check()


@pytest.mark.parametrize("route", [route for route in ROUTES if not route.startswith("api/")])
def test_no_address_makes_a_page_fail(client, known, route):
    @settings(max_examples=20)
    @given(st.data())
    def check(data):
        assert client.get(address(data, route, known)).status_code < 500

    check()
