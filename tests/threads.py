"""Jobs that meet, each in a thread and on a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def then_disconnect(job):
    try:
        return job()
    finally:
        connection.close()


def at_once(*jobs):
    """The results of jobs that all begin at the same moment."""
    gate = Barrier(len(jobs), timeout=30)

    def run(job):
        connection.ensure_connection()
        gate.wait()
        return then_disconnect(job)

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
