"""What a move and an open socket cost the server, beside a stock Channels echo.

`python -m benchmarks.moves FOLDER` compares a move with one of the checkout in that folder instead.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from itertools import cycle, islice
from statistics import median

from websockets.asyncio.client import ClientConnection

from benchmarks import servers
from benchmarks.clients import Player, Visitor, many

CLIENTS = 50
ROUNDS = 5


async def cost(server: servers.Server, work: Awaitable[object], count: int) -> float:
    """The server's CPU microseconds for each of the `count` messages that `work` sends."""
    before = server.cpu_seconds()
    await work
    return (server.cpu_seconds() - before) / count * 1e6


async def flat_out(
    server: servers.Server, senders: Sequence[Callable[[], Awaitable[object]]], each: int
) -> float:
    async def repeat(send: Callable[[], Awaitable[object]]) -> None:
        for _ in range(each):
            await send()

    return await cost(server, asyncio.gather(*map(repeat, senders)), each * len(senders))


async def seat(server: servers.Server, count: int) -> list[Player]:
    return await many(count, lambda: Player.sit(Visitor(server.url)))


def echoer(socket: ClientConnection) -> Callable[[], Awaitable[object]]:
    async def send() -> object:
        await socket.send('{"type":"move","card":"7D","to":18,"version":12,"id":0}')
        return await socket.recv()

    return send


async def against_echo(site: servers.Server, echo: servers.Server) -> None:
    """Rounds alternate between the two, so that both meet the same moods of the machine."""
    moves = [player.act for player in await seat(site, CLIENTS)]
    echoes = [echoer(await Visitor(echo.url).connect("/")) for _ in range(CLIENTS)]
    rounds = [
        (await flat_out(site, moves, 150), await flat_out(echo, echoes, 150)) for _ in range(ROUNDS)
    ]
    report("A move against an echo, 50 clients flat out", rounds)


async def against_checkout(site: servers.Server, other: servers.Server) -> None:
    """CPU time is counted in ticks of 10 ms, so a round must last about a second."""
    ours = cycle(player.act for player in await seat(site, CLIENTS))
    theirs = cycle(player.act for player in await seat(other, CLIENTS))
    for clients, each in (CLIENTS, 80), (1, 1000):
        rounds = [
            (
                await flat_out(site, list(islice(ours, clients)), each),
                await flat_out(other, list(islice(theirs, clients)), each),
            )
            for _ in range(5 * ROUNDS)
        ]
        report(f"A move against the other checkout's, {clients} at a time", rounds)


async def late_against_early(site: servers.Server) -> None:
    late = [player.act for player in await seat(site, CLIENTS)]
    await flat_out(site, late, 1000)
    rounds = []
    for _ in range(ROUNDS):
        early = [player.act for player in await seat(site, CLIENTS)]
        await flat_out(site, early, 5)
        rounds.append((await flat_out(site, late, 40), await flat_out(site, early, 40)))
    report("Moves from the 1,000th against moves 5 to 45", rounds)


async def at_rate(players: Sequence[Player], per_second: int, count: int) -> None:
    """The players take turns, on a fixed schedule."""
    start = time.perf_counter()
    turns = {player: asyncio.Lock() for player in players}

    async def act(player: Player) -> None:
        async with turns[player]:
            await player.act()

    async with asyncio.TaskGroup() as group:
        for number, player in enumerate(islice(cycle(players), count)):
            await asyncio.sleep(start + number / per_second - time.perf_counter())
            group.create_task(act(player))


async def crowded_against_quiet(crowded: servers.Server, quiet: servers.Server) -> None:
    few, crowd = await seat(quiet, 200), await seat(crowded, 200)
    await at_rate(crowd, 400, 200)
    memory = crowded.memory_bytes()
    crowd += await seat(crowded, 1800)
    await at_rate(crowd, 400, 2000)
    print(f"Memory an open socket: {(crowded.memory_bytes() - memory) / 1800 / 1000:.0f} KB")
    rounds = [
        (
            await cost(crowded, at_rate(crowd, 400, 2000), 2000),
            await cost(quiet, at_rate(few, 400, 2000), 2000),
        )
        for _ in range(3)
    ]
    report("2,000 open sockets against 200, at 400 moves a second", rounds)


def report(title: str, rounds: list[tuple[float, float]]) -> None:
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratio = median(a / b for a, b in rounds)
    print(f"{title}: {ratio:.2f}× ({ours:.0f} µs against {theirs:.0f} µs of CPU)", flush=True)


async def main(checkout: str | None = None) -> None:
    if checkout:
        with servers.site() as site, servers.site(f"{checkout}/manage.py") as other:
            await against_checkout(site, other)
        return
    with servers.site() as site, servers.echo() as echo:
        await against_echo(site, echo)
        await late_against_early(site)
    with servers.site() as crowded, servers.site() as quiet:
        await crowded_against_quiet(crowded, quiet)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
