"""A group's month, from its making to its winner, and the news that comes of it."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models.groups import Group
from games.models.players import User
from games.selectors.dailies import DAY
from tests.browser.pages import PHONE, Table, press, sign_in
from tests.factories import make_account
from tests.groups.circles import daily_result, group_of
from tests.leaderboards.results import make_daily, make_result
from tests.signing import PASSWORD
from tests.stock import winning_moves


def rows_of(page, section):
    return page.get_by_role("region", name=section).locator("tbody tr")


def test_a_groups_month(page, new_page, server):
    today, ann = timezone.localdate(), make_account("Ann")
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
    page.get_by_role("link", name="Inbox 1", exact=True).click()
    page.get_by_role("link", name="Bo has joined “The Lindqvists”.").click()
    expect(page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()

    deal = make_daily(today)
    make_result(ann, 1, day=today)
    phone.reload()
    expect(phone.get_by_text("Played by Ann.")).to_be_visible()
    phone.get_by_role("link", name="Play today’s daily").click()
    press(phone, "Play today’s daily")
    Table(phone).ready().play(winning_moves(deal)[:19]).saved().give_up()
    phone.goto(link)
    expect(rows_of(phone, "Today’s daily")).to_contain_text(["Bo", "Ann"])
    expect(rows_of(phone, f"{today:%B %Y}")).to_have_text(["1 Bo 1 100", "2 Ann 1 0"])

    # The server's clock stays, so it is the group that is moved back, by two months.
    last = (today.replace(day=1) - DAY).replace(day=1) - DAY
    began = timezone.now() - (today - last) - timedelta(days=5)
    Group.objects.update(made_at=began)
    Group.objects.get().memberships.update(joined_at=began)
    bo = User.objects.get(username="Bo").player
    for days, scores in enumerate([(48, 20), (30, 30), (12, 11)]):
        for player, score in zip((ann, bo), scores, strict=True):
            daily_result(player, last - days * DAY, score)
    phone.reload()
    phone.get_by_role("link", name=f"Ann {last:%B %Y}, with 250 points").click()
    expect(rows_of(phone, f"{last:%B %Y}")).to_have_text(["1 Ann 3 250", "2 Bo 3 50"])

    page.reload()
    page.get_by_role("link", name="2 members").click()
    press(page, "Leave the group")
    press(page, "Stay")
    press(page, "Leave the group")
    expect(page.get_by_role("dialog")).to_contain_text("Bo becomes the owner.")
    press(page, "Leave")
    expect(page.get_by_text("You have left the group.")).to_be_visible()
    phone.goto("/")
    expect(phone.locator("#today")).to_contain_text("You are now the owner of “The Lindqvists”.")


def test_a_tour_of_a_busy_group(tour, page, server):
    today = timezone.localdate()
    people = [make_account(name) for name in ("Ada", "W" * 24, "مريم", "<b>Cy</b>", "千尋")]
    group = group_of(*people, name="W" * 40, since=timezone.now() - 70 * DAY)
    for days in 0, 1, 31, 62:
        for place, player in enumerate(people):
            daily_result(player, today - days * DAY, 48 - (place * 11 + days) % 40, 90 + place)
    tour.visit("invitation", group.get_absolute_url())
    sign_in(page, server, people[0])
    tour.visit("inbox", "/inbox/")
    tour.visit("groups", "/groups/")
    tour.visit("group", group.get_absolute_url())
    tour.visit("members", f"{group.get_absolute_url()}members/")
