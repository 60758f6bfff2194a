"""At every stage the table fits its window, however small that is and however large the font."""

from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.models.games import Game, Mode
from tests.browser.pages import press, sign_in
from tests.browser.screens import (
    AWKWARD,
    LARGE_FONT_PHONE,
    USUAL,
    ZOOMED_LAPTOP,
    Screen,
    misfits,
    show_on,
)
from tests.factories import make_account, make_finished, make_game, play
from tests.races.rooms import guests, running_race
from tests.vectors import steps_of

LAPTOP = Screen(1366, 650)
SCREENS = [
    *USUAL,
    *AWKWARD,
    *(screen._replace(font=24) for screen in (LAPTOP, USUAL[1], ZOOMED_LAPTOP)),
]
SCROLLING = """[...document.querySelectorAll("html, .overlay")]
    .filter(each => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)
    .map(each => `${each.className || "The page"} scrolls`)"""


def assert_fits(page):
    faults = []
    for screen in SCREENS:
        show_on(page, screen)
        faults += [f"{screen}: {fault}" for fault in misfits(page) + page.evaluate(SCROLLING)]
    assert not faults, "\n".join(faults)


def test_a_game_from_the_welcome_to_the_replay(page, table):
    page.goto("/")
    assert_fits(page)
    table.deal("2")
    assert_fits(page)
    table.play(steps_of("2")[:30]).saved()
    Game.objects.filter(pk=table.id).update(started_at=F("started_at") - timedelta(hours=2))
    with page.expect_request_finished(lambda request: request.url.endswith("/result.css")):
        page.reload()
    table.ready()
    page.context.set_offline(True)
    table.play(["undo"])
    expect(table.counter("link")).to_have_text("Offline")
    assert_fits(page)
    page.context.set_offline(False)
    table.saved().give_up()
    expect(table.result).to_contain_text("No earlier game")
    assert_fits(page)
    press(page, "Close")
    expect(page.get_by_role("slider")).to_be_visible()
    assert_fits(page)


def test_mini_and_a_stuck_game(page, table, server):
    player = make_account("Zoë")
    sign_in(page, server, player)
    table.open(make_game(player, mode=Mode.PRACTICE, variant="mini").id)
    assert_fits(page)
    table.open(make_finished(player, seed="11").id)
    expect(table.result).to_contain_text("You are")
    assert_fits(page)
    challenge = table.result.get_by_role("link", name="Challenge a friend")
    expect(challenge).to_have_attribute("href", "/challenges/?variant=addiction")


def test_a_race_of_eight_and_a_ghost(page, table, server):
    player = make_account("W" * 24)
    sign_in(page, server, player)
    page.goto(running_race([player, *guests(7)], minutes=15).get_absolute_url())
    table.ready()
    assert_fits(page)
    ghost = make_finished(player)
    page.goto(f"/ghosts/{ghost.id}/")
    assert_fits(page)
    run = play(make_game(player, deal=ghost.deal, mode=Mode.PRACTICE), ["give_up"])
    page.goto(f"/ghosts/{ghost.id}/{run.id}/")
    expect(page.get_by_role("heading", name="The ghost wins")).to_be_visible()
    assert_fits(page)


def test_a_larger_font_enlarges_the_words_and_leaves_the_cards_their_size(page, table):
    table.deal("2").play(steps_of("2")[:1]).saved()
    page.reload()
    table.ready()

    def measure(screen):
        show_on(page, screen)
        card = page.locator(".cell").first.bounding_box()
        words = table.button("Undo").evaluate("each => parseFloat(getComputedStyle(each).fontSize)")
        return card["width"], card["height"], words

    for screen in *USUAL, LAPTOP, ZOOMED_LAPTOP, LARGE_FONT_PHONE:
        (*card, words), (*then_card, then_words) = (
            measure(screen._replace(font=font)) for font in (16, 24)
        )
        assert (then_card, then_words > words) == (card, True), screen
