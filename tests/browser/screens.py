"""Windows of different sizes and fonts, and what does not fit in them."""

from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.pages import SIZES

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")
_END_TRANSITIONS = "document.getAnimations().forEach(animation => animation.finish())"
#: Observers are told in the order of their making, so the page's own have redrawn by then.
_RESIZED = """new Promise(done => new ResizeObserver((_, observer) => done(observer.disconnect()))
    .observe(document.documentElement))"""


class Screen(NamedTuple):
    width: int
    height: int
    #: The browser's own setting, in pixels.
    font: int = 16


USUAL = [Screen(*size) for size in SIZES]
#: A 1366x768 laptop at 150%, and a phone on its side with the browser's bars showing.
ZOOMED_LAPTOP, SHALLOW_PHONE = Screen(911, 433), Screen(640, 280)
LARGE_FONT_PHONE = Screen(390, 700, font=24)
AWKWARD = [ZOOMED_LAPTOP, SHALLOW_PHONE, LARGE_FONT_PHONE]


def show_on(page, screen):
    page.set_viewport_size({"width": screen.width, "height": screen.height})
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": screen.font}})
    expect(page.locator("html")).to_have_css("font-size", f"{screen.font}px")
    page.evaluate(_RESIZED)
    page.evaluate(_END_TRANSITIONS)


def misfits(page):
    return page.evaluate(MISFITS)
