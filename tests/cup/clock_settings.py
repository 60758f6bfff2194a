"""Settings for a server that starts on next week's Wednesday, and skips a week at SIGUSR1."""

import signal
from datetime import UTC, datetime, timedelta

import time_machine

from tests.quick_passwords import *  # noqa: F403

_now = datetime.now(UTC)
_machine = time_machine.travel(_now + timedelta(days=9 - _now.weekday())).start()

signal.signal(signal.SIGUSR1, lambda *_: _machine.shift(timedelta(days=7)))
