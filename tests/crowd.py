"""Players and spectators who carry on through faults, as the site's pages do, and keep notes."""

import json
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
from websockets import WebSocketException

from games.engine.board import legal_moves
from tests.clients import message_for
from tests.servers import wait_for

LINK_FAULTS = (OSError, WebSocketException, httpx.TransportError)
ACTIONS_A_GAME = 40


class Table:
    """One player, who plays game after game, and one spectator, who follows."""

    def __init__(self, player, spectator, seed):
        self.player, self.spectator = player, spectator
        self.random = random.Random(seed)
        self.state = player.deal("practice", seed=seed)
        self.seen = self.state
        #: By game and version: all that was sent, and the one action that was answered.
        self.sent, self.answered = defaultdict(list), {}
        self.refusals = Counter()
        self.playing, self.watching = threading.Event(), threading.Event()
        self.playing.set()
        self.watching.set()

    def play(self):
        while self.playing.is_set():
            with suppress(*LINK_FAULTS):
                if self.state["status"] == "playing":
                    self._play_on()
                else:
                    self._deal()
            time.sleep(0.05)

    def watch(self):
        while self.watching.is_set():
            with suppress(*LINK_FAULTS):
                self._follow(self.state["id"])
            time.sleep(0.05)

    def _deal(self):
        typed = {"mode": "practice", "seed": str(self.random.random())}
        response = self.player.post("/api/games", self.random.choice([typed, {"mode": "classic"}]))
        assert response.status_code in (201, 503), response.text
        if response.is_success:
            self.state = response.json()

    def _play_on(self):
        with self.player.connect(f"/ws/games/{self.state['id']}/") as link:
            self._take(json.loads(link.recv(30)))
            while self.playing.is_set() and self.state["status"] == "playing":
                action, version = self._choose(), self.state["version"]
                self.sent[self.state["id"], version + 1].append(action)
                link.send(json.dumps({**action, "version": version, "id": version}))
                while "reply_to" not in (answer := json.loads(link.recv(30))):
                    pass
                if answer["type"] == "state":
                    assert (answer["id"], answer["version"]) not in self.answered
                    self.answered[answer["id"], answer["version"]] = action
                self._take(answer)
                time.sleep(0.03)  # Under the limit on actions.

    def _take(self, message):
        if message["type"] == "rejected":
            self.refusals[message["reason"]] += 1
            message = message["state"] or self.state
        self.state = message

    def _choose(self):
        if self.state["version"] >= ACTIONS_A_GAME:
            return {"type": "give_up"}
        steps = [*legal_moves(self.state["board"]), *["undo"] * self.state["can_undo"]]
        return message_for(self.random.choice(steps or ["reshuffle"]))

    def _follow(self, game_id):
        with self.spectator.connect(f"/ws/games/{game_id}/") as link:
            while self.watching.is_set() and game_id == self.state["id"]:
                with suppress(TimeoutError):
                    if (message := json.loads(link.recv(0.1)))["type"] == "state":
                        self.seen = message


class Crowd(ExitStack):
    def __init__(self, visit, *, tables, seed):
        super().__init__()
        self.tables = [Table(visit(), visit(), f"{seed}-{n}") for n in range(tables)]
        threads = self.enter_context(ThreadPoolExecutor(2 * tables))
        self._players = [threads.submit(table.play) for table in self.tables]
        self._spectators = [threads.submit(table.watch) for table in self.tables]
        for table in self.tables:
            self.callback(table.playing.clear)
            self.callback(table.watching.clear)

    def wait_until(self, condition):
        def is_met():
            for thread in filter(lambda thread: thread.done(), self._players + self._spectators):
                thread.result()  # Raises what ended it.
            return condition()

        wait_for(is_met, seconds=90)

    def refusals(self):
        return sum((table.refusals for table in self.tables), Counter())

    def carries_on(self, answers=10):
        """Wait until every player has had so many more answers."""
        goals = {table: len(table.answered) + answers for table in self.tables}
        self.wait_until(lambda: all(len(table.answered) >= goals[table] for table in goals))

    def is_told_unavailable(self):
        before = self.refusals()["unavailable"]
        self.wait_until(lambda: self.refusals()["unavailable"] > before)

    def stop_and_check(self):
        """Nothing answered was lost, nothing stored twice, and each spectator has caught up."""
        for table, player in zip(self.tables, self._players, strict=True):
            table.playing.clear()
            player.result()
        for table in self.tables:
            stored = dict(_stored_actions(table))
            assert table.answered.items() <= stored.items()
            assert all(action in table.sent[place] for place, action in stored.items())
            final = _essence(table.player.get(f"/api/games/{table.state['id']}").json())
            self.wait_until(lambda table=table, final=final: _essence(table.seen) == final)
        assert set(self.refusals()) <= {"unavailable", "stale"}


def _stored_actions(table):
    for game_id in {game_id for game_id, _ in table.sent}:
        log = table.player.get(f"/api/games/{game_id}/replay").raise_for_status().json()["actions"]
        for version, action in enumerate(log, start=1):
            fields = ("type", "card", "to") if action["type"] == "move" else ("type",)
            yield (game_id, version), {field: action[field] for field in fields}


def _essence(state):
    return state["id"], state["version"], state["status"], state["board"]
