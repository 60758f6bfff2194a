"""What a client that sends too much or reads too little costs the server in memory."""

import asyncio
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Final
from urllib.parse import urlsplit

from websockets.frames import Frame, Opcode

from benchmarks.clients import Visitor
from benchmarks.servers import Server, site

MB: Final = 1_000_000
OFFERED: Final = 100 * MB
_POST: Final = b"POST /api/games HTTP/1.1\r\nHost: localhost\r\n"


def offer(server: Server, head: bytes, block: bytes, *, upgrade: bool = False) -> int:
    """Send 100 MB of blocks and read nothing, for as long as the server goes on taking them."""
    sent = 0
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60) as client:
        if upgrade:
            handshake, head = head.split(b"\r\n\r\n", 1)
            client.sendall(handshake + b"\r\n\r\n")
            client.recv(4096)
        with suppress(ConnectionError):
            client.sendall(head)
            while sent < OFFERED:
                client.sendall(block)
                sent += len(block)
    return sent


def growth_during(server: Server, work: Callable[[], int]) -> tuple[int, int]:
    """What `work` returns, and how far the server's resident memory rose meanwhile."""
    before = peak = server.memory_bytes()
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(work)
        while not job.done():
            time.sleep(0.005)
            peak = max(peak, server.memory_bytes())
    return job.result(), peak - before


def cases(game_id: str) -> dict[str, tuple[bytes, bytes]]:
    """The head that each client sends, and the block that it then repeats."""
    handshake = (
        f"GET /ws/games/{game_id}/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
        "Sec-WebSocket-Version: 13\r\n\r\n"
    ).encode()
    huge_frame = b"\x81\xff" + OFFERED.to_bytes(8) + bytes(4)
    spaces = b" " * 50_000
    return {
        "A 100 MB body": (_POST + b"Content-Length: %d\r\n\r\n" % OFFERED, spaces),
        "A 100 MB chunked body": (
            _POST + b"Transfer-Encoding: chunked\r\n\r\n",
            b"%x\r\n%s\r\n" % (len(spaces), spaces),
        ),
        "A 100 MB socket message": (handshake + huge_frame, spaces),
        "Actions, never reading": (
            handshake,
            Frame(Opcode.TEXT, b"{}").serialize(mask=True) * 5000,
        ),
        "Pings, never reading": (
            handshake,
            Frame(Opcode.PING, spaces[:125]).serialize(mask=True) * 400,
        ),
    }


def main() -> None:
    with site(ADDICTION_RATE_LIMITS="on") as server:
        game = asyncio.run(Visitor(server.url).post("/api/games", {"mode": "classic"}))
        print("| A client that offers 100 MB | MB it got rid of | Growth of the server, MB |")
        print("|---|---|---|")
        for name, (head, block) in cases(game["id"]).items():
            work = partial(offer, server, head, block, upgrade=head.startswith(b"GET"))
            sent, growth = growth_during(server, work)
            print(f"| {name} | {sent / MB:.0f} | {growth / MB:.1f} |", flush=True)


if __name__ == "__main__":
    main()
