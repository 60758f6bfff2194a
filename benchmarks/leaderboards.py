"""Leaderboards and history on a large site: `python -m benchmarks.leaderboards`.

Fills a SQLite file, and asks a real server for each page, one request after another.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import product
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final

import httpx
from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from benchmarks.servers import Server, open_database, site

if TYPE_CHECKING:
    from games.models.players import User

REGULAR: Final = "Regular"
STRAGGLER: Final = "Straggler"
REGULARS_GAMES: Final = 10_000
HISTORY_PAGES: Final = (
    "/history/",
    "/history/?page=200",
    "/history/?mode=daily&result=won",
    "/api/history",
    "/api/history?page=200",
    f"/players/{REGULAR}/",
    "/daily/",
)


def leaderboard_pages(straggler: httpx.Client) -> Iterator[str]:
    """The first and the last page of every leaderboard, as JSON and as HTML."""
    boards = [
        (f"/api/leaderboard?period={period}&", f"/leaderboard/?period={period}&")
        for period in ("all", "month", "week", "day")
    ]
    boards.append((f"/api/daily/{timezone.localdate()}/leaderboard?", "/daily/?"))
    for (route, page), by in product(boards, ("moves", "time")):
        rank = straggler.get(f"{route}by={by}").json()["you"]["rank"]
        for path, number in product((route, page), (1, (rank - 1) // 50)):
            yield f"{path}by={by}&page={number}"


def cookies_of(user: "User") -> dict[str, str]:
    client = Client()
    client.force_login(user)
    return {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}


def signed_in(server: Server, name: str) -> httpx.Client:
    from games.models.players import User

    cookies = cookies_of(User.objects.get(username=name))
    return httpx.Client(base_url=server.url, cookies=cookies, trust_env=False, timeout=60)


def measure(client: httpx.Client, path: str, requests: int, before: Callable[[], None]) -> float:
    """The 95th percentile of a page's times, in milliseconds."""
    client.get(path).raise_for_status()
    times = []
    for _ in range(requests):
        before()
        start = time.perf_counter()
        client.get(path).raise_for_status()
        times.append((time.perf_counter() - start) * 1000)
    return quantiles(times, n=20, method="inclusive")[-1]


def moments_for(name: str) -> dict[str, Callable[[], None]]:
    """What may have happened just before each request of this reader's."""
    from benchmarks.population import Population

    population = Population()
    return {
        "nothing": lambda: None,
        "another's result": lambda: population.add_result("Player 8"),
        "the reader's game": lambda: population.add_result(name),
    }


def report(folder: str, requests: int) -> None:
    with site(ADDICTION_DATA_DIR=folder) as server:
        for name in STRAGGLER, REGULAR:
            moments = moments_for(name)
            print(f"p95 in ms as {name}, after: {', '.join(moments)}")
            with signed_in(server, name) as reader:
                for path in HISTORY_PAGES if name == REGULAR else leaderboard_pages(reader):
                    times = (measure(reader, path, requests, each) for each in moments.values())
                    print(*(f"{ms:6.1f}" for ms in times), path, flush=True)


def fill(folder: str, games: int) -> None:
    """Up to so many games, with a tenth as many players."""
    open_database(folder)
    from benchmarks.population import Population
    from games.models.games import Game
    from games.services.daily import todays_deal
    from games.services.pace import set_pace

    connection.cursor().execute("PRAGMA synchronous=OFF").execute("PRAGMA cache_size=-400000")
    population = Population()
    if not Game.objects.exists():
        population.add_regular(REGULAR, REGULARS_GAMES)
        population.add_straggler(STRAGGLER)
    population.grow(games=games, players=games // 10)
    set_pace(todays_deal())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--requests", type=int, default=40, help="for each page")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the database here, or use it again")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        fill(options.keep or folder, options.games)
        report(options.keep or folder, options.requests)


if __name__ == "__main__":
    main()
