"""Looking at pages: each must pass axe and fit its window, light and dark, large and small.

With SCREENSHOTS naming a folder, each is also pictured there, at every size in both themes.
"""

import os
from itertools import product
from pathlib import Path

from tests.browser.pages import DESKTOP, PHONE, SIZES, assert_accessible

_FOLDER = os.environ.get("SCREENSHOTS")

#: Whatever can be scrolled sideways, and is not meant to be.
_TOO_WIDE = """[...document.querySelectorAll("html, .data-scroll")]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.className)"""
_END_TRANSITIONS = "document.getAnimations().forEach(animation => animation.finish())"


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
        for size, theme in (PHONE, "dark"), (DESKTOP, "light"):
            self._show(size, theme)
            assert_accessible(self.page, f"{name}, {theme}")
            assert self.page.evaluate(_TOO_WIDE) == [], name
        # Chromium itself logs the status of a page that says no.
        errors, own = self._console_errors, f"with a status of {status} "
        errors[:] = [error for error in errors if not (own in error and self.page.url in error)]
        assert errors == [], name

    def _picture(self, name):
        for size, theme in product(SIZES, ("light", "dark")):
            self._show(size, theme)
            path = Path(_FOLDER, f"{name} {size[0]} {theme}.png".replace(" ", "-"))
            self.page.screenshot(path=path, full_page=True, caret="initial")

    def _show(self, size, theme):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.emulate_media(color_scheme=theme)
        self.page.evaluate(_END_TRANSITIONS)
