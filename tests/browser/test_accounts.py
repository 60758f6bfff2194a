import csv
import json
import re
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import PHONE, Table, press, sign_in
from tests.factories import make_account, make_finished
from tests.signing import PASSWORD


def test_a_guest_signs_up_and_finds_their_game_in_history_and_on_the_leaderboard(page, new_page):
    table = Table(page).deal().play(["reshuffle"])
    table.give_up()
    game = f'a[href^="/games/{table.id}/"]'

    page.goto("/history/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(" Zoë ")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The same password again").fill(PASSWORD)
    press(page, "Sign up")
    expect(page.locator("main header")).to_contain_text("The games of Zoë")
    expect(page.get_by_role("row").filter(has=page.locator(game))).to_contain_text("Gave up")

    page.get_by_role("link", name="Compete").click()
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.get_by_role("row").filter(has=page.locator(game))).to_contain_text("Zoë")

    phone = new_page(PHONE)
    phone.goto("/accounts/login/?next=/history/")
    phone.get_by_label("Name").fill("ZOË")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Sign in")
    expect(phone.locator(game)).to_be_visible()


def test_a_token_is_shown_once_and_then_revoked(page, server, tour):
    sign_in(page, server, make_account("Hal", PASSWORD))
    page.goto("/account/")
    page.get_by_role("link", name="Tokens").click()
    secret, revoke = page.locator(".secret"), page.get_by_role("button", name="Revoke")

    def make(name):
        page.get_by_label("Name of a new token").fill(name)
        page.get_by_role("button", name="Make token").dblclick()
        expect(secret).to_contain_text("addiction_")

    make("W" * 40)
    tour.look("a new token")
    page.reload()
    expect(revoke).to_have_count(1)
    expect(secret).to_have_count(0)
    expect(page.locator("[aria-invalid]")).to_have_count(0)

    make("Another")
    page.get_by_role("link", name="Declare a bot").click()
    page.wait_for_url("**/bot/")
    tour.look("declare a bot")
    page.go_back()
    expect(revoke).to_have_count(2)
    expect(secret).to_have_count(0)
    press(page, "Revoke Another")
    expect(revoke).to_have_count(1)


def test_a_player_filters_downloads_hides_and_leaves(page, server):
    player = make_account("AC/DC 100%?", PASSWORD)
    won = make_finished(player)
    make_finished(player, steps=3)
    sign_in(page, server, player)

    page.goto("/account/")
    page.get_by_role("link", name="Profile", exact=True).click()
    rows = page.locator("tbody tr")
    for result, count in (("Won", 1), ("Any", 2)):
        page.get_by_role("link", name=result, exact=True).click()
        expect(rows).to_have_count(count)

    page.goto("/account/")
    files = {}
    for kind in ("JSON", "CSV"):
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Download {kind}").click()
        files[kind] = Path(download.value.path()).read_text("utf-8-sig")
    assert won.id in [game["id"] for game in json.loads(files["JSON"])["games"]]
    assert won.id in [row["id"] for row in csv.DictReader(files["CSV"].splitlines())]

    press(page, "Make private")
    expect(page.get_by_role("status")).to_contain_text("hidden")

    page.get_by_role("link", name="Delete account").click()
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert page.request.get(f"/api/games/{won.id}").status == 404


def test_a_double_click_signs_up_once(page):
    page.goto("/accounts/signup/?next=/rules/")
    page.get_by_label("Name").fill("Hasty")
    for password in page.locator("[type=password]").all():
        password.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 50); }"
    )
    expect(page.get_by_role("link", name="Hasty")).to_be_visible()


def test_dates_are_shown_in_the_readers_time_zone(new_page, server):
    player = make_account("Ichiro")
    make_finished(player, steps=1, ended_at=datetime(2026, 3, 4, 23, 30, tzinfo=UTC))
    page = new_page(timezone_id="Asia/Tokyo", locale="ja-JP")
    page.goto(player.get_absolute_url())
    # Whether the hour has a zero before it differs between versions of Chromium.
    expect(page.locator("tbody time")).to_have_text(re.compile("^5 Mar 2026, 0?8:30$"))
