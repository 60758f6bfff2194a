"""Finish, the celebration of a win, and what a loss and a daily leave the player with."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models.deals import Deal
from games.models.games import Game, Mode
from tests.browser.pages import PHONE, Table, assert_accessible, sign_in
from tests.browser.screens import misfits, show_on
from tests.browser.test_play_fit import SCREENS, SCROLLING
from tests.factories import an_hour_ago, make_account, make_finished, make_game, play
from tests.vectors import steps_of

#: From here on, every move of the known win on seed "2" places a card.
PLACING_FROM = 67
IN_SIGHT = """cards => cards.filter((card) => {
    const {x, y, width, height} = card.getBoundingClientRect();
    const corners = [[0.2, 0.1], [0.8, 0.9]].map(([a, b]) => [x + a * width, y + b * height]);
    const shows = corners.every((at) => document.elementFromPoint(...at) === card);
    return shows && Math.min(width, height) >= 16;
}).length"""


def test_finish_wins_unheld_and_the_rows_stay_in_sight_beside_the_bests(page, table, server):
    player, steps = make_account("Finisher"), steps_of("2")
    sign_in(page, server, player)
    make_finished(player, seed="1")
    game = make_game(player, started_at=an_hour_ago())
    table.open(play(game, steps[: PLACING_FROM - 1], ms_each=0).id)
    expect(table.button("Finish")).to_be_hidden()
    play(game, [steps[PLACING_FROM - 1]], ms_each=0)
    # Its own moves were just slow enough. With those of Finish, the pace would be too fast.
    Game.objects.filter(id=game.id).update(started_at=timezone.now() - timedelta(seconds=17))
    table.open(game.id)
    table.button("Finish").dblclick()

    expect(page.locator(".banner")).to_have_text("You won!")
    bests = ["Your shortest Addiction win yet", "Your fastest Addiction win yet"]
    expect(table.result.locator(".praise b")).to_have_text(bests)
    game.refresh_from_db()
    assert (game.status, game.moves, game.held) == ("won", len(steps), False)
    assert_accessible(page)
    for screen in SCREENS:
        show_on(page, screen)
        assert page.locator("[data-card]").evaluate_all(IN_SIGHT) == 48, screen
        assert misfits(page) + page.evaluate(SCROLLING) == [], screen

    table.button("Turn sound on").click()
    expect(page.locator("html")).to_have_attribute("data-sound", "true")
    table.button("Turn sound off").click()
    table.open(play(make_game(player), steps[:-1]).id).play(steps[-1:])
    page.keyboard.press("Shift")
    expect(table.result).to_contain_text("You won")
    expect(table.button("Turn sound on")).to_be_hidden()


def test_the_cards_dance_until_a_touch_and_a_double_tap_is_none(new_page, server):
    page = new_page(PHONE, touch=True, reduced_motion="no-preference")
    player, (*steps, last) = make_account("Dancer"), steps_of("2")
    sign_in(page, server, player)
    page.clock.install(time=0)
    with page.expect_response("**/celebration.css"):
        table = Table(page).open(play(make_game(player), steps).id)
    page.clock.pause_at(3600)
    table.card(last.card).dblclick()
    expect(page.locator(".banner")).to_be_visible()
    table.saved()
    page.clock.run_for(1000)
    expect(page.locator(".shower i").first).to_be_attached()
    expect(table.result).to_be_hidden()

    page.touchscreen.tap(180, 520)
    expect(table.result).to_be_focused()
    expect(page.locator(".banner, .shower")).to_have_count(0)
    assert page.locator(".board").evaluate("each => each.getAnimations({subtree: true})") == []
    assert Game.objects.filter(player=player).count() == 1


def test_a_lost_daily_leads_with_praise_teaches_and_is_shared(new_page, server):
    page = new_page(timezone_id="Asia/Kolkata", locale="en-GB")
    page.add_init_script("navigator.share = async ({text}) => { window.shared = text; }")
    player, today = make_account("Sharer"), timezone.now()
    sign_in(page, server, player)
    for steps in (None, 1, 2):
        make_finished(player, steps=steps, ended_at=today - timedelta(minutes=9 - (steps or 0)))
    opening = (today + timedelta(days=1)).replace(hour=1, minute=0)
    deal = Deal.objects.create(seed="11", day=today.date(), opens_at=opening)
    table = Table(page).open(make_finished(player, seed="11", mode=Mode.DAILY, deal=deal).id)

    expect(table.result.get_by_role("heading")).to_have_text("Your best in 3 games")
    expect(table.result).to_contain_text(re.compile(f"on {opening:%A} 0?6:30, once this daily"))
    lesson = table.result.get_by_role("link", name="Lesson").get_attribute("href")
    assert page.request.get(lesson).ok
    table.button("Share").click()
    assert "Stuck at 21/48" in page.evaluate("shared")
    for screen in SCREENS:
        show_on(page, screen)
        assert misfits(page) + page.evaluate(SCROLLING) == [], screen
