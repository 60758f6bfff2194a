"""The front page fits all that it has for a player, and stays true while it is open."""

import re

from playwright.sync_api import expect

from games.models.games import Mode
from games.services.challenges.making import challenge
from games.services.daily import start_daily
from tests.browser.pages import sign_in
from tests.browser.test_play_fit import assert_fits
from tests.factories import make_account, make_finished, make_game, play
from tests.races.rooms import guests, running_race
from tests.stock import stock_deals


def test_a_full_day_fits_in_the_players_own_time_and_is_kept_up(new_page, server):
    stock_deals()
    zoe, page = make_account("Zoë"), new_page(timezone_id="Asia/Kolkata", locale="en-US")
    play(start_daily(player=zoe)[0], ["reshuffle", "give_up"])
    make_finished(zoe, steps=30)
    practice, classic = make_game(zoe, mode=Mode.PRACTICE), make_game(zoe)
    running_race([zoe, *guests(1)], minutes=15)
    challenge(maker=make_account("W" * 24), opponent=zoe)
    sign_in(page, server, zoe)
    page.clock.install()
    page.goto("/")
    rows, next_daily = page.locator("#today li"), page.locator("#today time")
    expect(rows).to_have_count(6)
    expect(next_daily).to_have_text(re.compile(r"5:30\sam"))
    assert_fits(page)

    play(classic, ["give_up"])
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(rows.last).to_contain_text("A review for you")
    play(practice, ["give_up"])
    page.clock.fast_forward("24:00:00")
    expect(rows).to_have_count(5)
    expect(next_daily).to_have_text(re.compile(r"5:30\sam"))
