"""A group's month, from its making to its winner, and the news that comes of it."""

import signal
from datetime import date

import pytest
from playwright.sync_api import expect

from games.models.groups import Group
from games.selectors.dailies import DAY
from tests.browser.pages import PHONE, Table, press, sign_in
from tests.cup.weeks import make_cup, make_try
from tests.factories import make_account
from tests.groups.circles import daily_result
from tests.leaderboards.results import make_daily
from tests.servers import wait_for
from tests.signing import PASSWORD
from tests.stock import winning_moves


@pytest.fixture(scope="module")
def server_settings():
    return {"DJANGO_SETTINGS_MODULE": "tests.cup.clock_settings"}


def rows_of(page, section):
    return page.get_by_role("region", name=section).locator("tbody tr")


def servers_week(page):
    return date.fromisoformat(page.request.get("/api/cup").json()["week"])


def skip_a_week(page, server):
    week = servers_week(page)
    server.process.send_signal(signal.SIGUSR1)
    wait_for(lambda: servers_week(page) > week)


def test_a_groups_month(page, new_page, server, tour):
    week, ann = servers_week(page), make_account("Ann")
    today = week + 2 * DAY
    month = f"{today:%B %Y}"
    sign_in(page, server, ann)
    page.clock.install()
    page.goto("/groups/")
    page.get_by_label("Its name").fill("The Lindqvists")
    press(page, "Make the group")
    link = page.get_by_label("Link to this group").input_value()
    page.wait_for_load_state()

    phone = new_page(PHONE)
    phone.goto(link)
    phone.get_by_role("link", name="Sign up").click()
    phone.get_by_label("Name").fill("Bo")
    for password in phone.locator("[type=password]").all():
        password.fill(PASSWORD)
    press(phone, "Sign up")
    press(phone, "Join the group")
    expect(phone.get_by_role("link", name="2 members")).to_be_visible()

    page.clock.fast_forward(31_000)
    page.get_by_role("link", name="You Ann 1", exact=True).click()
    page.get_by_role("link", name="Inbox 1", exact=True).click()
    expect(
        joined := page.get_by_role("link", name="Bo has joined “The Lindqvists”.")
    ).to_be_visible()
    tour.look("inbox")
    joined.click()
    expect(page.get_by_role("link", name="You Ann", exact=True)).to_be_visible()

    deal = make_daily(today)
    daily_result(ann, today, 1)
    phone.reload()
    expect(phone.get_by_text("Played by Ann.")).to_be_visible()
    phone.get_by_role("link", name="Play today’s daily").click()
    press(phone, "Play today’s daily")
    Table(phone).ready().play(winning_moves(deal)[:19]).saved().give_up()
    phone.goto(link)
    expect(rows_of(phone, "Today’s daily")).to_contain_text(["Bo", "Ann"])
    expect(rows_of(phone, month)).to_have_text(["1 Bo 1 100", "2 Ann 1 0"])

    # Ann draws another day with a newcomer, which is not enough.
    cup, newcomer = make_cup(week), make_account("W" * 24)
    Group.objects.get().memberships.create(player=newcomer)
    for player in ann, newcomer:
        daily_result(player, today.replace(day=1 if today.day > 1 else 2), 48)
        make_try(player, cup, 1)
    page.reload()
    expect(rows_of(page, "This week’s cup")).to_contain_text(["Ann", newcomer.name])
    expect(page.get_by_role("heading", name="Past winners")).to_be_hidden()
    tour.look("group")

    for _ in range(5):
        skip_a_week(page, server)
    phone.reload()
    expect(phone.get_by_text("No points yet.")).to_be_visible()
    phone.get_by_role("link", name=f"Bo {month}, with 100 points").click()
    expect(rows_of(phone, month)).to_contain_text(["1 Bo 1 100", "2 Ann 2 50", "1 50"])

    tour.visit("groups", "/groups/")
    tour.visit("members", f"{link}members/")
    press(page, "Leave the group")
    expect(page.get_by_role("dialog")).to_contain_text("Bo becomes the owner.")
    press(page, "Leave")
    expect(page.get_by_text("You have left the group.")).to_be_visible()
    phone.goto("/")
    expect(phone.locator("#today")).to_contain_text("You are now the owner of “The Lindqvists”.")
