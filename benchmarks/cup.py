"""A large cup's standings and close, and the marks of its rating: `python -m benchmarks.cup`."""

import argparse
import asyncio
import time
from collections.abc import Callable
from datetime import timedelta
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Final

import httpx
from django.db import connection
from django.utils import timezone

from benchmarks.clients import Player, Visitor, percentile
from benchmarks.leaderboards import signed_in
from benchmarks.servers import Server, open_database, site
from games.engine.seeds import deal
from games.solver.model import STRENGTHS, play_games
from games.solver.skill import MARKS, Skill, after

#: The deals that a rating is given to settle, before it is looked at.
_SETTLING: Final = 50


def measure(server: Server, client: httpx.Client, path: str, requests: int) -> None:
    client.get(path).raise_for_status()
    times, cpu_before = [], server.cpu_seconds()
    for _ in range(requests):
        start = time.perf_counter()
        client.get(path).raise_for_status()
        times.append((time.perf_counter() - start) * 1000)
    cpu = (server.cpu_seconds() - cpu_before) * 1000 / requests
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{median(times):7.1f} {p95:7.1f} {cpu:7.1f}  {path}", flush=True)


def marks(deals: int) -> None:
    """Each model plays as a person would, with errors of its own, and should earn its own mark."""
    models = [*STRENGTHS.values(), *(each._replace(temper=1) for each in STRENGTHS.values())]
    seeds = [f"marks-{number}" for number in range(deals)]
    scores = play_games([(deal(seed), seed) for seed in seeds], models).tolist()
    print("Model    mark  its rating, on average  lowest  highest")
    for column, name in enumerate(STRENGTHS, start=len(STRENGTHS)):
        skill, points = Skill(), []
        for number, row in enumerate(scores):
            # Moves and time settle equal scores. Here each side has them in turn.
            own = -row[column] + (0.5 if number % 2 else -0.5)
            skill = after(skill, [(own, {each: -row[n] for n, each in enumerate(STRENGTHS)})])
            points.append(skill.points)
        points = points[_SETTLING:]
        print(f"{name:7} {MARKS[name]:5} {mean(points):23.0f} {min(points):7} {max(points):8}")


def fill(entrants: int) -> str:
    """This week's cup, with each entrant on all five deals and one in fifty still on the last."""
    from benchmarks.population import Population
    from games.models.deals import Deal
    from games.services.contests.entering import add_deal
    from games.services.cups.dealing import this_weeks_cup
    from games.services.pace import set_pace

    connection.cursor().execute("PRAGMA synchronous=OFF").execute("PRAGMA cache_size=-400000")
    cup = this_weeks_cup()
    for number in range(1, 6):
        add_deal(contest=cup, deal=(each := Deal.objects.create()), number=number)
        set_pace(each)
    Population().add_entrants(cup, entrants)
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return cup.code


def read(server: Server, week: str, entrants: int, requests: int) -> None:
    with signed_in(server, f"Player {entrants // 2 + 1}") as client:
        start = perf_counter()
        client.get("/api/cup").raise_for_status()
        print(f"The first count in a process: {perf_counter() - start:.1f} s")
        print(" median     p95     CPU  (ms a request)")
        paths = ("/api/cup", "/cup/", f"/cup/{week}/1/")
        for path in (f"{each}?page={page}" for each in paths for page in (1, entrants // 50)):
            measure(server, client, path, requests)


async def play(server: Server, title: str, is_done: Callable[[float], object]) -> None:
    """Twenty moves a second, until `is_done`, which is given the seconds gone."""
    player, waits, start = await Player.sit(Visitor(server.url)), [], perf_counter()
    while not await asyncio.to_thread(is_done, perf_counter() - start):
        waits.append(await player.act() * 1000)
        await asyncio.sleep(0.05)
    await player.socket.close()
    figures = "".join(f"{percentile(waits, share):9.1f}" for share in (0.5, 0.99))
    print(f"{title:<12} {perf_counter() - start:7.0f}{figures}{max(waits):9.1f}", flush=True)


async def close(server: Server) -> None:
    from games.models.contests import Contest

    print("Moves during  seconds  p50, ms  p99, ms  slowest")
    await play(server, "nothing", lambda seconds: seconds > 10)
    await Contest.objects.aupdate(closes_at=timezone.now() + timedelta(seconds=1))
    await play(server, "the close", lambda _: Contest.objects.get().closed_at)


def crowd(folder: str, entrants: int, requests: int) -> None:
    open_database(folder)
    from games.models.cups import CupRating

    week = fill(entrants)
    print(f"{entrants:,} entrants:")
    with site(ADDICTION_DATA_DIR=folder) as server:
        read(server, week, entrants, requests)
        asyncio.run(close(server))
    print(f"{CupRating.objects.count():,} were rated.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["crowd", "marks"], metavar="crowd|marks")
    parser.add_argument("--entrants", type=int, default=100_000)
    parser.add_argument("--requests", type=int, default=100, help="for each page")
    parser.add_argument("--deals", type=int, default=1000, help="for the marks")
    options = parser.parse_args()
    if "crowd" in options.parts:
        with TemporaryDirectory() as folder:
            crowd(folder, options.entrants, options.requests)
    if "marks" in options.parts:
        marks(options.deals)


if __name__ == "__main__":
    main()
