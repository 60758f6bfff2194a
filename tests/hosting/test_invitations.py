"""Sign-up by invitation: what visitors meet, and what staff do."""

import re
from datetime import UTC, date, datetime

import pytest
from django.test import Client

from addiction_site.logs import without_secrets
from games.models.players import User
from games.models.sign_up_links import SignUpLink
from games.services import sign_up_links
from tests.signing import PASSWORD

pytestmark = pytest.mark.django_db

SIGN_UP = "/accounts/signup/"
ADMIN = "/admin/games/signuplink/"


@pytest.fixture(autouse=True)
def club(settings):
    settings.SIGN_UP_BY_INVITATION, settings.CONTACT = True, "mailto:zoe@club.example"


@pytest.fixture
def link():
    return SignUpLink.objects.create(note="The cousins")


@pytest.fixture
def staff():
    client = Client()
    client.force_login(User.objects.create_superuser("Staff"))
    return client


def sign_up(client, path, name="Ada", again=PASSWORD):
    return client.post(path, {"username": name, "password1": PASSWORD, "password2": again})


def used(link):
    link.refresh_from_db()
    return link.used


def assert_kept_out(client, path, words):
    for answer in client.get(path), sign_up(client, path, "Stranger"):
        assert answer.status_code == 403
        assert words in answer.text
        assert 'href="mailto:zoe@club.example"' in answer.text
    assert not User.objects.named("Stranger").exists()


def test_an_uninvited_visitor_is_told_whom_to_ask(client):
    assert_kept_out(client, SIGN_UP, "you need an invitation link")


@pytest.mark.parametrize("code", ["ACDEFHJKMNPRTWXY", "AC%00DE", "é"])
def test_a_wrong_code_lets_nobody_in(client, link, code):
    assert_kept_out(client, f"/join/{code}/", "no such invitation")


def test_a_guest_plays_and_keeps_their_games_on_joining(client, link):
    game = client.post("/api/games", {"mode": "classic"}, "application/json").json()
    assert sign_up(client, link.get_absolute_url().lower()).status_code == 302
    assert User.objects.get().player.games.get().id == game["id"]
    assert_kept_out(Client(), link.get_absolute_url(), "has been used up")


def test_whoever_has_opened_a_link_can_sign_up_from_any_prompt(client, link):
    client.get(link.get_absolute_url())
    answer = sign_up(client, f"{SIGN_UP}?next=/history/")
    assert (answer.url, answer.cookies["invitation"].value, used(link)) == ("/history/", "", 1)


def test_a_link_that_has_ended_does_not_replace_one_that_works(client, link):
    client.get(link.get_absolute_url())
    client.get(SignUpLink.objects.create(is_revoked=True).get_absolute_url())
    assert client.get(SIGN_UP).status_code == 200


def test_previews_failed_forms_and_members_spend_nothing(client, staff, link):
    path = link.get_absolute_url()
    assert Client().head(path).status_code == 200
    assert link.note not in Client().get(path).text
    assert sign_up(client, path, again="something else").status_code == 200
    assert sign_up(client, path, "STAFF").status_code == 200
    assert "You already have an account" in staff.get(path, follow=True).text
    assert used(link) == 0


def test_a_name_that_is_taken_at_the_last_moment_spends_nothing(client, staff, link, monkeypatch):
    monkeypatch.setattr(User.objects, "check_name_is_free", lambda name: None)
    assert "That name is taken" in sign_up(client, link.get_absolute_url(), "Staff").text
    assert used(link) == 0


def test_a_link_works_until_its_last_day_ends(client, time_machine):
    path = SignUpLink.objects.create(last_day=date(2030, 5, 1)).get_absolute_url()
    time_machine.move_to(datetime(2030, 5, 1, 23, 59, tzinfo=UTC), tick=False)
    assert client.get(path).status_code == 200
    time_machine.shift(60)
    assert_kept_out(client, path, "has expired")


def test_an_open_site_counts_no_link_and_minds_none(client, link, settings):
    settings.SIGN_UP_BY_INVITATION = False
    assert sign_up(client, link.get_absolute_url()).status_code == 302
    assert sign_up(Client(), "/join/nonsense/", "Zoë").status_code == 302
    assert used(link) == 0


def test_staff_make_a_link_and_revoke_it(client, staff):
    form = {"note": "<b>The club", "uses": 2, "last_day": ""}
    listing = staff.post(f"{ADMIN}add/", form, follow=True).text
    (address,) = re.findall(r'value="(http://testserver/join/\w+/)"', listing)
    assert "<b>The club" not in listing
    assert sign_up(Client(), address).status_code == 302
    assert "1 of 2" in staff.get(ADMIN).text

    link = SignUpLink.objects.get()
    revoking = {"action": "revoke", "_selected_action": link.pk}
    assert address not in staff.post(ADMIN, revoking, follow=True).text
    assert staff.post(f"{ADMIN}{link.pk}/change/", form | {"uses": 3}).status_code == 302
    assert_kept_out(client, address, "has been withdrawn")


@pytest.mark.parametrize("wrong", [{"uses": 0}, {"uses": 10**20}, {"last_day": "2020-01-01"}])
def test_staff_cannot_make_a_link_that_could_never_work(staff, wrong):
    answer = staff.post(f"{ADMIN}add/", {"note": "Ada", "uses": 1} | wrong)
    assert set(answer.context["adminform"].errors) == set(wrong)


def test_a_link_that_is_revoked_while_the_form_is_open_lets_nobody_in(client, link):
    client.get(link.get_absolute_url())
    sign_up_links.revoke(link)
    assert_kept_out(client, SIGN_UP, "has been withdrawn")


def test_the_log_does_not_give_a_link_away(link):
    assert without_secrets(f"GET {link.get_absolute_url()} 200") == "GET /join/***/ 200"
