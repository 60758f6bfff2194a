"""Looking at pages: each must pass axe and fit its window, light and dark, large and small.

A page that shows cards must also fit a desktop and a tablet, with either deck.
With SCREENSHOTS naming a folder, each is also pictured there, at every size in both themes.
"""

import os
from itertools import product
from pathlib import Path

from tests.browser.pages import DESKTOP, PHONE, TABLET, assert_accessible
from tests.browser.screens import AWKWARD, USUAL, Screen, misfits, show_on

_FOLDER = os.environ.get("SCREENSHOTS")

#: Whatever can be scrolled sideways, and is not meant to be.
_TOO_WIDE = """[...document.querySelectorAll("html, .data-scroll")]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.className)"""


class Tour:
    def __init__(self, page, console_errors):
        self.page = page
        self._console_errors = console_errors

    def visit(self, name, path, status=200):
        assert self.page.goto(path).status == status, name
        self.look(name, status)

    def look(self, name, status=200):
        """At the page as it stands."""
        if _FOLDER:
            self._picture(name)
        if "/admin/" not in self.page.url:  # Its layout is Django's.
            for screen in *AWKWARD, Screen(*PHONE):
                self._assert_fits(name, screen)
        if self.page.locator(".card").count():
            for deck, size in product(("clear", "traditional"), (TABLET, DESKTOP)):
                self.page.evaluate("deck => { document.documentElement.dataset.deck = deck }", deck)
                self._assert_fits(f"{name}, {deck}", Screen(*size))
        for size, theme in (PHONE, "dark"), (DESKTOP, "light"):
            self._show(Screen(*size), theme)
            assert_accessible(self.page, f"{name}, {theme}")
            assert self.page.evaluate(_TOO_WIDE) == [], name
        # Chromium itself logs the status of a page that says no.
        errors, own = self._console_errors, f"with a status of {status} "
        errors[:] = [error for error in errors if not (own in error and self.page.url in error)]
        assert errors == [], name

    def _assert_fits(self, name, screen):
        show_on(self.page, screen)
        faults = misfits(self.page) + self.page.evaluate(_TOO_WIDE)
        assert not faults, "\n".join([f"{name}, {screen}", *faults])

    def _picture(self, name):
        for screen, theme in product(USUAL, ("light", "dark")):
            self._show(screen, theme)
            path = Path(_FOLDER, f"{name} {screen.width} {theme}.png".replace(" ", "-"))
            self.page.screenshot(path=path, full_page=True, caret="initial")

    def _show(self, screen, theme):
        self.page.emulate_media(color_scheme=theme)
        show_on(self.page, screen)
