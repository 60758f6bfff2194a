"""A host's own name for the site, and how to reach them."""

import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string
from django.utils.html import escape

from addiction_site.settings import environment
from games.views import worker
from tests.command_line import succeed
from tests.factories import make_account
from tests.servers import environment_for

NAME = 'Zoë’s "Cards" & <Tea>, Ltd'


@pytest.fixture
def named(settings):
    settings.SITE_NAME, settings.CONTACT = NAME, "mailto:zoe@club.example"


@pytest.mark.parametrize(
    "path", ["/", "/about/", "/leaderboard/", "/cup/", "/offline/", "/no-such-page/"]
)
def test_a_page_goes_by_the_name(client, db, named, path):
    text = client.get(path).text
    assert "<Tea>" not in text
    for place in "<title>.*</title>", 'og:title".*', 'og:site_name".*', 'class="brand".*':
        found = re.search(place, text)[0]
        assert escape(NAME) in found
        assert "Addiction" not in found


def test_an_error_page_has_the_name_and_the_contact_without_a_request(named):
    text = render_to_string("500.html")
    assert f"· {escape(NAME)}</title>" in text
    assert '<a href="mailto:zoe@club.example">zoe@club.example</a>' in text


def test_no_contact_is_promised_where_there_is_none(client):
    assert "You can reach" not in client.get("/about/").text


def test_a_home_screen_gets_the_name_and_icons_that_exist(client, named):
    manifest = client.get("/static/manifest.json").json()
    assert manifest["name"] == manifest["short_name"] == NAME
    assert {client.head(f"/static/{icon['src']}").status_code for icon in manifest["icons"]} == {
        200
    }


def test_an_email_has_the_name_as_it_is_written(client, db, named, mailoutbox):
    user = make_account("Zoë").user
    user.email = "zoe@example.org"
    user.save()
    client.post("/accounts/password/reset/", {"email": user.email})
    assert NAME in mailoutbox[0].subject
    assert NAME in mailoutbox[0].body


def test_the_sender_and_the_admin_have_it_from_the_environment(tmp_path):
    code = """
from django.contrib import admin
from django.core.mail import EmailMessage
from email import message_from_bytes, policy
sent = message_from_bytes(EmailMessage().message().as_bytes(), policy=policy.default)
print(*[each.display_name for each in sent["From"].addresses], admin.site.site_header, sep="|")
"""
    site = environment_for(tmp_path, ADDICTION_SITE_NAME=f" {NAME} ")
    assert succeed(site, "shell", "-v0", "-c", code) == f"{NAME}|{NAME}\n"


def test_a_new_name_replaces_the_offline_copy(settings):
    before = worker._release.__wrapped__()
    settings.SITE_NAME = NAME
    assert worker._release.__wrapped__() != before


@pytest.mark.parametrize("value", ["Two\nlines", "Caf\udce9", "\u200b", "x" * 41])
def test_a_name_that_no_heading_could_hold_is_refused(monkeypatch, value):
    monkeypatch.setenv("NAME", value)
    with pytest.raises(ImproperlyConfigured, match=r"^NAME "):
        environment.line("NAME", "", longest=40)


@pytest.mark.parametrize(
    ("value", "link"),
    [
        (" zoe+cards@club.example ", "mailto:zoe+cards@club.example"),
        ("Mailto:zoe@club.example", "mailto:zoe@club.example"),
        ("who?me@club.example", "mailto:who%3Fme@club.example"),
        ("https://club.example/contact?to=cards", "https://club.example/contact?to=cards"),
        ("", ""),
    ],
)
def test_a_contact_becomes_a_link(monkeypatch, value, link):
    monkeypatch.setenv("CONTACT", value)
    assert environment.contact("CONTACT") == link


@pytest.mark.parametrize("value", ["Zoë", "club.example", "javascript://club.example/", "a@b, c@d"])
def test_a_contact_that_reaches_nobody_is_refused(monkeypatch, value):
    monkeypatch.setenv("CONTACT", value)
    with pytest.raises(ImproperlyConfigured, match=r"^CONTACT .* an e-mail address"):
        environment.contact("CONTACT")
