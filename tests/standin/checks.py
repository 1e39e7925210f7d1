"""Check runs and suites."""

import time
from dataclasses import dataclass, field

from . import payloads
from .records import new_id, now, timestamp, wait_until

RUNS_PER_NAME = 1000


@dataclass(eq=False)
class CheckSuite:
    repo: object
    app: object
    head_sha: str
    id: int = field(default_factory=new_id)
    created_at: int = field(default_factory=now)
    runs: list = field(default_factory=list)

    def rerequest(self, by="maintainer"):
        """Press "Re-run all checks"."""
        self.repo.emit("check_suite", "rerequested", by, only=self.app, check_suite=payloads.check_suite(self))


@dataclass(eq=False)
class CheckRun:
    suite: CheckSuite = field(repr=False)
    name: str
    status: str = "queued"
    conclusion: str | None = None
    title: str | None = None
    summary: str | None = None
    text: str | None = None
    annotations: list = field(default_factory=list)
    actions: list = field(default_factory=list)
    external_id: str = ""
    details_url: str | None = None
    id: int = field(default_factory=new_id)
    started_at: str = field(default_factory=lambda: timestamp(now()))
    completed_at: str | None = None
    completed_clock: float | None = None  # time.monotonic(), for benchmarks

    @property
    def head_sha(self):
        return self.suite.head_sha

    def update(self, fields):
        """Annotations add up, and a completed run does not reopen."""
        output = fields.get("output", {})
        self.annotations += output.get("annotations", [])
        for key in ("name", "external_id", "details_url", "started_at", "actions", "title", "summary", "text"):
            setattr(self, key, (fields | output).get(key, getattr(self, key)))
        if "conclusion" in fields:
            self.completed_at, self.completed_clock = fields.get("completed_at", timestamp(now())), time.monotonic()
            self.conclusion, self.status = fields["conclusion"], "completed"
        elif self.status != "completed":
            self.status = fields.get("status", self.status)

    def click(self, identifier, by="maintainer"):
        """Press one of the run's buttons."""
        shown = [action["identifier"] for action in self.actions if self.status == "completed"]
        assert identifier in shown, f"the run has no button {identifier!r}, only {shown}"
        self.emit("requested_action", by, requested_action={"identifier": identifier})

    def rerequest(self, by="maintainer"):
        self.emit("rerequested", by)

    def emit(self, action, by, **fields):
        run = payloads.check_run(self)
        self.suite.repo.emit("check_run", action, by, only=self.suite.app, check_run=run, **fields)


class Checks:
    def __init__(self, repo):
        self.repo, self.suites, self.runs = repo, {}, {}

    def create(self, fields, app=None):
        """`fields` as in the REST request. Tests may call this to plant a run."""
        app, sha = app or self.repo.github.app, fields["head_sha"]
        suite = self.suites.setdefault((app.id, sha), CheckSuite(self.repo, app, sha))
        run = CheckRun(suite, fields["name"])
        run.update(fields)
        suite.runs.append(run)
        self.runs[run.id] = run
        for oldest in [other for other in suite.runs if other.name == run.name][:-RUNS_PER_NAME]:
            suite.runs.remove(self.runs.pop(oldest.id))
        self.repo.merge_queue.advance()
        return run

    def on(self, sha, name=None):
        """Oldest first."""
        return [run for run in list(self.runs.values()) if run.head_sha == sha and name in (None, run.name)]

    def latest(self, sha, name=None):
        return next(reversed(self.on(sha, name)), None)

    def wait(self, sha, name=None, after=None, timeout=30):
        """The newest run on a commit, once it is completed and newer than the run `after`."""

        def completed():
            run = self.latest(sha, name)
            return run and run.status == "completed" and run.id > (after.id if after else 0) and run

        return wait_until(completed, timeout, f"a completed check run on {sha}")
