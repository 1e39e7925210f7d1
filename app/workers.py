"""Worker processes that stay warm between jobs, each under a cap on time and memory."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from multiprocessing import Pipe
from queue import LifoQueue

from .job import DIED, Attempt, Job, Outcome, Status
from .settings import Settings

_STARTED_AT_ONCE = 2  # the others start when they are first needed


class Worker:
    """One worker process, which is replaced when it dies, overruns or has grown large."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._is_ready = settings, False
        self._start()

    def run(self, job: Job, attempt: Attempt) -> Outcome:
        limit = self._settings.time_limit_seconds
        try:
            if self._process.poll() is not None:
                self._restart()
            if not self._is_ready:  # starting up is not the job's time
                self._is_ready = self._pipe.recv()
            self._pipe.send((job, attempt))
            if not (answer := self._answer_within(limit)):
                self._restart()
                reason = f"The evaluation ran past its limit of {limit:,} seconds. Split the change."
                return Outcome(Status.CRASHED, reason)
        except (EOFError, OSError):
            had_started = self._is_ready
            self._restart()
            if not had_started:
                return Outcome(Status.RETRY, "A worker could not start.")
            return DIED
        outcome, is_spent = answer
        if is_spent:
            self._restart()
        return outcome

    def stop(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)  # its git processes too
        self._process.communicate()
        self._pipe.close()

    def _answer_within(self, seconds: float) -> tuple[Outcome, bool] | None:
        """The job's outcome and whether the worker is spent, or None if time runs out. A number asks for more time."""
        deadline = time.monotonic() + seconds
        while self._pipe.poll(max(deadline - time.monotonic(), 0)):
            message: tuple[Outcome, bool] | float = self._pipe.recv()
            if isinstance(message, tuple):
                return message
            deadline += message
        return None

    def _start(self) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", str(theirs.fileno())],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env={name: value for name, value in os.environ.items() if not name.startswith("SCOPEGATE_")},
                start_new_session=True,
            )
        self._pipe.send(self._settings)
        self._is_ready = False

    def _restart(self) -> None:
        self.stop()
        self._start()


class Workers:
    """A pool of workers. The one that finished last gets the next job: it is the likeliest to hold the tokens."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._idle = settings, LifoQueue[Worker | None]()
        for left in range(settings.workers, 0, -1):
            self._idle.put(Worker(settings) if left <= _STARTED_AT_ONCE else None)

    def run(self, job: Job, attempt: Attempt) -> Outcome:
        worker = self._idle.get()
        try:
            worker = worker or Worker(self._settings)
            return worker.run(job, attempt)
        except OSError as error:
            return Outcome(Status.RETRY, f"Cannot start a worker: {error.strerror}.")
        finally:
            self._idle.put(worker)
