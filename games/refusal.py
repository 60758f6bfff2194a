"""The one way to say no: a reason for programs and a message for people."""

from typing import Final

_HTTP_STATUS: Final = {
    "malformed": 400,
    "not_yours": 403,
    "hidden": 403,
    "csrf": 403,
    "not_found": 404,
    "wrong_method": 405,
    "too_large": 413,
    "too_fast": 429,
    "busy": 429,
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


def unavailable() -> Refusal:
    return Refusal("unavailable", "The database is not available. Try again in a moment.")
