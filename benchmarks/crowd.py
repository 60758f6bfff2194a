"""How long a move takes in a crowd: one a second from each player, each with a spectator."""

import argparse
import asyncio
import gc
import itertools
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median

from websockets.asyncio.client import ClientConnection

from benchmarks import servers
from benchmarks.clients import PASSWORD, Player, Refused, Visitor, many, percentile, receive
from benchmarks.disk import sync_delays

SECONDS = 10
BUSY_UP_TO = 1000
ACCOUNTS = 20

#: Something that a site also has to do, and how many times a second it is asked for.
Errand = tuple[Callable[[], Awaitable[object]], float]


@dataclass
class Crowd:
    server: servers.Server
    tables: list[tuple[Player, ClientConnection]] = field(default_factory=list)

    async def grow_to(self, players: int) -> None:
        async def table() -> tuple[Player, ClientConnection]:
            player = await Player.sit(Visitor(self.server.url))
            spectator = await Visitor(self.server.url).connect(f"/ws/games/{player.state['id']}/")
            await receive(spectator)
            return player, spectator

        self.tables += await many(players - len(self.tables), table)
        await asyncio.sleep(1)

    async def measure(self, title: str, errands: dict[str, Errand]) -> float:
        """Print one round's figures, and return the p99 of its answers."""
        answered: list[float] = []
        seen: list[float] = []

        async def play(player: Player, spectator: ClientConnection) -> None:
            first = start + random.random()
            for second in range(SECONDS):
                await asyncio.sleep(first + second - time.perf_counter())
                answered.append(await player.act())
                await spectator.recv(decode=False)
                seen.append(time.perf_counter() - player.sent_at)

        gc.collect()
        gc.disable()  # A pause in this process would be put down to the server.
        start, cpu, own = time.perf_counter(), self.server.cpu_seconds(), time.process_time()
        running = {name: asyncio.create_task(run(*e)) for name, e in errands.items()}
        synced, _ = await asyncio.gather(
            asyncio.to_thread(sync_delays, SECONDS),
            asyncio.gather(*(play(*table) for table in self.tables)),
        )
        seconds = time.perf_counter() - start
        load, own_load = (
            (self.server.cpu_seconds() - cpu) / seconds,
            (time.process_time() - own) / seconds,
        )
        gc.enable()
        done = "".join([f", {await task} {name}" for name, task in running.items()])
        print(
            f"{len(self.tables)} players{title}: answered in {spread(answered)}; "
            f"seen in {spread(seen)}; the disk alone {spread(synced)}; "
            f"CPU: server {load:.0%}, clients {own_load:.0%}{done}",
            flush=True,
        )
        return percentile(answered, 0.99)


def spread(seconds: list[float]) -> str:
    return ", ".join(f"p{p} {percentile(seconds, p / 100) * 1000:.1f} ms" for p in (50, 99))


async def run(errand: Callable[[], Awaitable[object]], per_second: float) -> int:
    """Repeat an errand for the length of a measurement, and count how often it was done."""
    start, done = time.perf_counter(), 0
    while time.perf_counter() < start + SECONDS:
        await errand()
        done += 1
        await asyncio.sleep(start + done / per_second - time.perf_counter())
    return done


async def solver_errands(url: str) -> dict[str, Errand]:
    """Hints and winnable deals, each asked for as soon as the last has come."""
    learners = itertools.cycle(await many(100, lambda: Player.sit(Visitor(url))))
    visitor = Visitor(url)

    async def hint() -> None:
        learner = next(learners)
        with suppress(Refused):
            await learner.act({"type": "hint"})
        for _ in range(3):  # Off the kept line, so that the next hint is a new search.
            await learner.act()

    async def winnable() -> None:
        await visitor.post("/api/games", {"mode": "practice", "difficulty": 4})

    return {"hints": (hint, 100), "winnable deals": (winnable, 100)}


async def site_errands(url: str) -> dict[str, Errand]:
    names = (f"player{number}" for number in itertools.count())

    async def sign_up() -> Visitor:
        form = {"username": next(names), "password1": PASSWORD, "password2": PASSWORD}
        return await Visitor(url).submit("/accounts/signup/", **form)

    members = itertools.cycle(await many(ACCOUNTS, sign_up))

    async def sign_in() -> None:
        await Visitor(url).submit("/accounts/login/", login="player0", password=PASSWORD)

    async def short_game() -> None:
        player = await Player.sit(next(members))
        await player.act()
        await player.act({"type": "give_up"})
        await player.socket.close()

    async def leaderboard() -> None:
        (await next(members).request("GET", "/leaderboard/")).raise_for_status()

    await many(ACCOUNTS, short_game)
    return {
        "sign-ins": (sign_in, 0.5),
        "leaderboard pages": (leaderboard, 2),
        "games dealt and ranked": (short_game, 3),
    }


async def main(sizes: list[int], rounds: int) -> None:
    with servers.site() as server:
        solver, site = await solver_errands(server.url), await site_errands(server.url)
        crowd = Crowd(server)
        for size in sizes:
            await crowd.grow_to(size)
            loads = {", solver busy": solver, ", solver and site busy": solver | site}
            ratios = defaultdict(list)
            for _ in range(rounds):
                quiet = await crowd.measure("", {})
                for title, errands in loads.items() if size <= BUSY_UP_TO else ():
                    ratios[title].append(await crowd.measure(title, errands) / quiet)
            for title, found in ratios.items():
                print(f"{size} players{title}: p99 is {median(found):.1f}× that of neither")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", type=int, default=[200, 1000, 1500])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    asyncio.run(main(options.players, options.rounds))
