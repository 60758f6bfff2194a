"""Unsent moves belong to the browser: any page sends them, and none is dropped without a word."""

import json

from playwright.sync_api import expect

from games.models.games import Game
from tests.browser.pages import Table, assert_accessible, sign_in
from tests.factories import make_account, make_game, play
from tests.races.rooms import age, games_of, running_race
from tests.stock import winning_moves
from tests.vectors import steps_of

STEPS = steps_of("2")
FIELDS_OF_1_0 = """id mode version status board score rows moves reshuffles_left can_undo trail
    paused elapsed_ms unranked assisted commitment seed day race player yours hints_allowed
    can_retry can_replay"""


def go_offline(table):
    table.page.context.set_offline(True)
    expect(table.counter("link")).to_have_text("Offline")
    return table


def open_classic(page, server, name, steps=()):
    player = make_account(name)
    sign_in(page, server, player)
    game = play(make_game(player), steps)
    Table(page).open(game.id)
    return game


def test_two_tabs_play_one_line_offline_and_the_last_one_open_sends_it(page, table):
    other = Table(page.context.new_page()).open(table.deal("2").id)
    go_offline(table).play(STEPS[:4])
    expect(other.message).to_contain_text("4 moves kept")
    other.play(STEPS[4:6])
    expect(table.message).to_contain_text("6 moves kept")
    table.play(STEPS[6:8])
    expect(other.message).to_contain_text("8 moves kept")
    page.close()
    page.context.set_offline(False)
    assert Game.objects.get(pk=other.saved().id).moves == 8


def test_a_page_without_a_table_sends_them_and_shows_them(page, table):
    table.deal("2")
    history = page.context.new_page()
    history.goto("/history/")
    go_offline(table).play(STEPS[:3])
    page.close()
    page.context.set_offline(False)
    expect(history.locator(".in-hand")).to_contain_text("3 moves")


def leave_as_1_0_did(page, game, moves, **changes):
    state = page.request.get(f"/api/games/{game.id}").json() | changes
    unsent = {
        "confirmed": {name: state[name] for name in FIELDS_OF_1_0.split()},
        "pending": [
            {"type": "move", "card": card, "to": to, "id": str(n)}
            for n, (card, to) in enumerate(moves, start=1)
        ],
    }
    page.evaluate(
        "pair => localStorage.setItem(...pair)", [f"unsent:{game.id}", json.dumps(unsent)]
    )


def test_a_state_kept_by_1_0_is_shown_even_if_it_is_newer_than_the_page(page, table, server):
    game = open_classic(page, server, "Ahead")
    leave_as_1_0_did(page, game, STEPS[:2], version=1)
    page.route_web_socket("**/ws/**", lambda socket: None)
    page.reload()
    expect(table.counter("moves")).to_have_text("2")
    expect(table.counter("name")).to_have_text("Classic")


def test_the_front_page_counts_moves_kept_by_1_0_and_deal_asks_about_them(page, table, server):
    game = open_classic(page, server, "Returning")
    leave_as_1_0_did(page, game, STEPS[:8])
    page.goto("/")
    expect(page.locator(".welcome")).to_contain_text("after 8 moves")
    table.button("Deal").click()
    expect(table.dialog).to_contain_text("after 8 moves")
    table.agree()
    table.ready()
    game.refresh_from_db()
    assert (game.status, game.moves) == ("gave_up", 8)


def test_deal_ends_only_the_game_that_it_names_as_it_stands(page, table, server, console_errors):
    named = open_classic(page, server, "Two in hand", STEPS[:2])
    other = play(make_game(named.player), STEPS[:9])
    go_offline(table)
    page.evaluate("() => { WebSocket = class { close() {} } }")  # The table hears no more.
    page.context.set_offline(False)
    table.button("Deal").click()
    expect(table.dialog).to_contain_text("after 2 moves")
    play(named, STEPS[2:3])
    with page.expect_response("**/api/games"):
        table.button("Yes, deal").click()
    expect(table.dialog).to_contain_text("after 3 moves")
    assert "409" in console_errors.pop()
    table.agree()
    expect(table.counter("moves")).to_have_text("0")
    assert [Game.objects.get(pk=game.id).status for game in (named, other)] == [
        "gave_up",
        "playing",
    ]


def test_moves_that_another_device_overtook_are_told_until_dismissed(page, table, server):
    game = open_classic(page, server, "Overtaken")
    go_offline(table).play(STEPS[:5])
    play(game, [*STEPS[:2], "reshuffle"])  # As if two had arrived, unanswered.
    page.context.set_offline(False)
    notice = page.locator(".toast")
    expect(notice).to_contain_text("3 moves were dropped: it went on in another tab or")
    page.goto("/rules/")
    expect(notice).to_contain_text("3 moves were dropped")
    assert_accessible(page)
    notice.get_by_role("button", name="OK").click()
    expect(notice).to_have_count(0)


def test_a_race_that_runs_out_offline_says_so_and_leaves_no_dialog_behind(page, table, server):
    player = make_account("Racer")
    race = running_race([player, make_account("Rival")])
    sign_in(page, server, player)
    page.clock.install()
    page.goto(f"/races/{race.code}/")
    go_offline(table.ready()).play(winning_moves(race.deal)[:3])
    expect(table.message).to_contain_text("3 moves kept, to be sent if you are back online in time")
    table.button("Give Up").click()
    page.clock.fast_forward("05:00")
    expect(table.message).to_contain_text("Time is up")
    expect(table.dialog).to_have_count(0)

    table.button("Keys").click()
    age(race.code, 300)
    page.context.set_offline(False)
    expect(page.locator(".toast")).to_contain_text("3 moves were dropped: time ran out first")
    page.get_by_role("button", name="Rematch").hover()
    assert games_of(race)[0].moves == 0
