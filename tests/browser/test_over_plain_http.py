"""Friends on one network, whose browsers withhold the clipboard and WebCrypto."""

import pytest
from playwright.sync_api import expect

from games.models.races import Race
from tests.browser.pages import NETWORK_NAME, PHONE, Table, press
from tests.stock import stock_deals, winning_moves


@pytest.fixture(scope="module")
def server_settings():
    return {"ALLOWED_HOSTS": NETWORK_NAME}


def test_a_link_is_copied_and_a_race_is_run(new_page, server):
    stock_deals()
    site = f"http://{NETWORK_NAME}:{server.port}"
    host, friend = new_page(base_url=site), new_page(PHONE, touch=True, base_url=site)
    host.goto("/races/")
    assert host.evaluate("[navigator.clipboard, crypto.subtle, crypto.randomUUID]") == [None] * 3
    press(host, "Create a race")
    press(host, "Copy link")
    expect(host.get_by_text("Link copied.")).to_be_visible()

    friend.goto("/races/")
    friend.get_by_label("Have a code?").press("ControlOrMeta+v")
    expect(friend.get_by_label("Have a code?")).to_have_value(host.url)
    press(friend, "Join")
    expect(host.locator(".seats li")).to_have_count(2)
    press(host, "Start the race")

    tables = [Table(page).ready() for page in (host, friend)]
    tables[1].play(winning_moves(Race.objects.get().deal)[:12]).saved()
    expect(host.locator("#racing .rivals")).to_contain_text("12 moves")
    for table in tables:
        table.concede()
    expect(friend.get_by_role("heading", level=1)).to_have_text("You won the race")
