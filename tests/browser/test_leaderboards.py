import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.seeds import deal
from games.models.games import Game
from games.models.players import User
from tests.browser.pages import SIZES, Table, sign_in
from tests.browser.screens import Screen, show_on
from tests.factories import make_account
from tests.leaderboards.results import make_daily, make_result
from tests.signing import sign_up
from tests.stock import stock_deals, winning_moves

LONG_AGO = timezone.now() - timedelta(days=40)


@pytest.fixture(scope="module", autouse=True)
def past_daily(shared_db):
    stock_deals()
    for n, name in enumerate(["W" * 24, "Zoë", "مريم", "Ann"]):
        player = make_account(name)
        for day in (None, LONG_AGO.date()):
            make_result(player, 48 - 9 * n, 1000 + n, 4_000_000, at=LONG_AGO, day=day)
    return make_daily(LONG_AGO.date())


def test_an_open_leaderboard_shows_a_result_as_it_comes_in(page, visitor):
    with page.expect_websocket() as opened:
        page.goto("/leaderboard/")
    page.get_by_role("link", name="Zoë").focus()
    sign_up(visitor, "Newcomer").sit().play(["reshuffle", "give_up"])
    expect(page.get_by_role("row", name="Newcomer")).to_be_visible()
    expect(page.get_by_role("link", name="Zoë")).to_be_focused()
    assert not opened.value.is_closed()  # So the page was not loaded again.


def test_a_row_offers_its_replay_and_its_race_in_words_at_every_size(page):
    page.goto("/leaderboard/")
    for size in SIZES:
        show_on(page, Screen(*size))
        for words in "Replay", "Race this run":
            expect(page.get_by_role("row", name="Zoë").get_by_text(words)).to_be_visible()


def test_a_first_result_fills_an_empty_leaderboard_with_no_request(page, visitor):
    with page.expect_websocket():
        page.goto("/leaderboard/?variant=mini")
    expect(page.get_by_role("heading", name="First place is open")).to_be_visible()
    page.route("**/leaderboard/*", lambda route: route.abort())
    sign_up(visitor, "First").watch(visitor.deal("classic", variant="mini")).play(
        ["reshuffle", "give_up"]
    )
    expect(page.get_by_role("row", name="First")).to_be_visible()
    expect(page.get_by_text("1 player.")).to_be_visible()
    expect(page.get_by_text("First place is open")).to_have_count(0)


def test_from_the_daily_to_the_table_and_back_to_share(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, server, make_account("Dot"))
    page.goto("/daily/")
    page.get_by_role("button", name="Play today’s daily").click()
    table = Table(page).ready()
    table.play(winning_moves(Game.objects.get(id=table.id).deal)[:2]).saved().give_up()
    page.get_by_role("link", name="The day’s results").click()
    expect(page.locator("#you")).to_contain_text("Dot")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Result copied.")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.search(r"Gave up at \d+/48 · 2 moves · \d+:\d\d(\n[▰▱]{12}){4}\n", shared)


def test_the_countdown_ignores_the_devices_clock(new_page):
    page = new_page(timezone_id="Pacific/Kiritimati")
    page.clock.install(time=LONG_AGO + timedelta(hours=7))

    def is_right():
        parts = reversed(page.get_by_role("timer").inner_text().split(":"))
        shown = sum(int(part) * 60**n for n, part in enumerate(parts))
        return (shown + timezone.now().timestamp() + 60) % 86_400 < 120

    page.goto("/daily/")
    expect(page.get_by_role("timer")).not_to_have_text(page.get_by_role("timer").inner_text())
    assert is_right()
    with page.expect_response("**/daily/"):  # As after sleep, it asks the server.
        page.clock.set_system_time(LONG_AGO + timedelta(hours=12))
    assert is_right()


def test_a_past_daily_shows_the_solvers_win_and_can_be_practised(page, past_daily):
    page.goto(f"/daily/{past_daily.day}/")
    page.get_by_text("The solver’s win", exact=True).click()
    page.get_by_role("button", name="Step forward").click()
    card, to = winning_moves(past_daily)[0]
    expect(page.locator(f'[data-card="{card}"]')).to_have_attribute("data-slot", str(to))
    page.get_by_role("slider").press("End")
    expect(page.locator(".solution .placed")).to_have_count(48)
    page.get_by_role("button", name="Step back").click()
    page.get_by_role("link", name="Analyse").click()
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".table .placed")).to_have_count(48)

    page.go_back()
    page.get_by_role("button", name="Practise this deal").click()
    assert Table(page).ready().board() == deal(past_daily.seed)


def test_staff_hold_a_game_in_the_admin(page, server):
    game = make_result(make_account("Suspect"))
    User.objects.filter(username="Suspect").update(is_staff=True, is_superuser=True)
    sign_in(page, server, game.player)
    page.goto(f"/admin/games/game/{game.id}/change/")
    page.get_by_label("Held").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("row", name=game.id)).to_contain_text("held")
    assert not game.bests.exists()
