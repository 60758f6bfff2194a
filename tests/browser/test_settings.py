"""Settings follow an account from device to device, and stay out of other people's."""

from playwright.sync_api import expect

from tests.browser.pages import press, sign_in
from tests.factories import make_account
from tests.servers import wait_for

PAGE = "/accounts/password/reset/done/"


def choose(page, *labels):
    press(page, "Settings")
    for label in labels:
        page.get_by_label(label).click()
    page.keyboard.press("Escape")


def expect_in_force(page, **settings):
    for name, value in settings.items():
        expect(page.locator("html")).to_have_attribute(f"data-{name}", value)


def expect_kept(page, player, **settings):
    page.wait_for_function("() => !Object.keys(JSON.parse(localStorage.account).unsent).length")
    player.user.refresh_from_db()
    assert player.user.settings == settings


def test_a_guest_signs_in_on_two_devices_and_one_goes_offline(new_page, server, console_errors):
    zoe, tablet, phone = make_account("Zoë"), new_page(), new_page()
    for device, theme in (tablet, "dark"), (phone, "light"):
        device.goto(PAGE)
        from_1_0 = {"theme": theme, "aids": True, "sound": device is phone}
        device.evaluate("old => { localStorage.settings = JSON.stringify(old) }", from_1_0)
        sign_in(device, server, zoe)
        device.reload()
        expect_kept(device, zoe, theme="dark", **{"sound": True} if device is phone else {})
    expect_in_force(phone, theme="dark", sound="true")

    tablet.context.set_offline(True)
    choose(tablet, "Wine")
    expect_in_force(tablet, cloth="wine")
    wait_for(lambda: tablet.title() and console_errors).clear()
    choose(phone, "Stars")
    expect_kept(phone, zoe, theme="dark", sound=True, back="stars")
    tablet.context.set_offline(False)
    expect_in_force(tablet, cloth="wine", back="stars", sound="true")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    expect_in_force(phone, cloth="wine", back="stars")


def test_a_shared_device_gives_each_their_own(page, server, console_errors):
    ann, bob = make_account("Ann"), make_account("Bob")
    page.goto(PAGE)
    choose(page, "Slate")
    sign_in(page, server, ann)
    page.reload()
    choose(page, "Wine", "Tartan")
    expect_kept(page, ann, cloth="wine", back="tartan")

    sign_in(page, server, bob)
    choose(page, "Fans")  # In a tab that still takes itself for Ann's.
    wait_for(lambda: page.title() and console_errors).clear()
    page.reload()
    expect_in_force(page, cloth="slate", back="rosette")
    expect_kept(page, bob, cloth="slate")

    choose(page, "Dark")
    expect_kept(page, bob, cloth="slate", theme="dark")
    page.context.clear_cookies()
    page.reload()
    expect_in_force(page, cloth="slate", theme="auto")
    assert "Bob" not in page.evaluate("JSON.stringify(localStorage)")
