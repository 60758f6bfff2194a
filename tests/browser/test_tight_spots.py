"""Long words and crowds, in windows that the tours do not try."""

from datetime import date

import pytest
from playwright.sync_api import expect

from games.models.races import Strength
from games.services.contests.closing import close
from games.services.races import requests
from tests.browser.pages import PHONE, PHONE_ON_SIDE, TABLET, sign_in
from tests.browser.screens import Screen, misfits, show_on
from tests.cup.weeks import make_cup, make_try
from tests.factories import make_account, make_finished
from tests.races.rooms import finish, go_on, lobby_of, running_race
from tests.stock import stock_deals

#: The letters of each name that are in sight.
LEGIBLE = """where => [...document.querySelectorAll(where + " .racer")].map(name => {
    name.scrollIntoView({block: "center"});
    const texts = document.createTreeWalker(name, NodeFilter.SHOW_TEXT), letter = new Range();
    let seen = "";
    for (let text; text = texts.nextNode();) for (let n = 0; n < text.length; n++) {
        letter.setStart(text, n);
        letter.setEnd(text, n + 1);
        const {right, y, width, height} = letter.getBoundingClientRect();
        const there = width && document.elementFromPoint(right - 1, y + height / 2);
        if (there === text.parentElement) seen += text.data[n];
    }
    return seen.replaceAll(" ", "");
})"""


def test_a_long_name_keeps_clear_of_the_clock_on_a_short_phone(page, table):
    table.deal("a very long name for a deal")
    for screen in Screen(360, 560), Screen(360, 560, font=24), Screen(320, 520), Screen(360, 620):
        show_on(page, screen)
        assert misfits(page) == [], screen


def test_history_has_room_for_its_dates_on_a_tablet(page, server):
    sign_in(page, server, zoe := make_account("Zoë"))
    for steps in 5, 30:
        make_finished(zoe, steps=steps)
    page.goto("/history/")
    show_on(page, Screen(*TABLET))
    assert page.locator(".chart-dates time").count() >= 6
    for cell in page.locator(".games time").all():
        cell.evaluate("cell => { cell.textContent = '28 Sept 2026, 10:08 am' }")
    assert page.locator(".data-scroll").evaluate("all => all.scrollWidth <= all.clientWidth")
    assert misfits(page) == []


@pytest.mark.parametrize("count", [3, 7])
def test_bots_of_one_strength_can_be_told_apart_on_a_phone(page, server, table, count):
    stock_deals()
    sign_in(page, server, host := make_account(f"Host of {count}"))
    race = lobby_of([host], minutes=2)
    for _ in range(count):
        requests.add_bot(code=race.code, host=host, strength=Strength.NOVICE)
    requests.start(code=race.code, host=host)
    page.goto(go_on(race, 10).get_absolute_url())
    table.ready()

    def assert_distinct(where):
        for size in PHONE, PHONE_ON_SIDE:
            show_on(page, Screen(*size))
            assert misfits(page) == [], size
            names = page.evaluate(LEGIBLE, where)
            assert len({name for name in names if name.startswith("Nov")}) == count, names

    assert_distinct(".table")
    table.concede()
    expect(page.locator(".boards figure")).to_have_count(count + 1)
    assert_distinct("table")
    assert_distinct(".boards")


def test_five_who_tie_all_fit_on_a_podium(page, server):
    players = [make_account(f"Neck and neck, number {n}") for n in range(5)]
    race, cup = finish(running_race(players)), make_cup(date(2024, 1, 1))
    for player in players:
        make_try(player, cup, 1)
    close(cup)
    sign_in(page, server, players[0])
    for path, podium in (race.get_absolute_url(), ".podium"), (f"/cup/{cup.code}/", ".winners"):
        page.goto(path)
        show_on(page, Screen(*PHONE))
        expect(page.locator(f"{podium} bdi")).to_have_count(5)
        assert misfits(page) == []
