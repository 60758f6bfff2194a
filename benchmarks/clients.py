"""Visitors and players for benchmarks, light enough that one process can be thousands."""

import asyncio
import random
import resource
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self, TypeVar

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect

from games.engine.board import WINNING_SCORE, legal_moves
from games.engine.cards import RANKS

T = TypeVar("T")

PASSWORD = "four rows of thirteen"

_, _most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(_most_files, 20_000), _most_files))

# Visitors share connections and keep their own cookies.
_transport = httpx.AsyncHTTPTransport()
_CSRF_TOKEN = "b" * 32  # Django asks only that the cookie and the header agree.


class Visitor:
    def __init__(self, url: str) -> None:
        self.url = url
        self.cookies = {"csrftoken": _CSRF_TOKEN}

    async def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        headers = {"Cookie": self._cookie_header(), "X-CSRFToken": self.cookies["csrftoken"]}
        request = httpx.Request(method, self.url + path, headers=headers, **options)
        response = await _transport.handle_async_request(request)
        response.request = request
        await response.aread()
        self.cookies.update(response.cookies)
        return response

    async def post(self, path: str, body: object = None) -> Any:
        return (await self.request("POST", path, json=body)).raise_for_status().json()

    async def submit(self, path: str, **form: str) -> Self:
        response = await self.request("POST", path, data=form)
        if not response.is_redirect:
            raise SystemExit(f"{path} answered {response.status_code}.")
        return self

    async def connect(self, path: str) -> ClientConnection:
        return await connect(
            self.url.replace("http", "ws") + path,
            additional_headers={"Cookie": self._cookie_header()},
            compression=None,
            ping_interval=None,
            proxy=None,
            open_timeout=60,
        )

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())


class Player:
    """Makes random legal moves and reshuffles, and undoes rather than let its game end."""

    def __init__(self, socket: ClientConnection, state: Any) -> None:
        self.socket = socket
        self.state = state
        #: When the latest action was sent, by `time.perf_counter`.
        self.sent_at = 0.0
        self._random = random.Random(state["id"])

    @classmethod
    async def sit(cls, visitor: Visitor, game_id: str | None = None) -> Self:
        """At this game of the visitor's, or at a new classic one."""
        game_id = game_id or (await visitor.post("/api/games", {"mode": "classic"}))["id"]
        socket = await visitor.connect(f"/ws/games/{game_id}/")
        return cls(socket, await receive(socket))

    async def act(self, action: dict[str, Any] | None = None) -> float:
        """Send this action, or one of the player's choice. Returns the seconds to its answer."""
        message = {**(action or self._choose()), "version": self.state["version"], "id": 0}
        self.sent_at = time.perf_counter()
        await self.socket.send(msgspec.json.encode(message), text=True)
        while "reply_to" not in (answer := await receive(self.socket)):
            pass
        if answer["type"] != "state":
            raise Refused(answer["reason"], answer["message"])
        self.state = answer
        return time.perf_counter() - self.sent_at

    def _choose(self) -> dict[str, Any]:
        state = self.state
        might_win = state["score"] >= WINNING_SCORE - len(RANKS) and state["can_undo"]
        if not might_win and (moves := legal_moves(state["board"])):
            return {"type": "move", **self._random.choice(moves)._asdict()}
        # One is kept spare, for a reshuffle that leaves no move to make or to undo.
        might_end = might_win or state["reshuffles_left"] <= 2
        return {"type": "undo" if might_end and state["can_undo"] else "reshuffle"}


class Refused(Exception):
    """The server turned an action down."""


async def receive(socket: ClientConnection) -> Any:
    return msgspec.json.decode(await socket.recv(decode=False))


async def many(count: int, make: Callable[[], Awaitable[T]], at_once: int = 4) -> list[T]:
    """Make things a few at a time, as visitors would arrive."""
    door = asyncio.Semaphore(at_once)

    async def one() -> T:
        async with door:
            return await make()

    return await asyncio.gather(*(one() for _ in range(count)))


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * share))]
