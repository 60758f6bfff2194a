"""A challenge between two people who are never online together."""

import re

from playwright.sync_api import expect

from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from tests.browser.pages import PHONE, Table, press, sign_in
from tests.factories import make_account
from tests.servers import wait_for
from tests.stock import WINNABLE, winning_moves


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()


def play_the_deal(page, steps):
    press(page, "Play the deal")
    table = Table(page).ready()
    expect(table.button("Hint")).to_be_hidden()
    expect(table.button("Pause")).to_be_hidden()
    table.play(steps).saved().give_up()


def test_from_the_link_to_the_rematch(page, new_page, server, tour, console_errors):
    deal, _ = (Deal.objects.create(**WINNABLE[5], in_stock=True) for _ in range(2))
    sign_in(page, server, make_account("Ann"))
    page.goto("/")
    page.get_by_role("link", name="Compete").click()
    page.get_by_role("link", name="Challenges", exact=True).click()
    page.get_by_label("Their name on this site").fill("Nobody")
    press(page, "Make the challenge")
    expect(page.get_by_role("alert").first).to_contain_text("No player has that name")
    console_errors.clear()
    page.get_by_label("Their name on this site").clear()
    press(page, "Make the challenge")
    link = page.get_by_label("Link to this challenge").input_value()
    line = winning_moves(deal)
    play_the_deal(page, [*line[:4], "reshuffle"])
    page.goto("about:blank")

    friend = new_page(PHONE)
    friend.goto(link)
    expect(friend.get_by_role("row", name="Ann")).to_have_text(re.compile(r"Ann\s+Has played\s*$"))
    expect(friend.locator(".card")).to_have_count(0)
    play_the_deal(friend, line[:15])
    guest = Game.objects.get(id=Table(friend).id).player
    follow(friend, "The challenge")
    expect(friend.get_by_role("row", name="Ann")).to_contain_text(re.compile(r"Ann\s+0\s+4"))
    friend.goto("about:blank")

    page.goto(link)
    tour.look("open challenge")
    press(page, "Close the challenge")
    Table(page).agree()
    expect(page.get_by_role("heading", level=1)).to_contain_text(guest.name)
    expect(page.locator(".boards figure")).to_have_count(2)
    expect(page.locator(".parting")).to_contain_text(re.compile("after 4 moves.*you reshuffled"))
    press(page, "Show where")
    expect(page.locator(".boards figcaption")).to_contain_text(["4 moves"] * 2)
    tour.look("closed challenge")
    page.goto("about:blank")

    friend.goto("/")
    follow(friend, "Result of the challenge")
    expect(friend.get_by_role("heading", level=1)).to_have_text("You won")
    press(friend, "Rematch")
    play_the_deal(friend, [])
    friend.close()

    page.goto("/")
    follow(page, "Play the challenge")
    play_the_deal(page, ["reshuffle"])
    wait_for(lambda: Contest.objects.filter(closed_at__isnull=False).count() == 2)  # Unasked.
    tour.visit("challenges", "/challenges/")
