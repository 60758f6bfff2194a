"""A week's cup across its close, on a site that makes the cup and its pace-setters by itself."""

import re
import signal

import pytest
from playwright.sync_api import expect

from games.models.contests import Contest
from games.models.games import Game
from games.models.pace import Pace
from tests.browser.pages import Table, press, sign_in
from tests.cup.weeks import make_try
from tests.factories import make_account
from tests.servers import wait_for
from tests.stock import stock_deals, winning_moves


@pytest.fixture(scope="module")
def server_settings(shared_db):
    stock_deals(copies=4)  # Enough that it never searches.
    return {
        "DJANGO_SETTINGS_MODULE": "tests.cup.clock_settings",
        "ADDICTION_DEAL_STOCK": "1",
        "ADDICTION_PACE_SETTERS": "on",
    }


def test_a_week_and_its_close(page, server, tour, console_errors):
    wait_for(lambda: Pace.objects.count() == 20)
    cup, ann = Contest.objects.get(), make_account("Ann")
    for place, name in enumerate(("W" * 24, "مريم", "Bo")):
        rival = make_account(name)
        for number in range(1, 5 - place):
            make_try(rival, cup, number, 48 - place)
    sign_in(page, server, ann)
    page.goto("/")
    page.get_by_role("link", name="Compete").click()
    expect(page.get_by_role("row").filter(has_text="Bot")).to_have_count(4)

    press(page, "Play deal 4")
    table = Table(page).ready()
    expect(table.button("Hint")).to_be_hidden()
    moves = winning_moves(cup.deals.get(number=4))
    table.play(moves[:6]).saved().give_up()
    expect(table.result).to_contain_text(re.compile(r"beat you by \d+ cards"))
    table.result.get_by_role("link", name="The cup", exact=True).click()
    expect(page.locator(".stats")).to_contain_text("4th of 4")
    press(page, "Play deal 1")
    left = Table(page).ready().play(winning_moves(cup.deals.get(number=1))[:3]).saved().id
    page.goto("/cup/")
    expect(page.get_by_role("link", name="Resume deal 1")).to_be_visible()

    server.process.send_signal(signal.SIGUSR1)
    wait_for(lambda: Contest.objects.get(pk=cup.pk).closed_at)
    assert Game.objects.get(id=left).status == "timed_out"
    with page.expect_response("**/api/cup/play"):  # The page is still last week's.
        press(page, "Play deal 2")
    expect(page.get_by_text("This cup has closed.")).to_be_visible()
    console_errors.clear()
    expect(page.get_by_role("link", name="Last week’s podium")).to_be_visible()
    expect(page.get_by_role("button", name="Play deal")).to_have_count(5)

    page.goto("/inbox/")
    page.get_by_role("main").get_by_role("link", name=re.compile("cup")).click()
    expect(page.get_by_role("region", name="Podium").get_by_role("listitem")).to_have_count(3)
    expect(page.locator(".stats")).to_contain_text(re.compile(r"Rating after this cup1,\d+ -\d+"))
    tour.look("cup closed")
    page.get_by_role("link", name="Results of deal 4").click()
    page.get_by_role("row", name="Sharp").get_by_role("link", name="Replay").click()
    expect(page.get_by_role("slider")).to_be_visible()
    page.goto("/cup/archive/")
    expect(page.get_by_role("main").get_by_role("listitem")).to_have_count(3)
    page.goto("/leaderboard/cup/")
    expect(page.get_by_text("You are 4th")).to_be_visible()
