"""All that a socket may send."""

from typing import TypeAlias

from msgspec import Struct

from games.protocol.leaderboards import Stamp
from games.protocol.races import RaceState
from games.protocol.states import Rejected, State


class Pong(Struct, tag="pong"):
    """The answer to a ping."""


class Waiting(Struct, tag="waiting"):
    """A hint waits for the solver. Only a game's socket that asks for `?waiting` is told."""

    message: str


class Audience(Struct, tag="audience"):
    """How many watch a game. Only a socket that asks for `?audience` is told."""

    watching: int


Outgoing: TypeAlias = State | Rejected | RaceState | Stamp | Waiting | Audience | Pong
