"""The one way to say no: a reason for programs and a message for people."""

from typing import Final

from django.db import InterfaceError, OperationalError

#: The database is down, full or locked. Nobody is at fault, and trying again may work.
DATABASE_ERRORS: Final = (OperationalError, InterfaceError)

_HTTP_STATUS: Final = {
    "waiting": 202,
    "malformed": 400,
    "bad_token": 401,
    "not_yours": 403,
    "hidden": 403,
    "csrf": 403,
    "not_found": 404,
    "wrong_method": 405,
    "too_large": 413,
    "too_fast": 429,
    "busy": 429,
    "error": 500,
    "unavailable": 503,
}
_CONFLICT: Final = 409


class Refusal(Exception):
    """A request that is turned down, with nothing changed."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    @property
    def status(self) -> int:
        return _HTTP_STATUS.get(self.reason, _CONFLICT)


def not_your_game() -> Refusal:
    return Refusal("not_yours", "This is someone else's game.")


def game_deleted() -> Refusal:
    return Refusal("not_yours", "This game has been deleted.")


def unavailable() -> Refusal:
    return Refusal("unavailable", "The database is not available. Try again in a moment.")
