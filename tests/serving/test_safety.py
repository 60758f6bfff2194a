import re
from pathlib import Path

import pytest
from django.db import OperationalError

from games.views import play
from tests.factories import make_game

pytestmark = pytest.mark.django_db

TEMPLATES = sorted((Path(__file__).parents[2] / "templates").rglob("*.html"))


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/", "/nowhere", "/api/history"])
def test_every_answer_has_a_strict_content_security_policy(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|script-src|\*|https?:", policy)


def test_no_template_has_an_inline_script_or_style():
    inline = re.compile(
        r"<script(?![^>]*\b(src=|type=.application/))|<style|\s(style|on[a-z]+)=[\"']"
    )
    assert TEMPLATES
    assert [path.name for path in TEMPLATES if inline.search(path.read_text())] == []


def test_over_plain_http_cookies_work_and_scripts_cannot_read_the_session(client):
    response = client.post("/api/games", {"mode": "classic"}, "application/json")
    cookie = response.cookies["sessionid"]
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")


def test_without_a_proxy_a_forwarded_scheme_is_ignored(client):
    response = client.get("/", headers={"X-Forwarded-Proto": "https"})
    assert not response.wsgi_request.is_secure()


@pytest.mark.parametrize(
    ("error", "status", "heading"),
    [(OperationalError, 503, "Back in a moment"), (ZeroDivisionError, 500, "We dropped the cards")],
)
def test_a_failure_gets_a_designed_page_or_json(client, monkeypatch, error, status, heading):
    def fail(game_id):
        raise error("inner workings")

    game = make_game()
    monkeypatch.setattr(play, "get_game", fail)
    client.raise_request_exception = False

    page, route = client.get(f"/games/{game.id}/"), client.get(f"/api/games/{game.id}")

    assert page.status_code == route.status_code == status
    assert heading in page.text
    assert set(route.json()) == {"reason", "message"}
    assert "inner workings" not in page.text + route.text


def test_an_error_page_repeats_a_refusal_but_not_djangos_own_words(client):
    assert "There is no such game." in client.get("/games/nosuchgame/").text
    assert "There is no page at this address." in client.get("/nowhere").text
