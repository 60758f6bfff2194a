"""What the disk alone would add to a move, since no answer can come before its sync."""

import os
import time
from tempfile import TemporaryFile

_EVERY_SECONDS = 0.01


def sync_delays(seconds: float) -> list[float]:
    """From when each of a steady stream of small writes is due, until it is on disk."""
    delays = []
    with TemporaryFile() as file:
        start = time.perf_counter()
        for number in range(round(seconds / _EVERY_SECONDS)):
            due = start + number * _EVERY_SECONDS
            if (wait := due - time.perf_counter()) > 0:  # Or else it shared the last sync.
                time.sleep(wait)
                os.pwrite(file.fileno(), b"\0" * 4096, 0)
                os.fsync(file.fileno())
            delays.append(time.perf_counter() - due)
    return delays
