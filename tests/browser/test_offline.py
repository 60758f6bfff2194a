"""The site with its service worker, and with no server."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.engine import play as rules
from games.engine.seeds import deal
from games.models.games import Game
from games.models.players import Player
from tests.browser.pages import Table, assert_accessible, press, sign_in
from tests.factories import make_account, make_game
from tests.servers import ROOT, Server, wait_for
from tests.vectors import steps_of

CACHED = """async () => {
    const texts = [];
    for (const name of await caches.keys()) {
        const answers = await (await caches.open(name)).matchAll();
        texts.push(...(await Promise.all(answers.map((answer) => answer.text()))));
    }
    return texts.join() + JSON.stringify(localStorage);
}"""


@pytest.fixture
def new_page(new_page, console_errors):
    """With a service worker. Chromium itself reports each request that finds no server."""
    pages = []

    def open_page(**options):
        pages.append(new_page(service_workers="allow", **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    console_errors[:] = [error for error in console_errors if "net::ERR_" not in error]


def install(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def board_after(steps):
    return list(rules.replay("2", steps))[-1].board


def test_a_game_won_with_no_server_is_once_in_history_when_it_is_back(page, table, server):
    steps, before = steps_of("1"), set(Game.objects.all())
    page.goto("/")
    install(page)

    with stopped(server):
        page.goto("/")
        expect(page.locator(".welcome")).to_contain_text("No connection")
        assert_accessible(page)
        press(page, "Practice")
        page.get_by_label("Montana").last.check(force=True)
        press(page, "Start")
        expect(table.counter("reshuffles")).to_have_text("2")
        expect(table.root).to_have_attribute("data-status", "playing")

        page.goto("/?seed=1")
        press(page, "Deal")
        expect(table.message).to_contain_text("practice")
        assert table.board() == deal("1")
        table.play([steps[0], "undo", *steps[:70]])

        other_tab = Table(page.context.new_page())
        other_tab.page.goto("/")
        other_tab.page.get_by_role("link", name="Resume").click()
        expect(other_tab.counter("moves")).to_have_text("71")
        page.reload()
        expect(table.counter("moves")).to_have_text("71")
        table.play(steps[70:-3])
        press(page, "Finish")
        expect(table.result).to_contain_text("back online")
        expect(other_tab.root).to_have_attribute("data-status", "won")
        other_tab.page.goto("/history/")
        expect(other_tab.page.get_by_role("heading")).to_have_text("No connection")

    expect(table.result.get_by_role("link", name="Review")).to_be_visible()
    [game] = set(Game.objects.all()) - before
    assert (game.id, game.status, game.moves, game.reshuffles_used) == (table.id, "won", 99, 3)
    page.goto("/history/")
    expect(page.locator(".games tbody tr")).to_have_count(1)
    expect(page.locator(".games tbody tr")).to_contain_text("Won")


def test_a_ranked_game_and_the_lessons_reopen_and_nothing_outlasts_signing_out(page, table, server):
    steps, game = steps_of("2"), make_game(make_account("Ottilie"))
    sign_in(page, server, game.player)
    table.open(game.id).play(steps[:2]).saved()
    install(page)

    with stopped(server):
        page.goto("/learn/")
        expect(page.locator(".visitor bdi")).to_have_text("Ottilie")
        press(page, "Start the first lesson")
        expect(table.root).to_have_attribute("data-status", "playing")

        page.goto("/")
        page.get_by_role("link", name="Resume").click()
        expect(table.counter("moves")).to_have_text("2")
        assert table.play(steps[2:4]).board() == board_after(steps[:4])
        press(page, "Reshuffle")
        table.agree()
        press(page, "Play offline")
        expect(table.counter("name")).to_have_text("Offline practice")
        press(page, "Reshuffle")
        if table.dialog.is_visible():
            table.agree()
        table.give_up()
        expect(table.result).to_contain_text("Its review comes then")
        expect(table.result.locator(".advice")).to_be_hidden()

    wait_for(lambda: game.player.games.finished().exists())
    wait_for(
        lambda: Game.objects.get(id=game.id).play.board == board_after([*steps[:4], "reshuffle"])
    )
    table.open(game.id)
    assert game.id in page.evaluate(CACHED)
    page.goto("/accounts/logout/")
    press(page, "Sign out")
    expect(page.locator(".sign-in")).to_be_visible()
    page.wait_for_load_state()
    cached = page.evaluate(CACHED)
    assert ("Ottilie" in cached, game.id in cached) == (False, False)


def test_a_lesson_and_a_game_that_are_sent_together_go_to_one_new_guest(page, table, server):
    before = set(Player.objects.all())
    page.goto("/?seed=2")
    install(page)
    page.context.set_offline(True)
    press(page, "Deal")
    expect(table.root).to_have_attribute("data-status", "playing")
    table.play(steps_of("2")[:2]).give_up()
    page.evaluate("""localStorage["lessons:unsent:"] = '["place"]'""")
    page.context.set_offline(False)

    expect(table.result.get_by_role("link", name="Review")).to_be_visible()
    page.wait_for_function("() => !localStorage['lessons:unsent:']")
    [guest] = set(Player.objects.all()) - before
    assert (guest.games.count(), guest.finished_lessons.count()) == (1, 1)


def test_a_kept_page_forgets_whoever_has_signed_out_even_under_a_dialog(page, table, server):
    page.route("**/api/settings", lambda route: route.abort())  # It would be refused, rightly.
    game = make_game(make_account("Philippa"))
    sign_in(page, server, game.player)
    table.open(game.id).play(steps_of("2")[:2]).saved()
    install(page)
    page.context.clear_cookies()
    page.context.set_offline(True)
    page.clock.install()
    page.goto("/")
    expect(page.locator(".welcome")).to_contain_text("No connection")
    expect(page.locator(".welcome")).to_contain_text("Resume")
    press(page, "Practice")
    page.context.set_offline(False)
    page.clock.run_for(5000)

    expect(page.locator(".sign-in")).to_be_visible()
    expect(page.locator(".welcome")).not_to_contain_text("Resume")
    expect(page.locator("#practice")).to_be_visible()
    stored = page.evaluate("JSON.stringify(localStorage)")
    assert ("Philippa" in stored, game.id in stored) == (False, False)


def test_an_upgrade_reaches_the_next_visit_and_leaves_a_game_alone(new_page, tmp_path):
    def release(name):
        """Marks a page, a script that loads with it, and one that loads at the end of a game."""
        for file in ("pages/play.js", "play/aftermath.js"):
            with (tmp_path / "static/js" / file).open("a") as script:
                script.write(f'(window.releases ??= {{}})["{file}"] = "{name}";\n')

    def releases(page):
        return set(page.evaluate("Object.values(window.releases)"))

    for part in ("addiction_site", "games", "static", "templates"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "manage.py", tmp_path)
    release("old")
    with Server(tmp_path, root=tmp_path, ADDICTION_DATA_DIR=str(tmp_path / "data")) as site:
        table = Table(new_page(base_url=site.url))
        table.deal("2").play(steps_of("2")[:2]).saved()
        install(table.page)
        table.page.evaluate("""() => {
            const workers = navigator.serviceWorker;
            window.upgraded = new Promise((done) => (workers.oncontrollerchange = done));
        }""")
        with stopped(site):
            release("new")

        visit = table.page.context.new_page()
        visit.goto("/")
        visit.wait_for_function("() => window.releases?.['pages/play.js'] === 'new'")
        table.page.evaluate("upgraded.then(() => null)")
        table.ready().play(steps_of("2")[2:4]).give_up()
        expect(table.result).to_be_visible()
        assert releases(table.page) == {"old"}

    visit.goto("/?seed=2")
    press(visit, "Deal")
    Table(visit).give_up()
    expect(Table(visit).result).to_be_visible()
    assert releases(visit) == {"new"}
