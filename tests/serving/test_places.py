"""The header's five places and their tabs lead to every part of the site, and say where one is."""

import re
from html import unescape

import pytest
from django.utils import timezone

from tests.factories import make_account, make_finished
from tests.leaderboards.results import make_daily

#: Every address that a header has ever led to, and some below them.
ADDRESSES = {
    "/": ("Play", None),
    "/daily/": ("Daily", None),
    "/daily/2020-02-29/": ("Daily", None),
    "/learn/": ("Learn", "Lessons"),
    "/learn/place/": ("Learn", None),
    "/puzzles/": ("Learn", "Puzzles"),
    "/puzzles/daily/": ("Learn", "Puzzles"),
    "/analysis/": ("Learn", "Analysis"),
    "/rules/": ("Learn", "Rules"),
    "/cup/": ("Compete", "Cup"),
    "/cup/archive/": ("Compete", "Cup"),
    "/races/": ("Compete", "Races"),
    "/challenges/": ("Compete", "Challenges"),
    "/groups/": ("Compete", "Groups"),
    "/leaderboard/": ("Compete", "Leaderboard"),
    "/leaderboard/ratings/": ("Compete", "Leaderboard"),
    "/history/": ("You", "History"),
    "/inbox/": ("You", "Inbox"),
    "/players/Zo%C3%AB/": ("You", "Profile"),
    "/account/": ("You", "Account"),
    "/accounts/logout/": ("You", "Account"),
    "/players/Bo/": (None, None),
    "/about/": (None, None),
}


@pytest.fixture(autouse=True)
def todays_daily(db):
    make_daily(timezone.localdate())


def links_in(page, row):
    """The address, the first words and the mark of each link."""
    nav = re.search(rf'<nav class="{row}".*?</nav>', page.text, re.DOTALL)
    found = re.findall(r'<a href="(.*?)"(.*?)>(?:<span>)?([^<]+)', nav[0] if nav else "")
    return [(unescape(url), words.strip(), "aria-current" in rest) for url, rest, words in found]


def marked_in(page, row):
    (words,) = [words for _, words, is_marked in links_in(page, row) if is_marked] or [None]
    return words


def test_every_address_opens_and_marks_its_place_and_its_tab(client, zoe):
    make_account("Bo")
    for address, marks in (
        ADDRESSES | {f"/games/{make_finished(zoe).id}/": ("Play", None)}
    ).items():
        page = client.get(address)
        assert page.status_code == 200, address
        assert (marked_in(page, "site-nav"), marked_in(page, "tabs")) == marks, address


def test_five_places_lead_to_every_tab_in_two_steps(client, zoe):
    places = links_in(client.get("/"), "site-nav")
    assert [words for _, words, _ in places] == ["Play", "Daily", "Learn", "Compete", "You"]
    tabs = [tab for url, _, _ in places for tab in links_in(client.get(url), "tabs")]
    assert {words for _, words, _ in tabs} == {tab for _, tab in ADDRESSES.values() if tab}
    for url, words, _ in tabs:
        assert marked_in(client.get(url), "tabs") == words


def test_a_guest_has_an_account_page_once_they_have_played_and_can_always_sign_in(client):
    def tabs():
        return [words for _, words, _ in links_in(client.get("/history/"), "tabs")]

    assert tabs() == ["History", "Inbox", "Sign in"]
    client.post("/api/games", {"mode": "classic"}, content_type="application/json")
    assert tabs() == ["History", "Inbox", "Account", "Sign in"]
    assert marked_in(client.get("/accounts/signup/"), "tabs") == "Sign in"
