"""What a job works with."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from scopegate.git.fetch import Mirror, open_mirror
from scopegate.github.client import connect

from ..caches import Caches, clear, remove_leftovers
from ..job import Attempt, CheckJob, GroupJob, Job, RepositoryJob, ReviewJob
from ..ledger.writer import Ledger
from ..sandbox.client import Sandbox, secret_paths
from ..settings import Settings
from ..store import Store, database
from ..store.records import StoredRepository
from ..tokens import AppTokens

_TRIES_WITH_ONE_CACHE = 6


class Services:
    """What a worker keeps from job to job. `extend_time_limit` gives the running job some seconds more."""

    def __init__(self, settings: Settings, extend_time_limit: Callable[[float], None]) -> None:
        self.settings, self.extend_time_limit = settings, extend_time_limit
        self.sandbox = Sandbox(secret_paths(settings))
        self.api_calls = 0
        http = connect()
        http.event_hooks = {"request": [self._count]}
        self.tokens = AppTokens(settings, http)
        self.engine = database.connect(settings.database_url)
        self.store = Store(self.engine)
        self.caches = Caches(settings.data_dir)

    @cached_property
    def ledger(self) -> Ledger:
        """The ledger. Opening it writes to the database, and a worker must be able to start while that is away."""
        return Ledger(self.engine, self.settings.receipt_key_file)

    def _count(self, _: object) -> None:
        self.api_calls += 1


class JobContext(ExitStack):
    """One try of a job: the services that it uses, and what it has done so far."""

    def __init__(self, services: Services, attempt: Attempt) -> None:
        super().__init__()
        self.services, self.attempt = services, attempt
        self.settings, self.store, self.tokens = services.settings, services.store, services.tokens
        self.jobs: list[Job] = []  # to follow
        self.posted: list[str] = []  # the verdict of each check
        self.is_answered = False
        self.has_rebuilt_cache = False


class RepositoryContext(JobContext):
    """One try of a job in a repository, which adds its client and its cache."""

    def __init__(self, services: Services, attempt: Attempt, job: RepositoryJob) -> None:
        super().__init__(services, attempt)
        self.job = job
        self.github = services.tokens.client(job.installation)
        self._mirror: Mirror | None = None
        self._started = time.monotonic()

    @property
    def is_overdue(self) -> bool:
        """Whether a failure should now show in the check. Until then, the job is tried again in silence."""
        return self.attempt.seconds + time.monotonic() - self._started >= self.job.silent_seconds

    @cached_property
    def stored(self) -> StoredRepository:
        """The repository as the store had it when first asked. An unknown one has no installation."""
        return self.store.repository(self.job.repository) or StoredRepository(self.job.repository, 0, self.job.name)

    @cached_property
    def folder(self) -> Path:
        """The repository's cache. Until the job ends, validated policies are kept there and nowhere else."""
        folder = self.enter_context(self.services.caches.use(self.job.installation, self.job.repository))
        os.environ["XDG_CACHE_HOME"] = str(folder)
        return folder

    def mirror(self, name: str) -> Mirror:
        """The cached copy of the repository, which fetches from its present `name`."""
        if not self._mirror:
            token = self.tokens.for_git(self.job.installation, self.job.repository)
            url = f"{self.settings.hosts.web}/{name}.git"
            remove_leftovers(self.folder / "git")
            self._mirror = self.enter_context(open_mirror(str(self.folder / "git"), url, token, self._fetch_timeouts))
            self._mirror.on_fetched = self.services.extend_time_limit  # a slow server is no fault of the change
        return self._mirror

    def heal_cache(self, *, is_damaged: bool) -> None:
        """After a failure of git, empty the cache if it may be the cause. A job does that once at most."""
        if not self._mirror or self.attempt.has_rebuilt_cache:
            return
        # The quick test does not read trees and blobs, so a cache that passes it is not trusted for ever.
        if is_damaged or self.attempt.tries >= _TRIES_WITH_ONE_CACHE or not self._mirror.is_sound():
            clear(self.folder)
            self.has_rebuilt_cache = True

    def refresh(self, numbers: list[int]) -> None:
        """Have other pull requests judged again. The emptied stamp makes the sweep do it, should the jobs be lost."""
        self.store.update(self.job.repository, numbers, stamp="")
        self.jobs += [self.job.follow_up(ReviewJob, number=number) for number in numbers]

    @property
    def _fetch_timeouts(self) -> tuple[float, ...]:
        """How long a fetch may be silent. It gets one try, since the queue tries the whole job again.

        A server may be dead, or preparing a pack. Waiting to find out holds up the repository and a worker, so only
        every fourth try does, and only once the check has said why. A merge group has no second chance.
        """
        job, attempt = self.job, self.attempt
        if attempt.failure:
            return ()  # the fetch may be what ran past the limit, so only what is already here is read
        owes_a_check = isinstance(job, CheckJob) and not attempt.is_answered
        if isinstance(job, GroupJob) or (attempt.tries % 4 == 1 and not owes_a_check):
            return (max(job.silent_seconds, self.settings.time_limit_seconds // 2),)
        return (job.silent_seconds,)
