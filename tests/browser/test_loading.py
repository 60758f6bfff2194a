"""What a page fetches, and what it does when that is slow or fails."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.engine.seeds import deal
from tests.servers import wait_for
from tests.vectors import steps_of


def test_the_first_board_is_under_60_kb_and_so_is_all_that_follows(page, table, server, visitor):
    def weight(files):
        return sum(visitor.get(url).num_bytes_downloaded for url in files)

    asked = set()
    page.on("request", lambda request: asked.add(request.url))
    table.deal("2")
    first = {url for url in asked if "/static/" in url and "/art/" not in url}
    table.play(steps_of("2")[:3]).give_up()
    table.button("Replay").click()
    expect(page.get_by_role("slider")).to_be_visible()

    assert all(url.startswith(server.url) for url in asked)
    visitor.http.headers["Accept-Encoding"] = "gzip"
    assert weight(first | {"/", "/static/manifest.json"}) < 60_000
    assert sum(url.endswith((".js", ".css")) for url in first) <= 6  # One round trip's worth.
    later = {url for url in asked if "/static/" in url} - first
    assert sum("/courts/" in url for url in later) == 12
    assert weight(later) < 60_000


def test_a_game_is_played_before_the_art_has_come_and_nothing_moves_when_it_does(page, table):
    held = []
    page.route("**/art/**", lambda route: held.append(route))
    page.goto("/?seed=2", wait_until="domcontentloaded")
    table.button("Deal").click()
    table.ready().play(steps_of("2")[:3]).saved()
    expect(table.card("KH").locator(".index-rank").first).to_be_visible()

    parts = page.locator(".cell, .card svg, .button")
    boxes = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
    before = parts.evaluate_all(boxes)
    with page.expect_request_finished(lambda request: request.url.endswith("/KH.svg")):
        for route in held:
            route.continue_()
    assert parts.evaluate_all(boxes) == before


def test_a_second_visit_asks_for_the_page_alone(page, table, visitor):
    table.deal("2")
    page.goto("/rules/")
    page.goto("/")
    files = page.evaluate("performance.getEntriesByType('resource').map(each => each.toJSON())")
    files = [file for file in files if file["name"].endswith((".js", ".css"))]
    assert len(files) > 5
    assert {file["transferSize"] for file in files} == {0}

    current = files[0]["name"]
    assert "immutable" in visitor.get(current).headers["Cache-Control"]
    for other_version in ("/v-0ld/", "/"):
        answer = visitor.get(re.sub(r"/v-\w+/", other_version, current))
        assert answer.content == visitor.get(current).content
        assert "immutable" not in answer.headers["Cache-Control"]


def test_a_page_names_all_its_modules_so_that_they_come_together(page):
    for path in ("/", "/daily/", "/races/"):
        html = page.goto(path).text()
        fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        modules = {urlsplit(url).path for url in fetched if url.endswith(".js")}
        assert modules == set(re.findall(r'"(/static/[^"]+\.js)"', html))


def test_deal_can_be_pressed_before_its_script_has_come(page, table):
    held = []
    page.route("**/play.pack.js", lambda route: held.append(route))
    page.goto("/?seed=2", wait_until="commit")
    button = page.locator(".welcome").get_by_role("button", name="Deal")
    button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    wait_for(lambda: page.title() and held)[0].continue_()
    assert table.ready().board() == deal("2")


def test_a_page_that_lost_a_script_offers_to_load_again(page, table, console_errors):
    page.route("**/table.pack.js", lambda route: route.abort())
    page.goto("/")
    page.unroute_all()
    console_errors.clear()
    page.get_by_role("link", name="Load it again").click()
    expect(page.locator(".cell")).to_have_count(52)
    expect(page.get_by_role("link", name="Load it again")).to_be_hidden()


def test_a_game_whose_result_cannot_be_fetched_says_that_it_is_saved(page, table, console_errors):
    page.route("**/aftermath.js", lambda route: route.abort())
    table.deal("2").give_up()
    expect(table.message).to_contain_text("The game is saved")
    console_errors.clear()


def test_a_result_asks_again_for_styles_that_were_lost(page, table, console_errors):
    page.route("**/result.css", lambda route: route.abort(), times=1)
    table.deal("2").give_up()
    expect(table.result).to_be_visible()
    expect(page.locator(".table-actions")).to_be_hidden()
    console_errors.clear()


def test_a_deal_that_is_never_answered_says_so_and_can_be_pressed_again(page, table):
    page.clock.install()
    page.route("**/api/games", lambda route: None)
    page.goto("/?seed=2")
    with page.expect_request("**/api/games"):
        table.button("Deal").click()
    page.clock.run_for(15_000)
    expect(page.locator(".toast")).to_have_text("The server did not answer. Try again.")
    page.unroute_all()
    table.button("Deal").click()
    assert table.ready().board() == deal("2")
