"""Downloading and deleting a large account while someone plays: `python -m benchmarks.accounts`."""

import argparse
import asyncio
import time
from collections.abc import Coroutine
from tempfile import TemporaryDirectory
from typing import Any, Final

from django.db import connection

from benchmarks.clients import PASSWORD, Player, Visitor, percentile
from benchmarks.servers import Server, open_database, site

NAME: Final = "Regular"
ACTIONS_A_GAME: Final = 100


def fill(folder: str, games: int) -> None:
    open_database(folder)
    from benchmarks.population import Population
    from games.models.games import Game
    from games.models.players import User

    Population().add_regular(NAME, games)
    user = User.objects.get()
    user.set_password(PASSWORD)
    user.save()
    Game.objects.update(version=ACTIONS_A_GAME)
    connection.cursor().execute(f"""
        WITH RECURSIVE numbers (n) AS (
            SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {ACTIONS_A_GAME}
        )
        INSERT OR IGNORE INTO games_action (game_id, number, type, card, "to", at_ms)
        SELECT id, n, 'move', '7D', 18, 1000 * n FROM games_game, numbers ORDER BY id, n
    """)


async def report(server: Server, title: str, work: Coroutine[Any, Any, object]) -> None:
    """Play ten moves a second for as long as the work takes."""
    player = await Player.sit(Visitor(server.url))
    start, memory_before = time.perf_counter(), server.memory_bytes()
    waits, growth, working = [], 0, asyncio.create_task(work)
    while not working.done():
        waits.append(await player.act() * 1000)
        growth = max(growth, server.memory_bytes() - memory_before)
        await asyncio.sleep(0.1)
    await working
    await player.socket.close()
    print(
        f"{title:<14} {time.perf_counter() - start:7.2f} {growth / 1e6:9.1f}"
        f" {percentile(waits, 0.5):11.1f} {max(waits):10.1f}"
    )


async def run(server: Server) -> None:
    regular = Visitor(server.url)

    async def download(suffix: str) -> None:
        (await regular.request("GET", f"/account/games.{suffix}")).raise_for_status()

    async def erased() -> None:
        from games.models.erasure import Erasure

        while await Erasure.objects.aexists():
            await asyncio.sleep(0.5)

    await regular.submit("/accounts/login/", login=NAME, password=PASSWORD)
    print("               seconds  MB grown  move p50 ms  slowest ms")
    await report(server, "Nothing", asyncio.sleep(3))
    await report(server, "CSV download", download("csv"))
    await report(server, "JSON download", download("json"))
    await report(server, "Deletion", regular.submit("/account/delete/", password=PASSWORD))
    await report(server, "The rest of it", erased())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with TemporaryDirectory() as folder:
        fill(folder, games)
        print(f"An account with {games:,} games of {ACTIONS_A_GAME} actions:")
        with site(ADDICTION_DATA_DIR=folder) as server:
            asyncio.run(run(server))


if __name__ == "__main__":
    main()
