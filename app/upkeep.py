"""What each server does by the clock: show that it lives, take over from those that do not, sweep, and tidy."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from scopegate.limits import MIB

from . import logs, metrics
from .caches import Caches
from .job import SweepJob
from .ledger.writer import Ledger
from .queue import Queue
from .settings import Settings
from .store import Store

_BEAT = 2
_MISSED_BEATS = 6


class Upkeep:
    def __init__(self, settings: Settings, ledger: Ledger, queue: Queue) -> None:
        self._settings, self._ledger, self._store, self._queue = settings, ledger, Store(ledger.engine), queue
        self._stopping = threading.Event()
        self._heartbeats: dict[str, float] = {}
        self._missed = Counter[str]()
        self._beaten_at = time.monotonic()
        self._swept_turn: int | None = None

    @property
    def is_healthy(self) -> bool:
        return time.monotonic() - self._beaten_at < _BEAT * _MISSED_BEATS

    def health(self) -> tuple[int, float | None]:
        """The number of unfinished jobs, and when a sweep last finished."""
        return self._queue.depth(), self._store.heartbeats().get("sweep")

    def start(self) -> None:
        for task, seconds in ((self._beat, _BEAT), (self._sweep, 1), (self._tidy, self._settings.sweep_seconds)):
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
        """Show that this server lives, and take over the jobs of dead ones.

        A server is dead when its heartbeat stands still for several of ours. No two clocks are compared.
        """
        self._store.beat(self._queue.server)
        self._beaten_at = time.monotonic()
        before, self._heartbeats = self._heartbeats, self._store.heartbeats()
        others = self._queue.busy_servers() - {self._queue.server}
        still = {server for server in others if self._heartbeats.get(server) == before.get(server)}
        self._missed = Counter({server: self._missed[server] + 1 for server in still})
        if dead := {server for server, beats in self._missed.items() if beats >= _MISSED_BEATS}:
            jobs = self._queue.take_over(dead)
            metrics.TAKEOVERS.inc(jobs)
            logs.warning("jobs taken over", jobs=jobs)

    def _sweep(self) -> None:
        """Queue this turn's sweep. Every server does, and the queue keeps one. A server that starts adds one more."""
        turn = int(time.time()) // self._settings.sweep_seconds
        if turn != self._swept_turn:
            origin = "" if self._swept_turn is None else str(turn)
            self._queue.put(SweepJob(turn=turn, background=True), origin=origin)
            self._swept_turn = turn

    def _tidy(self) -> None:
        self._queue.prune()
        self._store.prune()
        installed = {(home.installation, home.id) for home in self._store.repositories()}
        Caches(self._settings.data_dir).trim(self._settings.cache_limit_mb * MIB, installed)
        self._ledger.recount()  # last, since it is long after an upgrade
