"""How soon rivals see a move: `python -m benchmarks.races`.

Each player has a socket on the race and one on their game, as a browser has, and moves once a
second. A delay runs from the sending of a move to the arrival of a race message that shows it, and
is taken at each of the mover's rivals.
"""

import argparse
import asyncio
import random
import subprocess
import sys
import time
from dataclasses import dataclass, field

import msgspec
from websockets.asyncio.client import ClientConnection

from benchmarks.clients import Player, Visitor, many, percentile, receive
from benchmarks.servers import Server, site
from games.engine.play import RESHUFFLES

TARGET_MS = 250
#: After the last move, for what is still on its way.
PATIENCE_SECONDS = 10


class Entrant(msgspec.Struct):
    seat: int
    moves: int
    reshuffles_left: int


class Race(msgspec.Struct):
    entrants: list[Entrant]


@dataclass
class Racer:
    seat: int
    player: Player
    race_socket: ClientConnection
    #: When each of this racer's actions was sent.
    sent: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)

    async def play(self, seconds: int) -> None:
        first = time.perf_counter() + random.Random(self.player.state["id"]).random()
        for second in range(seconds):
            await asyncio.sleep(first + second - time.perf_counter())
            self.sent.append(time.perf_counter())
            await self.player.act()

    async def follow(self, room: list["Racer"], actions_each: int) -> None:
        """Returns once every action of every rival has been seen."""
        seen = {rival.seat: 0 for rival in room if rival is not self}
        while min(seen.values()) < actions_each:
            race = msgspec.json.decode(await self.race_socket.recv(decode=False), type=Race)
            now = time.perf_counter()
            for entrant in race.entrants:
                if entrant.seat in seen:
                    shown = entrant.moves + RESHUFFLES - entrant.reshuffles_left
                    news = room[entrant.seat].sent[seen[entrant.seat] : shown]
                    self.delays += [now - sent_at for sent_at in news]
                    seen[entrant.seat] = shown


async def start_race(url: str, size: int) -> list[Racer]:
    """The racers of a new race, by seat, each at their board."""
    host, *_ = visitors = [Visitor(url) for _ in range(size)]
    code = (await host.post("/api/races", {"minutes": 15}))["code"]
    sockets = []
    for visitor in visitors:
        await visitor.post(f"/api/races/{code}/join")
        sockets.append(await visitor.connect(f"/ws/races/{code}/"))
    await host.post(f"/api/races/{code}/start")
    racers = []
    for seat, (visitor, socket) in enumerate(zip(visitors, sockets, strict=True)):
        while not (game_id := (await receive(socket))["game"]):
            pass
        racers.append(Racer(seat, await Player.sit(visitor, game_id), socket))
    return racers


async def measure(server: Server, races: int, size: int, seconds: int) -> None:
    rooms = await many(races, lambda: start_race(server.url, size), at_once=6)
    cpu_before, began = server.cpu_seconds(), time.perf_counter()
    async with asyncio.timeout(seconds + PATIENCE_SECONDS), asyncio.TaskGroup() as tasks:
        for room in rooms:
            for racer in room:
                tasks.create_task(racer.play(seconds))
                tasks.create_task(racer.follow(room, seconds))
    load = (server.cpu_seconds() - cpu_before) / (time.perf_counter() - began)

    delays = [1000 * delay for room in rooms for racer in room for delay in racer.delays]
    p50, p99 = percentile(delays, 0.5), percentile(delays, 0.99)
    print(
        f"{races} races of {size}, a move a second each for {seconds} s: {len(delays):,} delays\n"
        f"rivals' progress: p50 {p50:.0f} ms, p99 {p99:.0f} ms (target {TARGET_MS}), "
        f"worst {max(delays):.0f} ms; server at {load:.0%} of a core"
    )


def stock_deals(server: Server, count: int) -> None:
    """Spares the wait for the solver. These players move at random, so any deal will do."""
    code = f"Deal.objects.bulk_create(Deal(in_stock=True) for _ in range({count}))"
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", code]
    subprocess.run(command, env=server.process.environ(), check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=50)
    parser.add_argument("--players", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    with site() as server:
        stock_deals(server, options.races)
        asyncio.run(measure(server, options.races, options.players, options.seconds))


if __name__ == "__main__":
    main()
