"""Races in real browsers."""

import re
from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.models.deals import Deal
from games.models.races import Race, Strength
from games.services.races import requests
from games.services.seats import move_seats
from tests.browser.pages import PHONE, SIZES, Table, overflow, press, sign_in
from tests.factories import make_account, play
from tests.races.rooms import age, finish, games_of, go_on, guests, lobby_of, running_race
from tests.stock import stock_deals, winning_moves
from tests.vectors import steps_of


def heading(page):
    return page.get_by_role("heading", level=1)


def code_on(page):
    page.wait_for_url(re.compile(r"/races/\w+/"))
    return page.url.split("/")[-2]


def test_three_browsers_go_from_link_to_lobby_race_podium_and_rematch(new_page):
    stock_deals()
    host, friend, phone = pages = new_page(), new_page(), new_page(PHONE, touch=True)
    host.goto("/races/")
    press(host, "Create a race")
    code = code_on(host)
    friend.goto(host.get_by_label("Link to this race").input_value())
    expect(host.locator(".seats li")).to_have_count(2)
    phone.goto("/races/")
    phone.get_by_label("Have a code?").fill(host.locator(".race-code").inner_text().lower())
    press(phone, "Join")
    host.get_by_role("combobox", name="Clock").select_option("15")
    for page in pages:
        expect(page.locator(".seats li")).to_have_count(3)
        expect(page.locator('[data-part="clock"]')).to_have_text("15 minutes")
    expect(friend.get_by_role("button", name="Start the race")).to_be_hidden()

    press(host, "Start the race")
    tables = [Table(page).ready() for page in pages]
    assert len({table.board() for table in tables}) == 1
    dealt, line = tables[0].board(), winning_moves(Race.objects.get(code=code).deal)
    tables[1].play(line[:5]).saved()
    expect(phone.locator("#racing .rivals li").nth(1)).to_contain_text("5 moves")
    friend.reload()
    expect(tables[1].ready().counter("moves")).to_have_text("5")
    play(games_of(code)[1], line[5:-1], ms_each=1)
    friend.reload()
    tables[1].ready().play(line[-1:])
    expect(friend.locator("#watching")).to_contain_text("Finished with 48 placed")
    expect(friend.locator("[data-card]:visible")).to_have_count(0)
    expect(friend.get_by_role("button", name="Quick race")).to_be_visible()
    expect(friend.get_by_role("link", name="Your game", exact=True)).to_have_attribute(
        "href", f"/games/{games_of(code)[1].id}/"
    )
    tables[0].concede()
    tables[2].concede()

    expect(heading(friend)).to_have_text("You won the race")
    expect(heading(host)).to_have_text("You share 2nd place")
    expect(host.locator('.podium [data-rank="2"] .racer')).to_have_count(2)
    winners_board = host.locator(".boards figure").first
    expect(winners_board.locator(".placed")).to_have_count(48)
    host.get_by_label("Time in the race").fill("0")
    cards = host.locator(".boards [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")
    assert cards == [card for card in dealt if card] * 3
    expect(winners_board.get_by_role("link", name="Analyse")).to_have_attribute(
        "href", f"/analysis/?game={games_of(code)[1].id}&at=0"
    )
    host.get_by_label("Speed").select_option("8")
    press(host, "Play the replay")
    expect(winners_board.locator(".placed")).to_have_count(48)
    assert overflow(phone)[0] == 0
    expect(friend.get_by_role("link", name="Review your game")).to_have_attribute(
        "href", f"/games/{games_of(code)[1].id}/review/"
    )

    press(phone, "Rematch")
    for page in pages:
        expect(heading(page)).to_have_text("Rematch")
        expect(page.locator(".seats li")).to_have_count(3)
    assert {code_on(page) for page in pages} == {Race.objects.get(code=code).rematch_id}
    expect(phone.get_by_role("button", name="Start the race")).to_be_visible()


def test_the_countdown_follows_the_server_and_seven_rivals_fit_beside_the_board(page, table, tour):
    stock_deals()
    host, *others = guests(6)
    code = lobby_of([host, *others]).code
    requests.add_bot(code=code, host=host, strength=Strength.NOVICE)
    page.clock.set_fixed_time("2001-01-01T00:00:00")
    page.goto(f"/races/{code}/")
    expect(page.locator(".seats li")).to_have_count(8)
    page.goto("about:blank")
    requests.start(code=code, host=host)
    age(code, -90)
    page.goto(f"/races/{code}/")
    expect(page.locator(".countdown b")).to_have_text(re.compile(r"^[6-9]\d$"))
    expect(page.locator("[data-card]")).to_have_count(0)
    tour.look("countdown")
    page.context.set_offline(True)
    expect(table.message).to_contain_text("Offline")
    page.context.set_offline(False)
    age(code, 93)

    table.ready()
    page.goto("/")
    page.get_by_role("link", name="Return to it").click()
    table.ready()
    expect(page.get_by_role("img", name="Bot:")).to_have_count(1)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert overflow(page) == (0, 0)
        expect(page.locator("#racing .rivals li").nth(6)).to_be_in_viewport(ratio=0.99)
        expect(table.slot(51)).to_be_in_viewport(ratio=0.99)


def test_quick_race_offers_a_bot_after_ten_seconds_and_one_click_watches(new_page):
    stock_deals()
    player, watcher = new_page(), new_page()
    player.goto("/races/")
    press(player, "Quick race")
    code = code_on(player)
    expect(heading(player)).to_have_text("Quick race")
    Race.objects.filter(code=code).update(touched_at=F("touched_at") - timedelta(seconds=10))
    watcher.goto("/races/")
    watcher.get_by_role("link", name=f"Watch race {code}").click()
    expect(player.locator("#lobby .audience")).to_have_text("1 watching")
    player.get_by_role("button", name="Add a bot: Novice").evaluate("b => (b.click(), b.click())")
    expect(watcher.locator(".seats li")).to_have_count(2)
    age(code, 5)

    Table(player).ready()
    expect(watcher.get_by_role("list", name="Players").get_by_role("listitem")).to_have_count(2)
    expect(watcher.locator("#watching")).to_be_visible()
    expect(watcher.locator("[data-card]")).to_have_count(0)
    player.goto("about:blank")
    expect(watcher.locator("#watching")).to_contain_text("Offline")
    player.goto(f"/races/{code}/")
    Table(player).ready().concede()
    expect(player.locator("#results")).to_contain_text("Not rated: you raced as a guest")


def test_the_lobby_keeps_the_focus_when_a_button_goes(page):
    page.goto("/races/")
    press(page, "Create a race")
    press(page, "Add a bot: Novice")
    page.get_by_role("button", name="Remove Novice Bot").press("Enter")
    expect(page.locator(".seats li")).to_have_count(1)
    expect(heading(page)).to_be_focused()


def test_a_removed_player_who_reloads_only_watches(new_page):
    host, friend = new_page(), new_page()
    host.goto("/races/")
    press(host, "Create a race")
    friend.goto(f"/races/{code_on(host)}/")
    host.get_by_role("button", name="Remove").click()
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(friend.locator(".seats li")).to_have_count(1)
    friend.reload()
    expect(friend.locator("#lobby")).to_contain_text("The host removed you")
    expect(host.locator("#lobby .audience")).to_have_text("1 watching")
    expect(friend.get_by_role("button", name="Join the race")).to_be_hidden()


def test_of_two_seats_only_one_is_you_and_the_other_can_be_given_up(page):
    code = lobby_of(guests(2)).code
    page.goto(f"/races/{code}/")
    expect(page.locator(".seats li")).to_have_count(3)
    _, other, own = Race.objects.get(code=code).entrants.all()
    move_seats(other.player, own.player)
    page.reload()
    expect(page.locator(".seats .badge")).to_have_text(["Host", "You", "Second seat"])
    press(page, "Give up your second seat")
    expect(page.locator(".seats .badge")).to_have_text(["Host", "You"])


def test_a_watcher_is_told_when_the_lobby_closes(page, tour):
    (host,) = guests(1)
    code = lobby_of([host]).code
    page.goto(f"/races/{code}/?watch")
    expect(page.locator("#lobby .audience")).to_have_text("1 watching")
    idle = {name: F(name) - timedelta(minutes=30) for name in ("touched_at", "due_at")}
    Race.objects.filter(code=code).update(**idle)
    expect(page.locator("#closed")).to_contain_text("its lobby closed")
    tour.look("lobby closed")


def test_the_podium_of_a_quick_race_shows_new_ratings_and_names_as_text(page):
    stock_deals()
    players = make_account("<b>مريم</b>"), make_account("Bo")
    race, _ = (requests.join_quick(player=player) for player in players)
    race = go_on(go_on(race, 5), 200)
    play(games_of(race)[0], winning_moves(race.deal))
    finish(race)
    page.goto(f"/races/{race.code}/")
    expect(heading(page)).to_have_text("\u2068<b>مريم</b>\u2069 won the race")
    expect(page.locator(".rating").first).to_have_text(re.compile(r"Rating \d,\d{3} \(\+\d+\)"))
    expect(page.locator("#results tbody .badge")).to_have_text(["Finished", "Gave up"])
    expect(page.locator(".boards figure")).to_have_count(2)


def test_a_stuck_racer_can_keep_going_before_the_race_ends_and_after(page, server, table):
    Deal.objects.filter(in_stock=True).delete()
    Deal.objects.create(seed="11", in_stock=True)
    race = running_race([player := make_account("Cy"), *guests(1)], elapsed=10)
    stuck = play(games_of(race)[0], steps_of("11"), ms_each=1)
    sign_in(page, server, player)
    page.goto(race.get_absolute_url())
    expect(page.locator("#watching").get_by_role("button", name="Keep going")).to_be_visible()
    finish(race)
    page.reload()
    expect(page.locator("#results")).to_be_visible()
    press(page, "Keep going")
    page.wait_for_url(re.compile("/games/"))
    assert table.ready().board() == stuck.play.board
