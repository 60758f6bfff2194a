"""The main ways through the site, in Firefox and in WebKit, which is Safari's engine."""

import pytest
from selenium.webdriver import Keys

from games.engine import play as rules
from games.engine.board import Move, parse_board, score
from games.models.games import Game
from games.models.races import Race
from tests.stock import stock_deals, winning_moves
from tests.webdriver.programs import firefox, webkit
from tests.webdriver.window import Window

pytestmark = pytest.mark.webdriver

#: A toast goes away by itself, so each is noted as it comes.
NOTE_TOASTS = """
    const toasts = document.querySelector(".toasts");
    new MutationObserver(() => window.toasted ||= toasts.textContent.trim())
        .observe(toasts, {childList: true});
"""
#: The figure that the king of hearts shows, and whether its Clear face shows too.
FACES = """
    const [face, rank] = [".traditional", ".rank"]
        .map(part => document.querySelector(`[data-card="KH"] ${part}`));
    const figure = face.offsetWidth && getComputedStyle(face, "::after").backgroundImage;
    return [figure.match(/\\/art\\/[^"]+/)[0], getComputedStyle(rank).display !== "none"];
"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp(request.param.__name__)) as driver:
        yield driver


@pytest.fixture
def window(driver, server):
    yield Window(driver, server.url)
    driver.get("about:blank")


def board_after(steps):
    return list(rules.replay("2", steps))[-1].board


def test_a_game_is_dealt_played_and_kept_through_a_crash_of_the_server(window, server):
    clicked, dragged, offline = Move("8S", 46), Move("2H", 13), Move("JC", 4)
    window.go("/?seed=2")
    window.press("Deal")
    window.expect_saved()
    window.expect_board(board_after([]))
    assert window.misfits() == []
    assert window.driver.execute_script(FACES) == ["/art/courts/KH.svg", False]

    window.find('[data-card="8S"]').click()
    window.drag(*dragged)
    window.expect_board(board_after([clicked, dragged]))
    window.expect_saved()

    server.kill()
    try:
        window.expect('.table[data-link="offline"]')
        window.find('[data-card="JC"]').click()
        window.expect_board(board_after([clicked, dragged, offline]))
    finally:
        server.start()
    window.expect_saved()

    window.press("Reshuffle")
    window.find(".question [value=yes]").click()
    board = board_after([clicked, dragged, offline, "reshuffle"])
    window.expect_board(board)
    game = Game.objects.get(pk=window.driver.current_url.split("/")[-2])
    assert (game.moves, parse_board(game.board)) == (3, board)


def test_a_link_is_copied_at_the_first_press_and_a_race_is_won(window, visitor):
    stock_deals()
    window.go("/races/")
    window.press("Create a race")
    window.expect(".seats li")
    link = window.driver.current_url
    window.driver.execute_script(NOTE_TOASTS)
    window.press("Copy link")
    assert window.until("return window.toasted") == "Link copied."

    window.go("/races/")
    field = window.find("#code")
    field.send_keys(Keys.CONTROL, "v")
    assert window.until("return arguments[0].value", field) == link
    window.press("Join")

    code = link.split("/")[-2]
    window.expect(".seats li")
    visitor.post(f"/api/races/{code}/join").raise_for_status()
    window.expect(".seats li:nth-child(2)")
    window.press("Start the race")
    window.expect_saved()
    deal = Race.objects.get(code=code).deal
    moves = winning_moves(deal)
    dealt, *states = rules.replay(deal.seed, moves)
    for move, state in zip(moves, states, strict=True):
        window.drag(*move)
        window.expect_board(state.board)
        if score(state.board) > score(dealt.board):
            break
    window.expect_saved()

    rival = visitor.watch({"id": visitor.get(f"/api/races/{code}").json()["game"]})
    rival.act("give_up")
    window.press("Give Up")
    window.find(".question [value=yes]").click()
    window.expect("#results h1", "You won the race")


def test_a_position_is_analysed_and_its_lines_outlast_a_reload(window):
    window.go("/analysis/?seed=2")
    window.expect(".cell[data-mark]")
    window.find('[data-card="8S"]').click()
    window.expect_board(board_after([Move("8S", 46)]))
    window.find("#marks").send_keys(Keys.LEFT)
    window.expect_board(board_after([]))
    window.driver.refresh()
    window.press("Redo")
    window.expect_board(board_after([Move("8S", 46)]))
    assert window.misfits() == []


def test_the_site_opens_with_no_server_and_its_game_is_sent_later(window, server):
    window.go("/rules/")
    window.until("return !!navigator.serviceWorker.controller")
    server.kill()
    try:
        window.go("/?seed=2")
        window.press("Deal")
        window.find('[data-card="8S"]').click()
        window.press("Reshuffle")
        window.find(".question [value=yes]").click()
        window.expect_board(board := board_after([Move("8S", 46), "reshuffle"]))
        window.press("Give Up")
        window.find(".question [value=yes]").click()
        window.expect(".result", "back online")
    finally:
        server.start()
    game = Game.objects.get(pk=window.until("return location.pathname.split('/')[2]"))
    assert (game.status, parse_board(game.board)) == ("gave_up", board)
