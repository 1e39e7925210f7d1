"""The workers' process trees and their memory, from Linux's /proc."""

import contextlib
import re
import threading
from pathlib import Path


def _status(pid, field):
    """A figure from a process's status, or 0 for one that has gone."""
    with contextlib.suppress(OSError):
        if found := re.search(rf"^{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE):
            return int(found[1])
    return 0


def descendants(*ancestors):
    parents = {int(entry.name): _status(entry.name, "PPid") for entry in Path("/proc").glob("[0-9]*")}
    found = []
    while ancestors := [pid for pid, parent in parents.items() if parent in ancestors]:
        found += ancestors
    return found


class MemoryWatch(threading.Thread):
    """The highest resident size that any one process of the workers reaches."""

    def __init__(self, workers):
        super().__init__(daemon=True)
        self.workers, self.peak, self._over = workers, 0, threading.Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._over.set()
        self.join()

    def run(self):
        while not self._over.wait(1):
            servers = [worker.process.pid for worker in self.workers]
            self.peak = max(self.peak, *(_status(pid, "VmHWM") / 1024 for pid in servers + descendants(*servers)))
