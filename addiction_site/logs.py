"""What the log says, and what it must not."""

import logging
import re
from typing import Final

from django.core.exceptions import SuspiciousOperation

from games.refusal import DATABASE_ERRORS

_SECRETS: Final = re.compile(
    r"""
      \b[0-9a-z]{32}\b                          # A secret seed, or a session's key.
    | addiction_[0-9A-Za-z]{20,}                # A personal token.
    | (?<=/key/)\S+ | (?<=/confirm-email/)\S+   # The links in e-mails.
    | (?<=/join/)\w+                            # An invitation.
    | (?<=://)[^/\s]+(?=@)                      # A password in a URL.
    | (?<=DETAIL:\ \ ).*                        # PostgreSQL quoting a row.
    """,
    re.VERBOSE,
)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if error and _is_expected(error):
            message, cause = record.getMessage(), one_line(error)
            text = message if cause in message else f"{message}: {cause}"
            plain = {"msg": text, "args": None, "exc_info": None, "exc_text": None}
            record = logging.makeLogRecord(vars(record) | plain)
        return without_secrets(super().format(record))


def _is_expected(error: BaseException) -> bool:
    """No fault of the code, so a traceback would be noise."""
    is_of_redis = type(error).__module__ == "redis.exceptions"  # Which is slow to import.
    return is_of_redis or isinstance(error, (*DATABASE_ERRORS, SuspiciousOperation))


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split())


def without_secrets(text: str) -> str:
    return _SECRETS.sub("***", text)
