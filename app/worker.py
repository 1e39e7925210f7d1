"""A worker process: it runs the jobs that the server sends, one at a time."""

import os
import resource
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection

from scopegate.limits import MIB

from .job import Status
from .jobs import run
from .jobs.context import Services
from .logs import start_logging
from .sandbox.client import SandboxUnavailable
from .settings import Settings

_SPENT_BYTES = 250 * MIB  # Python seldom hands memory back, so a worker that grew this large is replaced
_USED_BY_MOST_JOBS = ("scopegate.policy.validation", "scopegate.policy.markdown")


def main(pipe: Connection) -> None:
    threading.Thread(target=_end_with_server, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: None)  # a service manager signals every process; the server ends its own
    start_logging()
    settings: Settings = pipe.recv()
    if sys.platform == "linux":  # unlike RLIMIT_AS, this leaves out the packs that git maps
        limit = settings.memory_limit_mb * MIB
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    services = Services(settings, extend_time_limit=pipe.send)  # its sandbox inherits the limit
    for module in _USED_BY_MOST_JOBS:
        import_module(module)
    with suppress(SandboxUnavailable):  # a worker without one can still post the check that says so
        services.sandbox.wait_until_ready()
    pipe.send(True)
    while True:
        outcome = run(services, *pipe.recv())
        pipe.send((outcome, outcome.status is Status.CRASHED or _peak_bytes() > _SPENT_BYTES))


def _end_with_server() -> None:
    """Kill this worker when the server ends, since an orphan could post its verdict after a newer one.

    Standard input ends when the server does, however it dies.
    """
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


def _peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    try:
        main(Connection(int(sys.argv[1])))
    except (EOFError, ConnectionError):
        sys.exit()
