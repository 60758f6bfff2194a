"""How long a new result takes to reach everyone who has the leaderboard open.

Each reader is ranked and has a rank of their own to be told, since each result takes first place.
"""

import argparse
import asyncio
import time
from datetime import timedelta
from tempfile import TemporaryDirectory
from typing import Final

from django.utils import timezone
from websockets.asyncio.client import ClientConnection

from benchmarks.clients import Player, Visitor, many, percentile, receive
from benchmarks.leaderboards import cookies_of, fill
from benchmarks.servers import Server, site

RESULTS: Final = 10


def nearly_won(name: str, moves: int) -> str:
    """A game in hand that gives its player first place, however it ends."""
    from games.models.games import Game
    from games.models.players import Player as Owner
    from games.services import dealing

    game = dealing.start_classic(player=Owner.objects.get(name=name))
    long_ago = timezone.now() - timedelta(minutes=5)  # Or it would be held for its speed.
    Game.objects.filter(id=game.id).update(score=48, moves=moves, started_at=long_ago)
    return game.id


async def run(server: Server, accounts: dict[str, dict[str, str]], games: dict[str, str]) -> None:
    def visitor(name: str) -> Visitor:
        made = Visitor(server.url)
        made.cookies |= accounts[name]
        return made

    names = iter(accounts.keys() - games.keys())

    async def reader() -> ClientConnection:
        return await visitor(next(names)).connect("/ws/leaderboards/all/moves/?page=1")

    async def arrival(socket: ClientConnection, name: str) -> float:
        while f">{name}<" not in (await receive(socket)).get("parts", {}).get("rows", ""):
            pass
        return time.perf_counter()

    async def bystander() -> None:
        while True:
            moves.append(await other.act())
            await asyncio.sleep(0.05)

    readers = await many(len(accounts) - len(games), reader)
    await asyncio.gather(*map(receive, readers))
    other, cpu = await Player.sit(Visitor(server.url)), server.cpu_seconds()
    slowest: list[float] = []
    moves: list[float] = []
    moving = asyncio.create_task(bystander())
    for name, game_id in games.items():  # Back to back, so that each meets the longest pause.
        player = await Player.sit(visitor(name), game_id)
        await player.act({"type": "give_up"})
        async with asyncio.timeout(120):
            arrivals = await asyncio.gather(*(arrival(socket, name) for socket in readers))
        slowest.append(max(arrivals) - player.sent_at)
    moving.cancel()
    print(
        f"The last of {len(readers):,} readers has it in {percentile(slowest, 0.5):.2f} s, "
        f"and {max(slowest):.2f} s at worst, for {(server.cpu_seconds() - cpu) / RESULTS:.2f} s of "
        f"CPU. Meanwhile a move's p99 is {percentile(moves, 0.99) * 1000:.0f} ms."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=int, default=1000)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--keep", metavar="FOLDER", help="keep the database here, or use it again")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        fill(folder := options.keep or temporary, options.games)
        from games.models.players import User

        users = User.objects.order_by("?")[: options.readers + RESULTS]
        accounts = {user.username: cookies_of(user) for user in users}
        winners = list(accounts)[:RESULTS]
        games = {name: nearly_won(name, 70 - n) for n, name in enumerate(winners)}
        with site(ADDICTION_DATA_DIR=folder) as server:
            asyncio.run(run(server, accounts, games))


if __name__ == "__main__":
    main()
