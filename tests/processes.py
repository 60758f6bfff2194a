"""The processes of a server, as the system sees them."""

from contextlib import suppress

import psutil


def workers_of(server):
    return psutil.Process(server.process.pid).children()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        # A process that was killed is a zombie as soon as its first thread has ended.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    return True
