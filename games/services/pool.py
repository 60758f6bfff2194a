"""Where the solver runs: in low-priority processes, so that nothing slow runs where moves run.

`ProcessPoolExecutor` does not fit. Its workers import the server's main module and outlive a
`kill -9`, its queue has no bound, and one dead worker breaks it for good.
"""

import asyncio
import logging
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Full, Queue
from subprocess import PIPE, Popen
from threading import Lock, Thread, Timer
from typing import Any, Final, ParamSpec, TypeVar

from games.refusal import Refusal

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

#: No job needs more than a second or two, so a worker that takes this long is stuck.
STUCK_AFTER_SECONDS: Final = 60
_IMPORT_ROOT: Final = Path(__file__).parents[2]


def busy() -> Refusal:
    return Refusal("busy", "The solver is busy. Try again in a moment.")


class Worker:
    """One process, replaced when it dies. It ends by itself when the server does."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: Popen[bytes] | None = None

    def revive(self) -> Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = Popen(
                [sys.executable, "-m", "games.solver.worker", str(self._niceness)],
                stdin=PIPE,
                stdout=PIPE,
                cwd=_IMPORT_ROOT,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
        return self._process

    def call(self, job: bytes) -> Any:
        process = self.revive()
        assert process.stdin is not None
        assert process.stdout is not None
        watchdog = Timer(STUCK_AFTER_SECONDS, process.kill)
        watchdog.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            watchdog.cancel()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()


class Pool:
    """Workers behind one bounded queue. A thread tends each, so no caller waits on a pipe."""

    def __init__(self, name: str, *, workers: int, queue: int, niceness: int) -> None:
        self._jobs: Queue[tuple[bytes, Future[Any]]] = Queue(queue)
        self._starting = Lock()
        self._unstarted = [
            Thread(target=self._tend, args=[Worker(niceness)], name=name, daemon=True)
            for _ in range(workers)
        ]

    def start(self) -> None:
        """The first job does this too, but then waits for its worker to load."""
        with self._starting:
            while self._unstarted:
                self._unstarted.pop().start()

    def require_room(self) -> None:
        """Refuse early, before anything is charged for a job that would not be taken."""
        if self._jobs.full():
            raise busy()

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a call of a solver function. This or its result may refuse as `busy`."""
        self.start()
        result: Future[T] = Future()
        try:
            self._jobs.put_nowait((pickle.dumps(partial(work, *args, **kwargs)), result))
        except Full:
            raise busy() from None
        return result

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(work, *args, **kwargs))

    def _tend(self, worker: Worker) -> None:
        while True:
            with suppress(OSError):  # The next job tries again, and reports it.
                worker.revive()
            job, result = self._jobs.get()
            if not result.set_running_or_notify_cancel():
                continue
            try:
                result.set_result(worker.call(job))
            except Exception as error:
                logger.warning("A solver process was lost: %r", error)
                worker.stop()
                result.set_exception(busy())


#: For hints alone, which must never wait behind a long job.
hint_pool: Final = Pool("hints", workers=2, queue=8, niceness=5)
#: For reviews, deals and bots.
work_pool: Final = Pool("solver", workers=2, queue=24, niceness=10)
