import pytest
from django.test import Client

from games.services.guests import create_guest
from games.templatetags.results import player_link
from tests.factories import make_finished, make_game

pytestmark = pytest.mark.django_db


def test_anyone_sees_the_statistics_and_finished_games_but_none_in_hand(zoe):
    won, in_hand = make_finished(zoe), make_game(zoe)
    for query in ("", "?result=playing"):
        page = Client().get(f"/players/zoë/{query}")
        assert page.context["statistics"].won == 1
        assert won.id in page.text
        assert in_hand.id not in page.text


def test_only_the_player_is_told_that_a_game_is_held(client, zoe):
    make_finished(zoe, ms_each=20)
    assert '"badge">being checked' in client.get("/history/").text
    assert '"badge">being checked' not in Client().get("/players/Zoë/").text


def test_a_private_profile_is_found_by_its_player_alone(client, zoe):
    client.post("/account/privacy/", {"is_private": ""})
    zoe.refresh_from_db()
    assert Client().get("/players/Zoë/").status_code == 404
    assert "only you can see" in client.get("/players/Zoë/").text
    assert "href" not in player_link(zoe)

    client.post("/account/privacy/")
    zoe.refresh_from_db()
    assert Client().get("/players/Zoë/").status_code == 200
    assert 'href="/players/Zo%C3%AB/"' in player_link(zoe)


def test_guests_and_unknown_names_have_no_profile(client):
    for name in (create_guest().name, "Nobody", "%00", "%ff", "x" * 500):
        assert client.get(f"/players/{name}/").status_code == 404
