"""A review: its moments on the table, its long lines, and what fills in later."""

from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.planner import planners_game
from games.engine.board import Move, legal_moves
from games.models.deals import Deal
from games.models.games import Game
from tests.browser.pages import PHONE, SIZES, Table, sign_in
from tests.browser.test_coach import suggested
from tests.browser.tour import Tour
from tests.coach.games import make_persons_game, make_squandered_game, make_winnable_game
from tests.factories import an_hour_ago, make_account, make_game, play
from tests.solver.positions import after, last_blunder
from tests.stock import winning_moves
from tests.vectors import steps_of

#: Its planner gets stuck, with a first moment that needs no deuce.
SEED = "r18"


class Mouse:
    def __init__(self, page):
        self.page, self.table = page, Table(page)

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()

    def move(self, move):
        self.table.drag(*move)


class Keyboard(Mouse):
    def press(self, name, role="button"):
        control = self.page.get_by_role(role, name=name, exact=True).first
        for _ in range(60):
            if control.evaluate("control => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}.")

    def move(self, move):
        gaps = [slot for slot, card in enumerate(self.table.board()) if card is None]
        self.page.keyboard.press(str(gaps.index(move.to) + 1))


def hold_long_searches(page):
    """They would take seconds of every core, and a moment does not wait for them."""
    waiting = {"status": 202, "json": {"done": 2, "total": 5}}
    page.route("**/api/games/*/review", lambda route: route.fulfill(**waiting))


def moments_of(page, game):
    return page.request.get(f"/api/games/{game.id}/moments").json()["moments"]


@pytest.mark.parametrize("hands", [Mouse, Keyboard])
def test_a_loss_leads_to_a_moment_that_is_failed_solved_and_analysed(page, table, server, hands):
    *steps, last = planners_game(SEED, 2, Random(0)).steps
    player, hand = make_account(hands.__name__), hands(page)
    game = play(make_game(player, seed=SEED, started_at=an_hour_ago()), steps)
    sign_in(page, server, player)
    hold_long_searches(page)
    table.open(game.id)
    hand.move(last)
    table.agree()
    expect(table.result.get_by_text("would have placed")).to_be_visible()
    hand.press("Review", "link")

    page.wait_for_url("**/review/#moment-*")
    review = page.url
    words, heard = page.locator(".coach .words"), page.locator('.coach [role="status"]')
    expect(words).to_contain_text("than you ever had in round")
    moment = moments_of(page, game)[0]
    start, line = tuple(moment["board"]), list(map(Move.parse, moment["line"]))
    assert table.board() == start
    expect(page.locator(".suggested, .aimed")).to_have_count(0)

    hand.move(played := Move.parse(moment["played"]))
    while page.locator("#moments").get_attribute("data-phase") == "trying":
        hand.move(legal_moves(table.board())[0])
    expect(heard).to_contain_text("Try another first move")
    hand.press("Hint")
    expect(words).to_contain_text(moment["hint"])
    expect(page.locator(".aimed [data-card]")).to_have_attribute("data-card", moment["aim"]["card"])

    hand.move(played)
    hand.press("Undo")
    for move in line:
        hand.move(move)
    expect(heard).to_contain_text("Solved")
    expect(words).to_contain_text(f"{moment['why']} {moment['slip']}")
    hand.press("See the line")
    assert (table.board(), suggested(page)) == (start, line[0])
    hand.press("Next move")
    assert suggested(page) == line[1]
    hand.press("Your move")
    assert (table.board(), suggested(page)) == (start, played)

    hand.press("Analyse", "link")
    expect(page.locator("#moves")).to_have_attribute("aria-busy", "false")
    assert table.board() == start
    hand.move(line[0])
    expect(page.locator(".ends li")).to_have_count(2)
    assert table.board() == after(start, line[:1])

    page.goto(review)
    expect(table.button("Moment 1 , solved")).to_have_attribute("aria-pressed", "true")


def test_on_a_phone_a_moment_is_in_sight_with_cards_to_touch(new_page, console_errors):
    game, page = make_persons_game(seed=SEED), new_page(PHONE, touch=True)
    table = Table(page)
    hold_long_searches(page)
    page.goto(f"/games/{game.id}/review/#moment-2")
    _, moment, _ = moments_of(page, game)
    expect(page.locator(".coach")).to_contain_text("than the player ever had")
    for part in (".coach", ".table .board", "#show"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert table.card("KS").bounding_box()["height"] >= 36
    centres = table.centres()
    for step in moment["line"]:
        table.card(Move.parse(step).card).tap()
    expect(page.locator("#task")).to_contain_text("Solved")
    assert table.centres() == centres
    table.button("Next moment").tap()
    table.button("Show me").tap()
    Tour(page, console_errors).look("moment")


def test_the_long_searches_fill_in_without_moving_the_table(page, table, tour, console_errors):
    game = make_winnable_game()
    play(game, [*winning_moves(game.deal)[:30], "give_up"])
    answers = [
        {"status": 429, "json": {"reason": "busy", "message": "The solver is busy."}},
        {"status": 202, "json": {"done": 2, "total": 5}},
    ]
    page.route("**/api/games/*/review", lambda route: route.fulfill(**answers[0]))
    page.goto(f"/games/{game.id}/review/")
    expect(page.locator("#progress")).to_have_text("The solver is busy. This page keeps trying.")
    answers.pop(0)
    expect(page.locator("#progress")).to_have_text("2 of 5 searches done")
    console_errors[:] = [error for error in console_errors if "429" not in error]
    table.play(legal_moves(table.board())[:1])
    before = table.board(), table.centres(), page.locator("#solver-title").bounding_box()

    page.unroute_all(behavior="wait")
    expect(page.get_by_role("img", name=f"placed {game.score} cards")).to_be_visible()
    assert (table.board(), table.centres(), page.locator("#solver-title").bounding_box()) == before
    page.get_by_text("As a table").click()
    expect(page.get_by_role("columnheader", name="The solver")).to_be_visible()
    tour.look("review")


def test_a_rounds_best_line_is_followed_idea_by_idea_into_practice(page, table, tour):
    game = make_squandered_game()
    hold_long_searches(page)
    page.goto(f"/games/{game.id}/review/")
    round = page.request.get(f"/api/games/{game.id}/moments").json()["rounds"][1]
    moves, (first, second, *_) = list(map(Move.parse, round["line"])), round["ideas"]

    page.get_by_role("region", name="Round 2").get_by_role("button", name="Best line").click()
    caption = page.locator(".caption")
    expect(caption).to_have_text(first["why"])
    tour.look("best line")
    page.get_by_role("slider").fill(str(len(moves) - 1))
    table.button("Play the replay").click()
    expect(page.locator(".placed-so-far")).to_have_text(f"{round['possible']} placed")
    page.get_by_role("slider").fill(str(first["moves"] - 1))
    table.button("Step forward").focus()
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text(second["why"])
    page.reload()
    expect(caption).to_have_text(second["why"])
    assert suggested(page) == moves[first["moves"]]

    table.button("Play on from here").click()
    assert table.ready().board() == after(tuple(round["board"]), moves[: first["moves"]])
    assert Game.objects.get(id=table.id).mode == "practice"


def test_the_move_played_can_be_set_against_the_one_that_wins(page, table):
    at, played = last_blunder("2")
    deal = Deal.objects.create(seed="2", line=" ".join(map(str, steps := steps_of("2"))))
    game = play(make_game(deal=deal, started_at=an_hour_ago()), [*steps[:at], played])
    if not game.is_finished:
        play(game, ["give_up"])

    page.goto(f"/games/{game.id}/review/")
    table.button("See the better move").click()
    better = suggested(page)
    table.button("The move played").click()
    expect(page.locator(".caption")).to_contain_text("no win exists")
    assert suggested(page) == played != better
    table.button("The move played").click()
    assert suggested(page) == better
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for part in (".board", ".caption", ".study-controls"):
            expect(table.dialog.locator(part)).to_be_in_viewport(ratio=0.99)


def test_history_works_out_what_to_work_on_while_it_is_open(page, server, tour):
    player = make_account("Ada")
    for seed in (SEED, "r14"):
        make_persons_game(player, seed=seed)
    sign_in(page, server, player)
    hold_long_searches(page)
    page.goto("/history/")
    expect(page.locator("#habits")).to_contain_text("In your latest 2 games")
    expect(page.locator("#habits h3")).to_have_text("Moving a card too soon")
    tour.look("habits")
    page.get_by_role("link", name="Try the latest one again").click()
    expect(page.locator("#task")).to_contain_text("placed in")
