"""A refusal, as a JSON route answers it."""

from msgspec import Struct


class Refused(Struct):
    #: For programs.
    reason: str
    #: For people. It may change.
    message: str
