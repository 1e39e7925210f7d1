"""What each server does by the clock: show that it lives, take over from those that do not, sweep, and tidy."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from . import logs, metrics
from .caches import Caches
from .job import Job
from .queue import Queue
from .settings import Settings
from .store import Store

_BEAT = 2
_MISSED_BEATS = 6


class Upkeep:
    def __init__(self, settings: Settings, store: Store, queue: Queue) -> None:
        self._settings, self._store, self._queue = settings, store, queue
        self._stopping = threading.Event()
        self._pulses: dict[str, float] = {}
        self._missed = Counter[str]()
        self._beaten_at = time.monotonic()
        self._swept = ""

    @property
    def is_healthy(self) -> bool:
        return time.monotonic() - self._beaten_at < _BEAT * _MISSED_BEATS

    def health(self) -> tuple[int, float | None]:
        """The number of unfinished jobs, and when a sweep last finished."""
        return self._queue.depth(), self._store.pulses().get("sweep")

    def start(self) -> None:
        for task, seconds in ((self._beat, _BEAT), (self._sweep, 1), (self._tidy, self._settings.sweep_interval)):
            threading.Thread(target=self._repeat, args=(task, seconds), daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _repeat(self, task: Callable[[], None], seconds: int) -> None:
        while not self._stopping.is_set():
            try:
                task()
            except Exception as error:
                self._missed.clear()  # the others cannot reach the database either
                logs.warning("upkeep failed", reason=f"{type(error).__name__}: {str(error)[:200]}")
            self._stopping.wait(seconds)

    def _beat(self) -> None:
        """A server is dead when its pulse stands still for several of ours. No two clocks are compared."""
        self._store.pulse(self._queue.server)
        self._beaten_at = time.monotonic()
        before, self._pulses = self._pulses, self._store.pulses()
        others = self._queue.busy_servers() - {self._queue.server}
        still = {server for server in others if self._pulses.get(server) == before.get(server)}
        self._missed = Counter({server: self._missed[server] + 1 for server in still})
        if dead := {server for server, beats in self._missed.items() if beats >= _MISSED_BEATS}:
            jobs = self._queue.take_over(dead)
            metrics.TAKEOVERS.inc(jobs)
            logs.warning("jobs taken over", jobs=jobs)

    def _sweep(self) -> None:
        """Every server asks for the same turn, and the queue keeps one. A server that starts asks for one more."""
        turn = int(time.time()) // self._settings.sweep_interval
        if self._swept != str(turn):
            self._queue.put(Job("sweep", number=turn, background=True), str(turn) if self._swept else "")
            self._swept = str(turn)

    def _tidy(self) -> None:
        self._queue.prune()
        self._store.prune()
        installed = {(home.installation, home.id) for home in self._store.repositories()}
        Caches(self._settings.data_dir).trim(self._settings.cache_limit, installed)
