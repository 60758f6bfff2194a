"""Real Chromium. Every page that a test opens fails it on a console error."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP, NETWORK_NAME, PATIENCE_MS, Table, left_out
from tests.browser.tour import Tour
from tests.get_browser import system_chromium

#: No emulated GPU, and no address bar drawn for each window: neither is looked at.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=InitialWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "WebUIOmniboxPopup,WebUIReloadButton,PreloadTopChromeWebUI,PaintHolding",
]
#: A name for this machine that, unlike localhost, the browser does not trust over plain HTTP.
NEIGHBOURLY = f"--host-resolver-rules=MAP {NETWORK_NAME} 127.0.0.1"
#: A service worker would hide requests from the tests that hold them up or count them.
USUAL = {"reduced_motion": "reduce", "service_workers": "block"}

expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = system_chromium()
        if not path and not Path(playwright.chromium.executable_path).exists():
            left_out("No Chromium is on PATH, and Playwright has none of its own.")
        yield playwright.chromium.launch(executable_path=path, args=[*LEAN, NEIGHBOURLY])


def is_about_a_cut_link(message):
    """Chromium itself reports each try of socket.js or inbox.js on a link that a test has cut."""
    url = message.location["url"]
    is_probe = message.text.startswith("Failed to load") and "/socket.js" in url
    is_count = "net::ERR_" in message.text and url.endswith("/api/inbox/unread")
    return is_probe or is_count or message.text.startswith("WebSocket connection")


@pytest.fixture
def console_errors():
    """A test that provokes an error looks at this list, and clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, server, console_errors):
    """Opens a page in a browser of its own. Options are those of Playwright's `new_context`."""
    contexts = []

    def note(message):
        if message.type == "error" and not is_about_a_cut_link(message):
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(size=DESKTOP, *, touch=False, **options):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            **{"base_url": server.url, **USUAL, **options},
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda error: console_errors.append(error.error.stack))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def table(page):
    return Table(page)


@pytest.fixture
def tour(page, console_errors):
    return Tour(page, console_errors)
