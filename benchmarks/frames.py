"""How soon a move shows, and how evenly a win is celebrated, with the page's CPU slowed."""

import argparse
import json
from itertools import pairwise
from statistics import median, quantiles
from typing import Final

from playwright.sync_api import Browser, CDPSession, Page

from benchmarks import servers
from benchmarks.chromium import chromium
from games.engine.board import Move
from games.engine.seeds import deal
from games.solver.budget import PositionBudget
from games.solver.search import best_line

SEED: Final = "2"
FRAME_MS: Final = 1000 / 60
#: How long a finger rests on a card.
TAP_MS: Final = 80
#: Width, height and pixel density.
SCREENS: Final = {"tablet": (768, 1024, 1), "phone": (360, 640, 2)}

#: For each touch, the time to the first frame with a card in flight, and with the move counted.
_WATCH_MOVES: Final = """() => {
    window.delays = {"the card sets off": [], "all is redrawn": []};
    const moves = document.querySelector('[data-shows="moves"]');
    async function note(name, since, shows) {
        do await new Promise(requestAnimationFrame); while (!shows());
        // A message is handled only after the frame's style, layout and paint.
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => delays[name].push(performance.now() - since);
        port2.postMessage(0);
    }
    addEventListener("pointerup", ({timeStamp}) => {
        const before = moves.textContent;
        note("the card sets off", timeStamp, () => document.querySelector(".flying"));
        note("all is redrawn", timeStamp, () => moves.textContent !== before);
    }, true);
}"""
_MARK_CELEBRATION: Final = """() => {
    const table = document.querySelector(".table");
    window.celebrated = new Promise((resolve) => new MutationObserver(() => {
        const begun = performance.getEntriesByName("dance").length;
        if (!begun && table.querySelector(".shower i")) performance.mark("dance");
        if (begun && !table.querySelector(".shower")) resolve(performance.mark("bow").name);
    }).observe(table, {childList: true, subtree: true}));
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    slowdown = parser.parse_args().slowdown
    *moves, last = best_line(deal(SEED), [500, 2000], PositionBudget(1_000_000)).moves
    with servers.site() as server, chromium() as browser:
        for name, (width, height, density) in SCREENS.items():
            page = browser.new_page(
                viewport={"width": width, "height": height},
                device_scale_factor=density,
                has_touch=True,
                is_mobile=True,
            )
            page.goto(f"{server.url}/?seed={SEED}")
            page.get_by_role("button", name="Deal").click()
            page.wait_for_selector('[data-link="online"]')
            page.wait_for_function("() => navigator.serviceWorker.controller")
            page.wait_for_timeout(1000)
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            print(f"{name}, {width}x{height}, slowed {slowdown:g} times")
            _measure_moves(page, devtools, moves)
            _measure_celebration(browser, page, devtools, last)
            page.close()


def _play(page: Page, devtools: CDPSession, move: Move) -> None:
    """A 2 is dragged, since a tap might send it elsewhere."""
    find = """slots => slots.map((selector) => {
        const box = document.querySelector(selector).closest(".cell").getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    })"""
    card, gap = page.evaluate(find, [f'[data-card="{move.card}"]', f'[data-slot="{move.to}"]'])
    if not move.card.startswith("2"):
        finger = {"x": card[0], "y": card[1]}
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        page.wait_for_timeout(TAP_MS)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    page.mouse.move(*card)
    page.mouse.down()
    page.mouse.move(*gap)
    page.wait_for_timeout(TAP_MS)
    page.mouse.up()


def _measure_moves(page: Page, devtools: CDPSession, moves: list[Move]) -> None:
    page.evaluate(_WATCH_MOVES)
    for move in moves:
        _play(page, devtools, move)
        page.wait_for_timeout(350)
    for name, times in page.evaluate("delays").items():
        p95 = quantiles(times, n=20)[-1]
        print(
            f"  {len(times)} moves, until {name}: median {median(times):.0f} ms, p95 {p95:.0f} ms"
        )


def _measure_celebration(browser: Browser, page: Page, devtools: CDPSession, last: Move) -> None:
    """From a trace, since asking for every frame would wake the thread that it does without."""
    page.evaluate(_MARK_CELEBRATION)
    categories = ["blink.user_timing", "disabled-by-default-devtools.timeline.frame"]
    browser.start_tracing(page=page, categories=categories)
    _play(page, devtools, last)
    page.evaluate("celebrated")
    events = json.loads(browser.stop_tracing())["traceEvents"]

    def times_of(name: str) -> list[float]:
        return sorted(event["ts"] / 1000 for event in events if event["name"] == name)

    [start], end = times_of("dance"), times_of("bow")[0]
    drawn = [at for at in times_of("DrawFrame") if start <= at <= end]
    gaps = [after - before for before, after in pairwise(drawn)]
    print(
        f"  the celebration: {1000 * len(gaps) / sum(gaps):.0f} frames a second, longest gap "
        f"{max(gaps):.0f} ms; {sum(gap > 2.5 * FRAME_MS for gap in gaps)} of {len(gaps)} gaps "
        "were over two frames"
    )


if __name__ == "__main__":
    main()
