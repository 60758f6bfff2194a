"""What the front page offers before any script runs."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models.games import Mode
from tests.factories import make_account, make_finished, make_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe(client):
    player = make_account("Zoë")
    client.force_login(player.user)
    return player


def offered(client, address="/"):
    today = client.get(address).context["today"]
    return today.resumed, list(today.others)


def begun(player, mode, hours_ago):
    return make_game(player, mode=mode, started_at=timezone.now() - timedelta(hours=hours_ago))


def test_the_newer_of_a_classic_and_a_practice_game_is_the_one_to_resume(client, zoe):
    practice, classic = begun(zoe, Mode.PRACTICE, 3), begun(zoe, Mode.CLASSIC, 2)
    assert offered(client) == (classic, [practice])
    latest = begun(zoe, Mode.PRACTICE, 1)
    assert offered(client) == (latest, [classic])
    assert offered(client, "/?seed=abc") == (None, [latest, classic])


def test_practice_that_was_left_for_a_whole_other_game_gives_way_to_deal(client, zoe):
    practice = begun(zoe, Mode.PRACTICE, 1)
    make_finished(zoe)
    assert offered(client) == (None, [practice])


def test_an_unknown_variant_is_refused_with_the_known_ones(client):
    page = client.get("/?variant=spider")
    assert page.status_code == 400
    assert all(name in page.text for name in ("addiction", "mini", "montana", "relaxed"))
