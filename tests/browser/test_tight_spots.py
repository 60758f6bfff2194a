"""Long words in windows that the tours do not try."""

from tests.browser.pages import TABLET, sign_in
from tests.browser.screens import Screen, misfits, show_on
from tests.factories import make_account, make_finished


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
    for date in page.locator(".games time").all():
        date.evaluate("date => { date.textContent = '28 Sept 2026, 10:08 am' }")
    assert page.locator(".data-scroll").evaluate("all => all.scrollWidth <= all.clientWidth")
    assert misfits(page) == []
