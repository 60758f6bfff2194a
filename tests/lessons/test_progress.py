"""The lessons' pages, and what the server keeps of them."""

import json
import re

import pytest
from django.test import Client
from django.utils import timezone

from games.course import FIRST_GAME_SEED, LESSONS
from games.models.deals import Deal
from games.models.games import Game, Status
from games.models.lessons import FinishedLesson
from games.models.players import Player
from games.protocol.exports import as_json
from tests.factories import make_account
from tests.signing import PASSWORD

pytestmark = pytest.mark.django_db

PAGES = ["/learn/", *(f"/learn/{name}/" for name in LESSONS)]


def finish(client, *lessons, **more):
    return client.post("/api/lessons/finished", {"lessons": lessons, **more}, "application/json")


def finished(client):
    return client.get("/api/lessons").json()["lessons"]


def sign_in(client, name):
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302


def test_the_pages_are_the_same_for_everyone_and_looking_makes_no_guest(client):
    def mains(client):
        return [re.search("(?s)<main.*</main>", client.get(path).text)[0] for path in PAGES]

    strangers = mains(client)
    assert finished(client) == []
    assert not Player.objects.exists()
    client.force_login(make_account("Zoë").user)
    finish(client, "place", "king")
    assert mains(client) == strangers
    assert all(f'href="{path}"' in strangers[0] for path in [*PAGES[1:], "/puzzles/"])
    assert client.get("/learn/juggling/").status_code == 404


def test_only_a_first_visit_is_offered_the_lessons(client):
    assert "New here?" in client.get("/").text
    client.post("/api/games", {"mode": "classic"}, "application/json")
    assert "New here?" not in client.get("/").text


def test_a_lesson_is_kept_once_with_its_first_date(client):
    finish(client, "king")
    first = FinishedLesson.objects.get().at
    answer = finish(client, "king", "place", "place").json()
    assert answer == {"player": "", "lessons": ["place", "king"], "won_first_game": False}
    assert FinishedLesson.objects.get(lesson="king").at == first
    assert finished(Client()) == []


def test_an_unknown_lesson_is_refused_with_the_known_ones(client):
    answer = finish(client, "place", "juggling")
    assert answer.status_code == 400
    assert "deuce_again" in answer.json()["message"]
    assert not Player.objects.exists()


def test_a_guests_lessons_join_those_of_the_account_and_its_export(client):
    zoe = make_account("Zoë", PASSWORD)
    zoe.finished_lessons.create(lesson="rows")
    finish(client, "rows", "gap")
    sign_in(client, "Zoë")
    assert finished(client) == ["rows", "gap"]
    # What the guest had not been able to send comes after them.
    assert finish(client, "king", player="").json()["player"] == zoe.user.tag
    export = json.loads(b"".join(as_json(Player.objects.get(), timezone.now())))
    assert [each["lesson"] for each in export["lessons"]] == ["rows", "gap", "king"]


def test_an_accounts_lessons_go_to_nobody_else(client):
    ann, bob = (make_account(name, PASSWORD).user.tag for name in ("Ann", "Bob"))
    assert finish(client, "gap", player=ann).status_code == 403
    sign_in(client, "Bob")
    assert finish(client, "gap", player=ann).json()["reason"] == "not_yours"
    assert (Player.objects.count(), FinishedLesson.objects.count()) == (2, 0)
    assert finish(client, "gap", player=bob).json()["lessons"] == ["gap"]


@pytest.mark.parametrize(
    ("seed", "variant", "status", "counts"),
    [
        (FIRST_GAME_SEED, "mini", Status.WON, True),
        (FIRST_GAME_SEED, "mini", Status.GAVE_UP, False),
        (FIRST_GAME_SEED, "addiction", Status.WON, False),
        ("another", "mini", Status.WON, False),
    ],
)
def test_the_first_game_is_done_once_that_deal_is_won(client, seed, variant, status, counts):
    client.post(
        "/api/games", {"mode": "practice", "seed": seed, "variant": variant}, "application/json"
    )
    Game.objects.update(status=status, ended_at=Deal.objects.get().opens_at)
    assert client.get("/api/lessons").json()["won_first_game"] is counts
