"""A program that uses the public interface of a real server, as a browser would."""

import json
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from games.engine.board import Move


def message_for(step):
    if isinstance(step, Move):
        return {"type": "move", "card": step.card, "to": step.to}
    return {"type": step}


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.state = self.receive()

    def send(self, message):
        self.connection.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.connection.recv(timeout=30))
        if message["type"] in ("state", "race"):
            self.state = message
        return message

    def receive_until(self, condition):
        """Skip messages until the latest state meets the condition."""
        while not condition(self.state):
            self.receive()
        return self.state

    def reply_to(self, id):
        """Skip messages until the answer to the action that was sent with this id."""
        while (message := self.receive()).get("reply_to") != id:
            pass
        return message

    def act(self, type, **fields):
        """Act on the latest state, and return the next message."""
        self.send({"type": type, "version": self.state["version"], **fields})
        return self.receive()

    def play(self, steps):
        for step in steps:
            answer = self.act(**message_for(step))
            assert answer["type"] == "state", answer
        return self.state

    def is_quiet(self):
        """Whether nothing has come before the answer to a ping."""
        self.send({"type": "ping"})
        return self.receive() == {"type": "pong"}


class Visitor(ExitStack):
    def __init__(self, url):
        super().__init__()
        self.url = url
        self.http = self.enter_context(
            httpx.Client(base_url=url, timeout=30, trust_env=False, verify=False)
        )
        self.http.get("/")

    def get(self, path, **query):
        return self.http.get(path, params=query or None)

    def post(self, path, body=None, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.post(path, json=body, headers=headers, **options)

    def deal(self, mode="classic", **fields):
        response = self.post("/api/games", {"mode": mode, **fields})
        assert response.is_success, response.text
        return response.json()

    def connect(self, path, *, url=None, headers=(), **options):
        """A raw socket, on this visitor's server or on the one at `url`."""
        url = url or self.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return self.enter_context(
            connect(
                url.replace("http", "ws", 1) + path,
                **{"origin": url, **options},
                additional_headers=[("Cookie", cookies), *headers],
                proxy=None,
                max_queue=None,
                open_timeout=30,
            )
        )

    def socket(self, path, **options):
        return Socket(self.connect(path, **options))

    def watch(self, game, **options):
        return self.socket(f"/ws/games/{game['id']}/", **options)

    def sit(self, seed=None):
        """The socket of a new game: practice on this seed, or else classic."""
        return self.watch(self.deal("practice", seed=seed) if seed else self.deal())
