"""How long the front page takes on a poor connection, at a first visit and at a later one."""

import argparse
from collections import defaultdict
from statistics import median
from typing import Final
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from benchmarks.chromium import chromium
from benchmarks.servers import site
from benchmarks.slow_link import SlowLink, slow_link

_ROUND_TRIP: Final = 0.4
_BYTES_A_SECOND: Final = 50_000

#: Notes, by the page's own clock, when each thing is first on the screen. Deal is pressed as soon
#: as it is there, and so may be before its script is.
_WATCH: Final = """
    const SIGNS = {
        ready: () => document.querySelector(".cell"),
        personal: () => document.querySelector("html:not([data-kept]) .resume"),
        dealt: () => document.querySelector("[data-card]"),
    };
    window.seen = {};
    (function look() {
        for (const [name, shows] of Object.entries(SIGNS)) {
            if (shows()) requestAnimationFrame(() => (seen[name] ??= performance.now()));
        }
        const deal = document.querySelector('.welcome [data-deal="new"]');
        if (deal && !localStorage.pressed) {
            localStorage.pressed = true;
            deal.click();
        }
        requestAnimationFrame(look);
    })();
"""


def _seconds_until(page: Page, sign: str) -> float:
    return float(page.wait_for_function(f"() => seen.{sign}").json_value()) / 1000


def _two_visits(browser: Browser, link: SlowLink) -> dict[str, float]:
    figures, start = {}, link.down.carried
    with browser.new_context(viewport={"width": 1024, "height": 768}) as context:
        context.add_init_script(_WATCH)
        page = context.new_page()
        page.goto(link.url, wait_until="commit")
        figures["first visit: ready, s"] = _seconds_until(page, "ready")
        figures["first visit: dealt, s"] = _seconds_until(page, "dealt")
        figures["first visit: KB by then, with headers"] = (link.down.carried - start) / 1000
        installed = "navigator.serviceWorker.ready.then(() => performance.now())"
        figures["first visit: fit for offline, s"] = page.evaluate(installed) / 1000
        figures["first visit: KB in all"] = (link.down.carried - start) / 1000
        page.close()

        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")  # As it would be after a while.
        page.goto(link.url, wait_until="commit")
        figures["later visit: ready, s"] = _seconds_until(page, "ready")
        figures["later visit: with the player's own news, s"] = _seconds_until(page, "personal")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, figures = parser.parse_args().rounds, defaultdict(list)
    with site() as server:
        port = urlsplit(server.url).port or 0
        with (
            slow_link(port, round_trip=_ROUND_TRIP, bytes_a_second=_BYTES_A_SECOND) as link,
            chromium() as browser,
        ):
            for _ in range(rounds):
                for name, figure in _two_visits(browser, link).items():
                    figures[name].append(figure)
    for name, all_ in figures.items():
        print(f"{name:48}median {median(all_):6.2f}, from {min(all_):.2f} to {max(all_):.2f}")


if __name__ == "__main__":
    main()
