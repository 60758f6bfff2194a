"""A site with the widest name allowed, where staff invite a guest."""

import pytest
from playwright.sync_api import expect

from games.models.players import Player, User
from games.models.sign_up_links import SignUpLink
from tests.browser.pages import Table, assert_accessible, overflow, press, sign_in
from tests.signing import PASSWORD


@pytest.fixture(scope="module")
def server_settings():
    return {
        "ADDICTION_SITE_NAME": "W" * 40,
        "ADDICTION_CONTACT": f"{'w' * 50}@club.example",
        "ADDICTION_SIGNUP": "invite",
    }


def test_a_guest_on_a_phone_joins_by_a_link_that_staff_copied(new_page, server):
    staff = new_page(permissions=["clipboard-read"])
    sign_in(staff, server, Player.objects.create(user=User.objects.create_superuser("Staff")))
    staff.goto("/admin/games/signuplink/add/")
    staff.get_by_label("Note").fill("Aunt May")
    staff.get_by_role("button", name="Save", exact=True).dblclick(delay=10)
    press(staff, "Copy")
    assert SignUpLink.objects.count() == 1
    assert_accessible(staff)

    phone = new_page((320, 640), touch=True)
    table = Table(phone).deal().play(["reshuffle"])
    table.give_up()
    expect(table.result.get_by_role("link", name="Sign up with an invitation")).to_be_visible()
    for path in "/", "/about/", staff.evaluate("navigator.clipboard.readText()"):
        phone.goto(path)
        assert overflow(phone)[0] == 0, path
        expect(phone.get_by_role("banner").get_by_label("Settings")).to_be_in_viewport(ratio=1)
    phone.get_by_label("Name").fill("May")
    for password in phone.locator("[type=password]").all():
        password.fill(PASSWORD)
    phone.get_by_role("button", name="Sign up").dblclick()  # The link has one use.
    expect(phone.locator(".toast")).to_contain_text("May")
    assert Player.objects.get(name="May").games.count() == 1
