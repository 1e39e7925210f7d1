"""What a job works with."""

import os
import shutil
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from scopegate.git.fetch import open_mirror
from scopegate.git.repository import Repository
from scopegate.github.client import Client, connect

from ..caches import Caches
from ..job import Job
from ..ledger.writer import Ledger
from ..settings import Settings
from ..store import Store, database
from ..store.records import Installed
from ..tokens import Tokens

_START_AFRESH = 6  # the try at which a cache is no longer trusted


class Services:
    """What a worker keeps from job to job."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.api_calls = settings, 0
        http = connect()
        http.event_hooks = {"request": [self._count]}
        self.tokens = Tokens(settings, http)
        self._engine = database.connect(settings.database_url)
        self.store, self.caches = Store(self._engine), Caches(settings.data_dir)

    @cached_property
    def ledger(self) -> Ledger:
        """Opening it writes to the database, and a worker must be able to start while that is away."""
        return Ledger(self._engine, self.settings.receipt_key_file)

    def _count(self, _: object) -> None:
        self.api_calls += 1


class Site(ExitStack):
    """One job's view of them. The job adds to `jobs` what should follow, and to `posted` each verdict that it posts."""

    def __init__(self, services: Services, job: Job) -> None:
        super().__init__()
        self.job, self.services = job, services
        self.settings, self.store, self.tokens = services.settings, services.store, services.tokens
        if job.tries:
            self.tokens.discard(job.installation)
        self.github: Client = services.tokens.client(job.installation)
        self.jobs: list[Job] = []
        self.posted: list[str] = []
        self.is_answered = False

    @cached_property
    def installed(self) -> Installed:
        job = self.job
        return next(iter(self.store.repositories(id=job.repository)), Installed(job.repository, 0, job.name))

    @cached_property
    def folder(self) -> Path:
        """The repository's cache. Until the job ends, the engine keeps what it computes there and nowhere else."""
        folder = self.enter_context(self.services.caches.use(self.job.installation, self.job.repository))
        os.environ["XDG_CACHE_HOME"] = str(folder)
        return folder

    def mirror(self, name: str) -> Repository:
        job, folder = self.job, self.folder / "git"
        # The mark outlives a job only if it was killed, and then git's locks and drafts may have too.
        mark = self.folder / "busy"
        if job.tries == _START_AFRESH:
            shutil.rmtree(folder, ignore_errors=True)
        elif mark.exists():
            for leftover in (*folder.rglob("*.lock"), *folder.glob("objects/pack/tmp_*")):
                leftover.unlink()
        mark.touch()
        self.callback(mark.unlink, missing_ok=True)
        token = self.tokens.for_git(job.installation, job.repository)
        url = f"{self.settings.hosts.web}/{name}.git"
        # After a try that was stopped, only what is already here is read: the fetch may be what hung.
        return self.enter_context(open_mirror(str(folder), url, token, offline=bool(job.failure)))

    def refresh(self, numbers: list[int]) -> None:
        """Have other pull requests judged again. The emptied stamp makes the sweep do it, should the jobs be lost."""
        self.store.update(self.job.repository, numbers, stamp="")
        self.jobs += [self.job.then("review", number=number) for number in numbers]
