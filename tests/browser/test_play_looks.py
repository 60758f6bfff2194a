"""The table fits, and can be read by everyone."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.cards import CARDS, RANKS
from games.engine.seeds import deal
from tests.browser.pages import DESKTOP, PHONE, PHONE_ON_SIDE, TABLET, Table, overflow, sign_in
from tests.browser.screens import Screen, show_on
from tests.factories import make_account, make_game, play
from tests.servers import wait_for
from tests.vectors import steps_of

#: The grey, from 0 to 255, of what lies under the ink of the face that a card shows.
GREY = """card => {
    const face = card.querySelector(".traditional");
    const paints = [...(face.checkVisibility() ? [face] : []), card]
        .map(each => getComputedStyle(each).backgroundColor.match(/[\\d.]+/g));
    const [r, g, b] = paints.find(paint => paint.length === 3);
    return 0.3 * r + 0.59 * g + 0.11 * b;
}"""


def change_setting(table, label):
    table.page.get_by_label("Settings", exact=True).first.click()
    table.page.get_by_label(label).click()
    table.page.keyboard.press("Escape")


def test_an_upright_phone_turns_the_board_unless_told_to_keep_the_rows(new_page):
    page = new_page(PHONE, touch=True)
    table = Table(page).deal("2")
    (x, y), (next_x, next_y) = table.centres()[:2]
    assert (next_x, next_y > y) == (x, True)
    sides = page.locator("[data-card]").evaluate_all(
        "cards => cards.flatMap(card => [card.offsetWidth, card.offsetHeight])"
    )
    assert min(sides) >= 36

    for _ in ("turned", "in rows"):
        card, ten = (
            table.card("TD").locator(part).bounding_box() for part in (":scope", ".rank path")
        )
        assert card["x"] <= ten["x"] <= ten["x"] + ten["width"] <= card["x"] + card["width"]
        assert ten["height"] >= 12
        if table.centres()[1][0] == x:
            change_setting(table, "Keep the rows")
    page.reload()
    (x, y), (next_x, next_y) = table.ready().centres()[:2]
    assert (next_x > x, next_y) == (True, y)
    assert overflow(page) == (0, 0)


def test_large_cards_are_traditional_and_an_upright_tablet_uses_its_height(page, table):
    table.deal("2")
    for rank, count in zip("23456789T", range(2, 11), strict=True):
        assert table.card(f"{rank}C").locator(".pips").inner_html().count("M") == count

    def faces():
        shown = (
            page.locator(f"[data-card] > {face}:visible") for face in (".traditional", ".rank")
        )
        return tuple(each.count() for each in shown)

    for size, expected in (PHONE, (0, 48)), (PHONE_ON_SIDE, (0, 48)), (DESKTOP, (48, 0)):
        show_on(page, Screen(*size))
        assert faces() == expected, size
    for width, height in TABLET, (820, 1180):
        show_on(page, Screen(width, height))
        assert (faces(), overflow(page)) == ((48, 0), (0, 0))
        assert page.locator(".board").bounding_box()["height"] > 0.55 * height
    change_setting(table, "Clear")
    assert faces() == (0, 48)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_aids_need_no_colour(new_page, scheme):
    page = new_page(color_scheme=scheme)
    table = Table(page).deal("2").play(steps_of("2")[:20])

    loose = page.locator('[data-card][data-suit="S"]:not(.placed, .movable)').first
    for deck in "Traditional", "Clear":
        change_setting(table, deck)
        for placed in ('.placed[data-suit="S"]', '.placed[data-suit="D"]'):
            assert loose.evaluate(GREY) - page.locator(placed).first.evaluate(GREY) > 50
        expect(loose).to_have_css("color", "rgb(22, 24, 29)")
    expect(page.locator(".movable:not(.placed)").first).not_to_have_css("transform", "none")
    expect(page.locator('[data-gap="live"] .wanted').first).to_have_css("border-style", "dashed")
    expect(page.locator('[data-gap="dead"]').first).to_have_css(
        "background-image", re.compile("gradient")
    )


def test_the_longest_kind_of_idea_fits_every_screen(page, table, tour):
    table.deal("i").button("Hint").click()
    expect(table.message).to_contain_text("Prepare to")
    page.keyboard.press("h")
    expect(page.locator(".arrow")).to_have_count(8)
    tour.look("idea")


def test_forced_colours_leave_the_board_and_what_is_chosen_in_sight(new_page):
    page = new_page()
    table = Table(page).deal("2")
    table.button("Hint").click()
    expect(page.locator(".arrow")).to_be_visible()
    paints = """parts => parts.map(part => getComputedStyle(part))
        .map(({background, boxShadow, color}) => [background, boxShadow, color])"""
    board = page.locator(".cell, .card, .traditional, .arrow")
    usual = board.evaluate_all(paints)
    page.emulate_media(forced_colors="active")
    assert board.evaluate_all(paints) == usual
    expect(page.locator(".board-grid")).to_have_css("background-color", "rgb(27, 106, 68)")

    page.goto("/leaderboard/")
    for choices in ".site-nav", ".tabs", ".periods":
        expect(page.locator(f"{choices} [aria-current]")).to_have_css("outline-style", "double")
    page.get_by_label("Settings", exact=True).first.click()
    expect(page.locator("#settings label", has_text="Automatic")).not_to_have_css(
        "outline-style", "none"
    )
    expect(page.locator("#settings label", has_text="Light")).to_have_css("outline-style", "none")


def test_suits_in_text_come_from_the_sites_own_font(page, table):
    expect(table.deal("2").message).to_contain_text("3♦")
    page.evaluate("document.fonts.ready")
    devtools = page.context.new_cdp_session(page)
    devtools.send("DOM.enable")
    devtools.send("CSS.enable")
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    line = devtools.send("DOM.querySelector", {"nodeId": root, "selector": ".message"})
    fonts = devtools.send("CSS.getPlatformFontsForNode", line)["fonts"]
    assert [font["glyphCount"] for font in fonts if font["isCustomFont"]] == [2]


def test_pointing_shows_the_way_and_the_settings_change_the_deck(page, table):
    table.deal("2").card("8S").hover()
    expect(page.locator(".target")).to_have_attribute("data-slot", "46")
    expect(page.locator(".before > .card")).to_have_attribute("data-card", "7S")
    expect(page.locator(".after > .card")).to_have_attribute("data-card", "9S")

    def inks():
        colour = "card => getComputedStyle(card).color"
        return {table.card(f"9{suit}").evaluate(colour) for suit in "CDHS"}

    assert len(inks()) == 2
    change_setting(table, "Four-colour deck")
    assert len(inks()) == 4
    change_setting(table, "Show aids")
    expect(table.slot(46).locator(".wanted")).to_be_hidden()
    for label in "Dark", "Wine", "Tartan", "Show the clock":
        change_setting(table, label)
    page.goto("/")
    expect(table.counter("time")).to_be_hidden()
    expect(page.locator(".table-page")).to_have_css("background-color", "rgb(69, 26, 36)")
    expect(page.locator(".cell").first).to_have_css("background-image", re.compile("tartan"))
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


#: Notes the name of each card that is animated for any time at all, and counts the tones.
WATCH_EFFECTS = """
    window.effects = {cards: [], tones: 0};
    const {animate} = Element.prototype, {start} = OscillatorNode.prototype;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        const name = this.dataset.card ?? "ace";
        queueMicrotask(() => animation.playState === "running" && effects.cards.push(name));
        return animation;
    };
    OscillatorNode.prototype.start = function (at) { effects.tones++; start.call(this, at); };
"""


def test_aces_leave_only_loose_cards_are_gathered_and_sounds_are_optional(new_page):
    page = new_page(reduced_motion="no-preference")
    page.add_init_script(WATCH_EFFECTS)
    table = Table(page).deal("2")
    assert set(page.evaluate("effects.cards")) == {"ace", *deal("2")} - {None}
    expect(page.locator(".ace")).to_have_count(0)

    table.play(steps_of("2")[:1])
    expect(table.counter("moves")).to_have_text("1")
    page.evaluate("effects.cards = []")
    table.play(["reshuffle"])
    assert set(page.evaluate("effects.cards")) == {"ace", *deal("2")} - {None, "2D"}

    assert page.evaluate("effects.tones") == 0
    change_setting(table, "Play sounds")
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("new Promise(requestAnimationFrame).then(() => { effects.cards = []; })")
    table.play(["reshuffle"])
    expect(page.locator(".ace")).to_have_count(0)
    assert page.evaluate("effects.cards") == []
    wait_for(lambda: page.evaluate("effects.tones"))


def test_a_finished_row_and_a_win_get_a_flourish(new_page, server):
    page, player = new_page(reduced_motion="no-preference"), make_account("Winner")
    sign_in(page, server, player)
    page.add_init_script(WATCH_EFFECTS)
    *opening, finishes_a_row, wins = steps_of("2")
    table = Table(page).open(play(make_game(player), opening).id)
    table.play([finishes_a_row])
    expect(table.counter("score")).to_have_text("47")
    assert set(page.evaluate("effects.cards.splice(0)")) == {f"{rank}S" for rank in RANKS}
    table.play([wins])
    expect(table.counter("score")).to_have_text("48")
    assert set(page.evaluate("effects.cards")) == set(CARDS)


def test_the_404_page_says_what_to_do_next(page, console_errors):
    assert page.goto("/games/nosuchgame12/").status == 404
    console_errors.clear()
    page.get_by_role("link", name="Play a game").click()
    page.wait_for_url("/")  # Until its stylesheets have come, the page has two Deal buttons.
    expect(Table(page).button("Deal")).to_be_visible()
