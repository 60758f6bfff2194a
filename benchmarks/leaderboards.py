"""Leaderboards and history on a large site: `python -m benchmarks.leaderboards`.

Fills a SQLite file, and asks a real server for each page, one request after another.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import product
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Final

import httpx
from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from benchmarks.servers import Server, open_database, site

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


def signed_in(server: Server, name: str) -> httpx.Client:
    from games.models.players import User

    client = Client()
    client.force_login(User.objects.get(username=name))
    cookies = {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}
    return httpx.Client(base_url=server.url, cookies=cookies, trust_env=False, timeout=60)


def measure(server: Server, client: httpx.Client, path: str, requests: int) -> float:
    """Print the times of a page, and return their 95th percentile in milliseconds."""
    client.get(path).raise_for_status()
    times, cpu_before = [], server.cpu_seconds()
    for _ in range(requests):
        start = time.perf_counter()
        client.get(path).raise_for_status()
        times.append((time.perf_counter() - start) * 1000)
    cpu = (server.cpu_seconds() - cpu_before) * 1000 / requests
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{median(times):7.1f} {p95:7.1f} {cpu:7.1f}  {path}", flush=True)
    return p95


def report(folder: str, requests: int) -> None:
    print(" median     p95     CPU  (ms a request)")
    with (
        site(ADDICTION_DATA_DIR=folder) as server,
        signed_in(server, STRAGGLER) as straggler,
        signed_in(server, REGULAR) as regular,
    ):
        boards = [measure(server, straggler, p, requests) for p in leaderboard_pages(straggler)]
        print(f"As a player with {REGULARS_GAMES:,} games:")
        history = [measure(server, regular, path, requests) for path in HISTORY_PAGES]
    print(f"Worst p95: leaderboards {max(boards):.1f} ms, history {max(history):.1f} ms")


def run(folder: str, sizes: list[int], requests: int) -> None:
    open_database(folder)
    from benchmarks.population import Population
    from games.models.games import Game

    connection.cursor().execute("PRAGMA synchronous=OFF").execute("PRAGMA cache_size=-400000")
    population = Population()
    if not Game.objects.exists():
        population.add_regular(REGULAR, REGULARS_GAMES)
        population.add_straggler(STRAGGLER)
    for games in sizes:
        population.grow(games=games, players=games // 10)
        print(f"\n{Game.objects.count():,} finished games, asked for by the player in last place:")
        report(folder, requests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--requests", type=int, default=40, help="for each page")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the database here, or use it again")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        run(options.keep or folder, options.games, options.requests)


if __name__ == "__main__":
    main()
