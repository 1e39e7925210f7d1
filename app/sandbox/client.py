"""A worker's side of the sandbox. It sends pickles in, and takes only plain data out."""

import os
import site
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from scopegate.errors import Cause, GateError

from ..settings import Settings
from . import codec
from .forkserver import QUERIES, Ask, Order

# What Python and git need to start. Any other variable may be a secret, as PGPASSWORD or a proxy's address is.
_INHERITED = ("PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH")
_OF_PYTHON = ("PYTHONPATH", "PYTHONHOME", "PYTHONUTF8", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX")


class SandboxDied(Exception):
    """The process ended without an answer."""


class SandboxUnavailable(GateError):
    """The fork server did not start. That is no fault of the change, so the job is tried again."""

    cause = Cause.UNAVAILABLE


class SandboxFault(Exception):
    """A task raised something other than GateError. The message is its traceback."""


def secret_paths(settings: Settings) -> list[Path]:
    """Where the App's secrets lie. They stay out of reach even inside a folder that Python or git needs."""
    paths = [settings.data_dir, settings.private_key_file, settings.receipt_key_file, Path(".env")]
    if settings.is_embedded:
        database = settings.database_url.removeprefix("sqlite:///").partition("?")[0]
        paths += [Path(os.path.realpath(database) + suffix) for suffix in ("", "-wal", "-shm", "-journal")]
    return [Path(os.path.realpath(path)) for path in paths]


class Sandbox:
    """Runs tasks, each in a new process. They stay in this process's group, so whatever kills the group ends them."""

    def __init__(self, hidden: Sequence[Path]) -> None:
        self._hidden, self._is_ready = hidden, False
        self._start()

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def wait_until_ready(self) -> None:
        """Raises SandboxUnavailable if the fork server ends first. Another is then started for the next try."""
        try:
            self._is_ready = self._is_ready or self._control.recv_bytes() == b"ready"
        except (EOFError, OSError):
            self._restart()
            raise SandboxUnavailable(
                "The gate's process that parses could not start. Whoever runs its server will find why in the log."
            ) from None

    def run(
        self,
        task: Callable[[Ask], object],
        readable: Sequence[Path] = (),
        writable: Sequence[Path] = (),
        answer: Callable[[Any], object] = lambda _: None,
    ) -> Any:
        """Run a task that may use these folders. What it asks, `answer` replies to.

        If the process dies, a second one tries each file on its grammar first, and leaves out those that kill it.
        """
        with suppress(SandboxDied):
            return self._run(Order(task, readable, writable), answer)
        return self._run(Order(task, readable, writable, has_trials=True), answer)

    def _run(self, order: Order, answer: Callable[[Any], object]) -> Any:
        with self._fork() as channel:
            kind, value = _exchange(channel, order)
            while kind == "ask":
                kind, value = _exchange(channel, answer(value))
        if kind == "result":
            result, queries = value
            with suppress(OSError):
                self._control.send_bytes(codec.encode([number for number in range(len(QUERIES)) if number in queries]))
            return result
        if kind == "memory":
            raise MemoryError
        if kind == "error":
            error = GateError(value[0])
            error.cause = value[1]
            raise error
        raise SandboxFault(value)

    def _fork(self) -> Connection:
        self.wait_until_ready()
        ours, theirs = Pipe()
        with theirs:
            try:
                self._control.send_bytes(b"")
                with socket.socket(fileno=os.dup(self._control.fileno())) as control:
                    socket.send_fds(control, [b"."], [theirs.fileno()])
            except OSError:
                ours.close()
                self._restart()
                raise SandboxDied from None
        return ours

    def _start(self) -> None:
        environment = {name: os.environ[name] for name in (*_INHERITED, *_OF_PYTHON) if name in os.environ}
        environment["PYTHONUSERBASE"] = site.getuserbase()  # with no HOME, it would miss what `pip --user` installed
        self._control, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.forkserver", str(theirs.fileno()), *self._hidden],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=environment,
            )
        self._is_ready = False

    def _stop(self) -> None:
        self._control.close()
        self._process.kill()
        self._process.wait()

    def _restart(self) -> None:
        self._stop()
        self._start()


def _exchange(channel: Connection, message: object) -> Any:
    try:
        channel.send(message)
        data = channel.recv_bytes()  # never `recv`, which unpickles
    except (EOFError, OSError):
        raise SandboxDied from None
    return codec.decode(data)
