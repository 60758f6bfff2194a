"""Puzzles on a phone and by keyboard, through a reload, a second tab and a lost link."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.board import parse_board
from games.models.puzzles import Encounter, Mistake, Puzzle
from games.services.debriefs import debriefed
from games.solver.lines import boards_along
from tests.browser.pages import PHONE, Table, overflow, sign_in
from tests.browser.tour import Tour
from tests.coach.games import make_persons_game
from tests.factories import make_account
from tests.puzzles.helpers import solution_of, stock_puzzles, wrong_line


@pytest.fixture(scope="module", autouse=True)
def stocked(shared_db):
    stock_puzzles(60, moves=5)


class Desk(Table):
    def __init__(self, page):
        super().__init__(page)
        self.task, self.change = page.get_by_role("heading", level=1), page.locator("#change")

    def at(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", phase)
        return self

    def puzzle(self, kind=Puzzle):
        self.at("solving")
        return kind.objects.get(pk=self.page.locator("main").get_attribute("data-puzzle"))


def test_a_first_visit_on_a_phone_solves_one_and_learns_from_a_miss(new_page, console_errors):
    page = new_page(PHONE, touch=True)
    page.goto("/puzzles/?theme=order")
    desk = Desk(page)
    first = desk.puzzle()
    line = solution_of(first)
    assert (first.theme, overflow(page)) == ("order", (0, 0))
    assert desk.card(line[0].card).bounding_box()["height"] >= 32
    expect(page.locator("#lesson")).to_be_hidden()

    desk.play([*wrong_line(first)[:2], "undo", "undo", *line[:2]])
    page.reload()
    assert desk.at("solving").board() == boards_along(parse_board(first.board), line)[2]
    desk.play(line[2:]).at("solved")
    expect(desk.change).to_contain_text("+")
    expect(page.locator("#lesson")).to_have_js_property("pathname", "/learn/order/")

    page.evaluate("window.samePage = true")
    desk.button("Next").tap()
    second = desk.puzzle()
    assert second != first
    assert page.evaluate("window.samePage")
    desk.play(wrong_line(second)).at("missed")
    expect(desk.message).to_contain_text(" you ")
    expect(desk.root.locator(".arrow")).to_have_count(1)
    Tour(page, console_errors).look("puzzle missed")

    page.keyboard.press("s")
    expect(desk.root.locator(".arrow")).to_have_count(5)
    for _ in range(5):
        page.keyboard.press("s")
    expect(desk.counter("score")).to_have_text(str(second.goal))
    assert Encounter.objects.get(puzzle=second).solved is False


def test_a_miss_outlasts_a_lost_link_and_a_reload_and_a_second_tab_is_told(
    new_page, console_errors
):
    page = new_page(PHONE)
    other = page.context.new_page()
    page.goto("/puzzles/run/")
    desk = Desk(page)
    puzzle = desk.puzzle()
    other.goto("/puzzles/run/")
    assert Desk(other).puzzle() == puzzle

    page.route("**/attempts", lambda route: route.abort())
    desk.play(wrong_line(puzzle))
    expect(desk.message).to_contain_text("Not saved yet")
    page.reload()
    expect(desk.message).to_contain_text("Not saved yet")
    page.unroute("**/attempts")
    expect(desk.task).to_have_text("Run over: 0 solved")
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()

    second = Desk(other).play(solution_of(puzzle)).at("solved")
    expect(second.message).to_contain_text("You had missed it already, and that try counts.")
    expect(second.change).to_have_text(desk.change.inner_text())


def test_an_unsent_line_is_not_taken_up_for_whoever_signs_in_next(page, server, console_errors):
    bea, bob = make_account("Bea"), make_account("Bob")
    sign_in(page, server, bea)
    page.goto("/puzzles/")
    desk = Desk(page)
    page.route("**/attempts", lambda route: route.abort())
    desk.play(wrong_line(desk.puzzle()))
    expect(desk.message).to_contain_text("Not saved yet")
    page.goto("/rules/")
    page.unroute("**/attempts")
    console_errors.clear()

    sign_in(page, server, bob)
    page.reload()
    page.go_back()
    desk.at("solving")
    assert [each.tried_at for each in bob.encounters.all()] == [None]


def test_an_account_solves_the_days_puzzle_and_has_its_mistake_back(new_page, server):
    player, page = make_account("Ann"), new_page((1000, 640))
    debriefed(make_persons_game(player, seed="r6"), asker=player.pk)
    due = Mistake.objects.filter(pk=Mistake.objects.first().pk)
    due.update(due_at=timezone.now() - timedelta(hours=1))
    sign_in(page, server, player)
    page.goto("/puzzles/daily/")
    desk = Desk(page)
    daily = desk.puzzle()
    assert (desk.slot(0).bounding_box()["width"] >= 48, overflow(page)) == (True, (0, 0))
    desk.play(solution_of(daily)).at("solved")
    expect(page.get_by_role("link", name="Daily solved")).to_be_visible()

    page.get_by_role("link", name="Mistakes 1").click()
    desk.play(solution_of(desk.puzzle(Mistake))).at("solved")
    page.keyboard.press("n")
    expect(page.locator("#none-due")).to_contain_text("will come back")
