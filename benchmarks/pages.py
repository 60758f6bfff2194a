"""The server's CPU for a page, beside a stock Django view that queries and renders 50 rows."""

import argparse
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from typing import Final

import httpx

from benchmarks.leaderboards import REGULAR, STRAGGLER, fill, moments_for, signed_in
from benchmarks.servers import Server, site, stock_view

ROUNDS: Final = 5
REQUESTS: Final = 40
PATHS: Final = ("/leaderboard/", "/daily/", "/history/")


def cpu_ms(server: Server, client: httpx.Client, path: str, before: Callable[[], None]) -> float:
    client.get(path).raise_for_status()
    start = server.cpu_seconds()
    for _ in range(REQUESTS):
        before()
        client.get(path).raise_for_status()
    return (server.cpu_seconds() - start) * 1000 / REQUESTS


def report(folder: str) -> None:
    with (
        site(ADDICTION_DATA_DIR=folder) as server,
        stock_view(folder) as stock,
        httpx.Client(base_url=stock.url, trust_env=False) as stranger,
    ):

        def ratio(reader: httpx.Client, path: str, before: Callable[[], None]) -> float:
            """Rounds alternate between the two, so that both meet the same moods of the machine."""
            return median(
                cpu_ms(server, reader, path, before) / cpu_ms(stock, stranger, "/", before)
                for _ in range(ROUNDS)
            )

        for name in STRAGGLER, REGULAR:
            moments = moments_for(name)
            print(f"As {name}, after: {', '.join(moments)}")
            with signed_in(server, name) as reader:
                for path in PATHS:
                    ratios = (ratio(reader, path, each) for each in moments.values())
                    print(*(f"{each:5.1f}×" for each in ratios), path, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--keep", metavar="FOLDER", help="keep the database here, or use it again")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        fill(options.keep or folder, options.games)
        report(options.keep or folder)


if __name__ == "__main__":
    main()
