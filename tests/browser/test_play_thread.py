"""From the first visit to the end of a game, and on to the next."""

import re

import pytest
from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import play as rules
from games.engine.seeds import deal
from games.models.games import Game
from games.services import log
from games.services.referee import Intent
from tests.browser.pages import Table, assert_accessible, sign_in
from tests.factories import make_account, make_finished, make_game, play
from tests.vectors import steps_of


@pytest.fixture
def player(page, server, request):
    account = make_account(request.node.name[-24:])
    sign_in(page, server, account)
    return account


@pytest.fixture
def near_the_end(player, table):
    """Opens a classic game on a known seed with its last steps still to play, and returns them."""

    def open_game(seed, steps_left=1, **pace):
        steps = steps_of(seed)
        table.open(play(make_game(player, seed=seed), steps[:-steps_left], **pace).id)
        return steps[-steps_left:]

    return open_game


def test_a_first_visit_is_one_click_and_the_rule_does_not_return(page, table):
    table.deal()
    assert Game.objects.get(pk=table.id).mode == "classic"
    expect(page.locator("[data-card]")).to_have_count(48)
    expect(table.message).to_contain_text("from 2 to K")
    page.reload()
    expect(table.ready().message).not_to_contain_text("from 2 to K")


def test_dealing_asks_first_only_if_a_game_in_hand_has_a_move(page, table, player):
    played = play(make_game(player), steps_of("2")[:1])
    table.deal("7").button("Deal").click()
    table.button("Keep it").click()
    assert Game.objects.get(pk=played.id).status == "playing"
    table.button("Deal").click()
    table.agree()
    expect(table.counter("name")).to_have_text("Classic")
    assert Game.objects.get(pk=played.id).status == "gave_up"

    untouched = page.url
    table.button("Deal").click()
    expect(page).not_to_have_url(untouched)


def test_a_typed_seed_deals_and_a_bad_one_says_why(page, table, console_errors):
    page.goto("/")
    table.button("Practice").click()
    page.get_by_label("A deal by name").fill("x" * 65)
    table.button("Start").click()
    expect(table.dialog).to_contain_text("1 to 64 characters")
    assert_accessible(page)
    assert len(console_errors) == 1
    console_errors.clear()
    page.keyboard.press("Escape")
    table.button("Practice").click()
    expect(table.dialog.get_by_role("alert", include_hidden=True)).to_be_empty()
    page.get_by_label("A deal by name").fill("  Hello World ")
    page.keyboard.press("Enter")
    assert table.ready().board() == deal("hello world")
    page.go_back()
    expect(page.locator(".welcome")).to_be_visible()


def test_giving_up_asks_saves_the_score_and_offers_a_retry(page, table):
    table.deal("2").play(steps_of("2")[:20])
    table.button("Give Up").click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    table.give_up()
    game = Game.objects.get(pk=table.id)
    expect(table.result.get_by_role("row", name="This game")).to_contain_text(f"{game.score}20")
    expect(table.result).to_contain_text("Practice games are not ranked")
    table.button("Retry this deal").click()
    expect(table.counter("moves")).to_have_text("0")
    expect(table.result).to_be_hidden()
    assert (table.board(), table.id == game.id) == (deal("2"), False)


def test_a_move_that_ends_the_game_as_stuck_asks_first(table, near_the_end):
    last = near_the_end("11")
    table.card(last[0].card).dblclick()
    table.button("Keep playing").click()
    table.play(last).agree()
    expect(table.result).to_contain_text("Stuck")
    assert Game.objects.get(pk=table.id).score == 21


def test_the_winning_move_with_no_reshuffle_left_just_wins(table, near_the_end):
    table.play(near_the_end("1"))
    expect(table.result).to_contain_text("You won")


def test_with_no_move_left_reshuffle_draws_the_eye_and_cannot_be_undone(table, near_the_end):
    steps = steps_of("11")
    near_the_end("11", len(steps) - steps.index("reshuffle"))
    expect(table.message).to_have_text("No move left. 3 reshuffles to go.")
    expect(table.button("Reshuffle")).to_have_class(re.compile("urgent"))
    table.button("Reshuffle").click()
    expect(table.button("Reshuffle")).to_have_accessible_description("2 left")
    table.page.keyboard.press("u")
    expect(table.message).to_have_text("There is no move to take back")
    *_, reshuffled = rules.replay("11", steps[: steps.index("reshuffle") + 1])
    assert table.board() == reshuffled.board


def test_a_setting_turns_off_the_question(page, table, near_the_end):
    last = near_the_end("11")
    table.button("Settings").click()
    page.get_by_label("Ask before").uncheck()
    page.keyboard.press("Escape")
    table.play(last)
    expect(table.result).to_contain_text("Stuck")


def test_pausing_a_classic_game_asks_hides_the_board_and_unranks_it(page, table, near_the_end):
    last = near_the_end("2")
    table.button("Pause").click()
    expect(table.dialog).to_contain_text("ranking")
    table.agree()
    expect(page.locator("[data-card]")).to_have_count(0)
    page.reload()
    assert_accessible(page)
    table.button("Resume").click()
    table.saved().play(last)
    expect(table.result).to_contain_text("the clock was paused")


def test_a_hint_warns_once_shows_its_move_and_outlives_a_reload(page, table, near_the_end):
    near_the_end("2", 2)
    page.keyboard.press("h")
    expect(table.dialog).to_contain_text("ends its ranking")
    table.agree()
    expect(table.message).to_contain_text("Press Hint again for the 2 moves")
    page.reload()
    expect(table.message).to_contain_text("Press Hint again for the 2 moves")
    page.keyboard.press("h")
    for _ in range(2):
        page.locator(".suggested [data-card]").click()
    expect(table.result).to_contain_text("assisted")


def test_a_hinted_deuce_goes_to_the_hinted_gap_and_not_its_default(table, player):
    game = make_game(player, seed="20")
    assert (deal("20")[0], deal("20")[26]) == (None, None)
    advice = {"type": "move", "card": "2H", "to": 26, "why": "wins in 80 moves"}
    with transaction.atomic():
        log.record(game, Intent("hint", advice=advice), timezone.now())
    expect(table.open(game.id).message).to_contain_text("Move 2♥")
    table.card("2H").click()
    expect(table.card("2H")).to_have_attribute("data-slot", "26")


def test_the_result_stands_beside_the_best_the_typical_and_the_rank(table, player):
    earlier = [make_finished(player, steps=steps) for steps in (10, 30, 50)]
    game = make_finished(player, seed="7", ms_each=500)
    table.open(game.id)
    rows = table.result.locator("tbody tr")
    expect(rows).to_have_text(
        [
            "This game48860:43",
            f"Old best{earlier[2].score}500:51",
            f"Typical{earlier[1].score}300:31",
        ]
    )
    expect(table.result).to_contain_text("Your first Addiction win")
    expect(table.result).to_contain_text("You are 1st on the all-time leaderboard.")

    make_finished(make_account("Rival"), steps=60)
    table.open(earlier[2].id)
    expect(table.result).to_contain_text("You are 1st on the all-time leaderboard, with your best")
    expect(rows.nth(1)).to_have_text("Your best48860:43")
    expect(table.result).not_to_contain_text("Your best score")


def test_a_question_promises_nothing_of_an_untouched_game_and_ends_with_it(table, player):
    game = make_game(player)
    table.open(game.id).button("Give Up").click()
    expect(table.dialog).to_contain_text("A game without a move is not counted")
    Table(table.page.context.new_page()).open(game.id).give_up()
    expect(table.dialog).to_have_count(0)


def test_a_win_at_an_inhuman_pace_is_told_that_it_is_held(table, player):
    table.open(make_finished(player, ms_each=20).id)
    expect(table.result).to_contain_text("Not ranked until staff")


def test_a_guest_is_invited_to_sign_up_and_can_share_without_a_clipboard(page, table):
    page.add_init_script("""
        delete Navigator.prototype.clipboard;
        addEventListener("copy", ({target}) => window.copied = target.value);
    """)
    table.deal().play(["reshuffle"]).give_up()
    expect(table.result.get_by_role("link", name="Sign up")).to_have_attribute(
        "href", f"/accounts/signup/?next=/games/{table.id}/"
    )
    table.button("Copy link").click()
    expect(page.locator(".toast")).to_have_text("Link copied.")
    assert page.evaluate("copied") == page.url
