"""Making and revoking tokens, and what one can do over HTTP."""

import json
import logging
import re
from datetime import date

import pytest
from django.contrib.auth.hashers import get_hasher
from django.core import mail
from django.db import connection
from django.test import Client
from django.utils import timezone

from addiction_site.backups import after_restore
from addiction_site.logs import Formatter
from games.bearer import session_key_of
from games.limits import NEW_GAMES
from games.models.games import Game
from games.models.players import Player, Session, User
from games.models.tokens import TOKENS_AN_ACCOUNT, Token
from games.protocol.exports import as_json
from games.services import tidying, tokens
from tests.accounts.browsing import ask_for_reset, become_guest, sign_in
from tests.factories import make_account, make_finished
from tests.signing import PASSWORD

pytestmark = pytest.mark.django_db

SECRET = re.compile(r"addiction_\w{40}")
NEW_PASSWORD = {"password1": "a gap after the king", "password2": "a gap after the king"}


def make(client, name="My bot"):
    return client.post("/account/tokens/", {"name": name}).text


def program(secret, scheme="Bearer "):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"{scheme}{secret}"})


def deal(client):
    return client.post("/api/games", {"mode": "classic"}, "application/json")


def works(secret):
    return {200: True, 401: False}[program(secret).get("/api/history").status_code]


@pytest.fixture
def secret(client, zoe):
    return SECRET.search(make(client))[0]


def test_a_token_plays_for_its_account_with_no_cookie_and_no_csrf_token(zoe, secret):
    answer = deal(program(secret))
    assert (answer.status_code, answer.json()["player"], answer.cookies) == (201, "Zoë", {})
    assert Game.objects.get().player == zoe
    assert Session.objects.count() == 2  # The browser's and the token's.


def test_it_reaches_what_belongs_to_the_account(zoe, secret):
    program(secret).post("/api/settings", {"theme": "dark"}, "application/json")
    assert User.objects.get().settings == {"theme": "dark"}


def test_cookies_beside_it_are_neither_read_nor_changed(client, secret):
    other = program(secret)
    other.force_login(make_account("Max").user)
    other.cookies["csrftoken"] = "broken"
    answer = deal(other)
    assert (answer.json()["player"], answer.cookies) == ("Zoë", {})


def test_it_is_shown_once_and_stored_nowhere(client, secret):
    page = client.get("/account/tokens/")
    assert "My bot" in page.text
    assert "no-store" in page["Cache-Control"]
    stored = [page.text, str(client.cookies), str(dict(client.session))]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            stored.append(str(cursor.fetchall()))
    assert secret[-20:] not in " ".join(stored)


def test_what_is_stored_is_neither_a_token_nor_a_cookie(zoe, secret):
    make_finished(zoe)
    key, browser = Token.objects.get().session_id, Client()
    browser.cookies["sessionid"] = key
    assert browser.get("/api/history").json()["rows"] == []
    assert not works(key)
    assert works(secret)


def test_a_form_that_is_sent_again_makes_no_second_token(client, secret):
    again = make(client, " my  BOT ")
    assert "You have a token of that name" in again
    assert not SECRET.search(again)
    assert Token.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "why"),
    [(" ", "Give the token a name"), ("x" * 41, "40 characters at most"), ("a\0", "Null")],
)
def test_a_bad_name_is_explained(client, zoe, name, why):
    assert why in make(client, name)
    assert not Token.objects.exists()


def test_a_name_stays_text(client, zoe):
    assert "<bdi>&lt;b&gt;</bdi>" in make(client, "<b>")


def test_the_number_of_tokens_has_a_limit(client, zoe):
    pages = [make(client, f"Bot {n}") for n in range(TOKENS_AN_ACCOUNT + 1)]
    assert "You have 10 tokens, which is the most" in pages[-1]
    assert Token.objects.count() == TOKENS_AN_ACCOUNT


def test_a_guest_is_asked_to_sign_in(client):
    become_guest(client)
    assert client.post("/account/tokens/", {"name": "Bot"}).url.startswith("/accounts/login/")


def test_only_its_owner_revokes_it_and_only_by_a_post(client, zoe, secret):
    address = f"/account/tokens/{Token.objects.get().pk}/revoke/"
    kept, other = tokens.make(player=zoe, name="Another"), Client()
    other.force_login(make_account("Max").user)
    other.post(address)
    client.get(address)
    assert works(secret)
    assert [client.post(address).status_code for _ in range(2)] == [302, 302]
    assert (works(secret), works(kept)) == (False, True)


def test_its_use_is_noted_by_the_day(client, secret):
    assert "Never used" in client.get("/account/tokens/").text
    Player.objects.update(seen_on=date(2020, 1, 1))
    works(secret)
    assert Token.objects.get().used_on == Player.objects.get().seen_on == timezone.localdate()


@pytest.mark.parametrize(
    "header", ["Bearer", "Bearer wrong", "Bearer {}x", "Bearer é\0", "Token {}", "{}"]
)
def test_a_bad_token_is_a_401_and_makes_no_guest(client, secret, header):
    client.defaults["HTTP_AUTHORIZATION"] = header.format(secret)  # Though it is signed in.
    answer = deal(client)
    assert (answer.status_code, answer.json()["reason"]) == (401, "bad_token")
    assert answer["WWW-Authenticate"].startswith("Bearer")
    assert secret not in answer.text
    assert (Player.objects.count(), Game.objects.count()) == (1, 0)


def test_the_scheme_is_read_as_people_type_it(secret):
    assert deal(program(secret, "bearer   ")).status_code == 201


def test_a_proxys_password_is_no_token_and_lifts_no_check(client, zoe):
    assert client.get("/account/", headers={"Authorization": "Basic YTpi"}).status_code == 200
    assert deal(program("YTpi", "Basic ")).json()["reason"] == "csrf"


def test_a_token_in_an_address_does_nothing_and_is_not_logged(zoe, secret):
    make_finished(zoe)
    address = f"/api/history?access_token={secret}"
    assert Client().get(address).json()["rows"] == []
    logged = Formatter().format(logging.makeLogRecord({"msg": address}))
    assert logged == "/api/history?access_token=***"


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/admin/", "/account/", "/account/games.json", "/account/tokens/"),
        *("/account/bot/", "/account/delete/", "/accounts/password/change/", "/accounts/email/"),
    ],
)
def test_it_reaches_no_page_even_for_staff(secret, path):
    User.objects.update(is_staff=True, is_superuser=True)
    for answer in program(secret).get(path), program(secret).post(path, {"password": PASSWORD}):
        assert (answer.status_code, answer.cookies) == (403, {})
        assert "A token is for" in answer.json()["message"]


def test_all_of_an_accounts_tokens_share_its_rate_limits(zoe, secret):
    for _ in range(59):
        NEW_GAMES.spend(zoe.pk)
    assert deal(program(secret)).status_code == 201
    assert deal(program(tokens.make(player=zoe, name="Another"))).status_code == 429


def test_signing_out_and_tidying_leave_it(client, secret):
    client.post("/accounts/logout/")
    tidying.clear_dead_sessions()
    assert works(secret)


def test_so_does_a_sign_in_that_strengthens_the_passwords_hash(secret):
    weak = get_hasher().encode(PASSWORD, "shortsalt")
    User.objects.update(password=weak)
    sign_in(Client(), "Zoë")
    assert User.objects.get().password != weak
    assert works(secret)


def test_changing_the_password_revokes_it_as_the_page_says(client, secret):
    assert "revokes your tokens" in client.get("/accounts/password/change/").text
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert not works(secret)
    assert "revokes your tokens" not in client.get("/accounts/password/change/").text


def test_so_does_resetting_it(zoe, secret):
    zoe.user.emailaddress_set.create(email="zoe@example.com", verified=True, primary=True)
    ask_for_reset("zoe@example.com")
    browser = Client()
    form = browser.get(re.search(r"/accounts/password/reset/key/\S+", mail.outbox[-1].body)[0]).url
    assert "revokes your tokens" in browser.get(form).text
    browser.post(form, NEW_PASSWORD)
    assert not works(secret)


@pytest.mark.parametrize(
    "change", [lambda user: user.set_password("another"), User.set_unusable_password]
)
def test_so_does_saving_nothing_but_a_new_password(zoe, secret, change):
    change(zoe.user)
    zoe.user.save(update_fields=["password"])
    assert not works(secret)


def test_an_account_that_is_switched_off_and_on_has_lost_it(zoe, secret):
    for zoe.user.is_active in False, True:
        zoe.user.save()
        assert not works(secret)


def test_deleting_the_account_leaves_nothing_of_it(client, secret):
    client.post("/account/delete/", {"password": PASSWORD})
    assert not works(secret)
    assert not Token.objects.exists()


def test_a_restore_revokes_tokens_and_signs_nobody_out(client, secret):
    after_restore()
    assert not works(secret)
    assert client.get("/account/tokens/").status_code == 200


def test_an_export_lists_it_without_its_secret_or_its_hash(zoe, secret):
    export = b"".join(as_json(zoe, timezone.now())).decode()
    assert [token["name"] for token in json.loads(export)["tokens"]] == ["My bot"]
    assert secret not in export
    assert session_key_of(secret) not in export
