"""Runs of Actions workflows, each with one job. Nothing is executed: a test records the outcome."""

from dataclasses import dataclass, field

from .records import new_id, now


@dataclass(eq=False)
class WorkflowRun:
    pull: object
    head_sha: str
    conclusion: str | None
    event: str = "pull_request"
    name: str = "scopegate"
    job: str = "scopegate"
    path: str = ".github/workflows/scopegate.yml"
    workflow_id: int = 1
    attempt: int = 1  # a re-run adds one
    id: int = field(default_factory=new_id)
    job_id: int = field(default_factory=new_id)
    created_at: int = field(default_factory=now)

    @property
    def status(self):
        return "completed" if self.conclusion else "in_progress"
