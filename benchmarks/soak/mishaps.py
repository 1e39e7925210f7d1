"""What goes wrong with the App's own machines while the pull requests move."""

import contextlib
import os
import signal
import time

from benchmarks.soak.processes import descendants

OUTAGE = 5  # seconds


class Mishaps:
    def __init__(self, workers, postgres):
        self.workers, self.postgres = workers, postgres
        self.kills, self.outage = 0, (0, 0)
        self.plan = [self.kill_worker, self.kill_children, self.restart_database, self.kill_server, self.kill_worker]

    def kill_worker(self, children=True):
        worker = self.workers[self.kills % len(self.workers)]
        worker.kill(children)
        self.kills += 1
        worker.start()

    def kill_server(self):
        self.kill_worker(children=False)

    def kill_children(self):
        """The server lives on, but its evaluations and fetches die."""
        for pid in descendants(self.workers[0].process.pid):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.kills += 1

    def restart_database(self):
        """SQLite lives in the App's process, so there this is an orderly restart of the App."""
        database, started = self.postgres or self.workers[0], time.monotonic()
        database.stop()
        time.sleep(OUTAGE)
        database.start()
        self.outage = (started, time.monotonic())
