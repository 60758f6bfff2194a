"""The widest name that an account can have pushes nothing off a phone's screen."""

from playwright.sync_api import expect

from games.services.races import requests
from tests.browser.pages import PHONE, overflow, sign_in
from tests.factories import make_account, make_finished
from tests.signing import PASSWORD
from tests.stock import stock_deals


def test_no_table_scrolls_sideways(new_page, server):
    player = make_account("W" * 24)
    make_finished(player)
    stock_deals()
    requests.join_quick(player=player)
    page = new_page(PHONE, touch=True)
    sign_in(page, server, player)
    for path in "/races/", "/leaderboard/", "/history/", player.get_absolute_url():
        page.goto(path)
        beyond = page.locator(".data-scroll").evaluate_all(
            "tables => tables.map(table => table.scrollWidth - table.clientWidth)"
        )
        assert (beyond, overflow(page)[0]) == ([0], 0), path


def test_the_greeting_fits(new_page):
    page = new_page(PHONE, touch=True)
    page.clock.install()
    page.goto("/accounts/signup/?next=/rules/")
    page.clock.pause_at("2100-01-01")
    page.get_by_label("Name").fill("M" * 24)
    for password in page.locator("[type=password]").all():
        password.fill(PASSWORD)
    page.get_by_label("Name").press("Enter")
    expect(page.locator(".toast")).to_be_in_viewport(ratio=0.99)
