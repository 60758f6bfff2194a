"""The lessons by touch on a phone, and by keyboard with a lost link."""

from playwright.sync_api import expect

from games.course import FIRST_GAME_SEED, HABITS, LESSONS, RULES
from games.engine.board import gaps_for, score
from games.engine.variants import VARIANTS
from games.solver.exercises import ways_to
from games.solver.lines import after
from games.solver.model import CASUAL, line_of
from tests.browser.pages import PHONE, Table, overflow, sign_in
from tests.browser.tour import Tour
from tests.factories import make_account


class Lesson(Table):
    def __init__(self, page):
        super().__init__(page)
        self.task, self.words = page.locator("#task"), page.locator(".teacher .words")
        self.spoken = page.locator(".teacher [role=status]")

    def at(self, phase):
        expect(self.page.locator("[data-lesson]")).to_have_attribute("data-phase", phase)
        return self

    def tap(self, line):
        board, centres = self.board(), self.centres()
        for move in line:
            if move.to != gaps_for(board, move.card)[0]:
                self.page.touchscreen.tap(*centres[move.to])
            self.page.touchscreen.tap(*centres[board.index(move.card)])
            board = after(board, move)

    def read(self):
        """Two quick taps on one spot would be one press, even if a card has replaced a button."""
        self.words.tap()

    def go_on(self, name):
        self.read()
        self.root.get_by_text(name, exact=True).tap()

    def solve(self, exercise):
        assert self.at("trying").board() == exercise.board
        assert overflow(self.page) == (0, 0)
        assert self.slot(0).bounding_box()["height"] >= 28
        self.read()
        self.tap(ways_to(exercise.goal, exercise.board)[exercise.board])
        if exercise.reshuffle:
            self.go_on("Reshuffle")
        expect(self.words).to_have_text(exercise.praise)

    def finish(self, lesson):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(lesson.title)
        for exercise in lesson.exercises[:-1]:
            self.solve(exercise)
            self.go_on("Next")
        self.solve(lesson.exercises[-1])
        return self.at("finished")


def test_a_first_visit_on_a_phone_goes_through_every_lesson_and_wins_a_game_of_mini(new_page):
    page = new_page(PHONE, touch=True)
    page.goto("/")
    expect(page.get_by_role("button", name="Deal", exact=True)).to_be_in_viewport()
    page.get_by_role("link", name="Learn the game").tap()
    table = Lesson(page)
    for lesson in RULES:
        table.finish(lesson).go_on("Play your first game" if lesson is RULES[-1] else "Next lesson")

    table.ready().counter("score").tap()
    table.tap(line_of(table.board(), CASUAL))
    while score(table.saved().board()) < VARIANTS["mini"].winning_score:
        table.play(["reshuffle"]).tap(line_of(table.board(), CASUAL))
    expect(table.root).to_have_attribute("data-status", "won")
    assert page.request.get(f"/api/games/{table.saved().id}").json()["seed"] == FIRST_GAME_SEED
    page.get_by_role("link", name="More lessons").tap()
    expect(page.locator("#count")).to_have_text("4 of 12 done")
    table.button(f"Next: {HABITS[0].title}").tap()

    for lesson in HABITS[:-1]:
        table.finish(lesson).go_on("Next lesson")
    table.finish(HABITS[-1])
    page.get_by_role("link", name="All lessons").tap()
    expect(page.locator("#count")).to_have_text("12 of 12 done")


def test_a_mistake_has_its_reason_and_a_lesson_finished_offline_arrives_later(
    new_page, server, console_errors
):
    page = new_page(PHONE)
    sign_in(page, server, player := make_account("Ann"))
    table = Lesson(page)
    first, second = LESSONS["early"].exercises
    page.goto("/learn/early/")
    table.at("trying")
    page.keyboard.press("r")
    expect(table.spoken).to_contain_text("That reshuffle came too soon. 4 of clubs could")
    Tour(page, console_errors).look("lesson mistaken")
    page.keyboard.press("u")
    assert table.at("trying").board() == first.board
    page.keyboard.press("h")
    expect(table.root.locator(".arrow")).to_have_count(1)
    table.play(ways_to(first.goal, first.board)[first.board])
    page.keyboard.press("r")
    expect(table.button("Next")).to_be_focused()
    page.keyboard.press("Enter")

    page.reload()
    assert table.at("trying").board() == second.board
    page.context.set_offline(True)
    table.play(ways_to(second.goal, second.board)[second.board])
    with page.expect_event("requestfailed"):
        page.keyboard.press("r")
    expect(page.get_by_role("link", name="Puzzles: Before you reshuffle")).to_be_visible()
    with page.expect_response("**/api/lessons/finished"):
        page.context.set_offline(False)
    assert player.finished_lessons.get().lesson == "early"
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
    console_errors.clear()
    Tour(page, console_errors).visit("lessons", "/learn/")
