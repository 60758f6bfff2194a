"""A poor connection in front of a server. Unlike a browser's own throttle, it slows a service
worker and a socket too, counts headers, and charges a round trip for each new connection."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Final

_PACKET_BYTES: Final = 1460


class _Direction:
    """One way of the link, which all connections share."""

    def __init__(self, delay: float, bytes_a_second: int) -> None:
        self.carried = 0
        self._delay, self._bytes_a_second = delay, bytes_a_second
        self._free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await source.read(_PACKET_BYTES):
                self.carried += len(packet)
                start = max(self._free_at, time.monotonic())
                self._free_at = start + len(packet) / self._bytes_a_second
                loop.call_at(self._free_at + self._delay, _deliver, sink, packet)
                await asyncio.sleep(start - time.monotonic())  # Other connections get their turn.
        loop.call_at(max(self._free_at, time.monotonic()) + self._delay + 0.001, sink.close)


def _deliver(sink: asyncio.StreamWriter, packet: bytes) -> None:
    if not sink.is_closing():
        sink.write(packet)


class SlowLink:
    url = ""

    def __init__(self, port: int, round_trip: float, bytes_a_second: int) -> None:
        self.up, self.down = (_Direction(round_trip / 2, bytes_a_second) for _ in range(2))
        self._port, self._round_trip = port, round_trip

    async def connect(self, asked: asyncio.StreamReader, answer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self._round_trip)
        answered, ask = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self.up.carry(asked, ask), self.down.carry(answered, answer))


@contextmanager
def slow_link(port: int, *, round_trip: float, bytes_a_second: int) -> Iterator[SlowLink]:
    link, loop = SlowLink(port, round_trip, bytes_a_second), asyncio.new_event_loop()
    listener = loop.run_until_complete(asyncio.start_server(link.connect, "127.0.0.1", 0))
    link.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(listener.close)
