"""What goes wrong with the App's own machines while the pull requests move."""

import contextlib
import os
import signal
import time

from benchmarks.soak.processes import descendants

OUTAGE = 5  # seconds


def _kill(pids):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


class Mishaps:
    def __init__(self, workers, postgres):
        self.workers, self.postgres = workers, postgres
        self.kills, self.outage = 0, (0, 0)
        self.plan = [self.kill_all, self.kill_children, self.restart_database, self.kill_server, self.kill_all]

    def kill_server(self, with_children=False):
        worker = self._next_victim()
        children = descendants(worker.process.pid) if with_children else []
        worker.kill()
        _kill(children)
        worker.start()

    def kill_all(self):
        """Kill a server and its workers, as when a machine dies."""
        self.kill_server(with_children=True)

    def kill_children(self):
        """Kill a server's evaluations and fetches, while it lives on."""
        _kill(descendants(self._next_victim().process.pid))

    def restart_database(self):
        """Stop the database for a while. SQLite lives in the App's process, so there the App is restarted."""
        database, started = self.postgres or self.workers[0], time.monotonic()
        database.stop()
        time.sleep(OUTAGE)
        database.start()
        self.outage = (started, time.monotonic())

    def _next_victim(self):
        self.kills += 1
        return self.workers[self.kills % len(self.workers)]
