"""A unit of work, and what came of it."""

from typing import Any, NamedTuple

from scopegate.codes import digest
from scopegate.github.commands import Order

from .stored import restored


class Job(NamedTuple):
    """Mostly names: the job reads what is true from GitHub when it runs. `kind` is a key of `jobs.KINDS`.

    `head`, `branch`, `default` and `updated_at` are what the event said; a closed pull request has no `branch`.
    `subject` is the pressed run's external id, the issue that was edited, or the commit to judge again.
    `force` posts even an unchanged verdict. `failure` is why the last try was stopped.
    """

    kind: str
    installation: int = 0
    repository: int = 0
    name: str = ""
    number: int = 0
    head: str = ""
    branch: str = ""
    default: str = ""
    updated_at: str = ""
    subject: str = ""
    order: Order | None = None
    force: bool = False
    background: bool = False
    tries: int = 0
    deaths: int = 0
    failure: str = ""

    @property
    def lane(self) -> str:
        """Jobs in one lane never overlap. So a repository's checks are posted in order, and it fills one worker."""
        return f"repository {self.repository}" if self.repository else f"installation {self.installation}"

    @property
    def likeness(self) -> str:
        """Of two jobs that are alike, one is enough. `updated_at` counts: a job whose time is past does nothing."""
        return digest(*self._replace(tries=0))

    def then(self, kind: str, **fields: Any) -> "Job":
        """Further work in the same repository, which gives way to fresh events."""
        return Job(kind, self.installation, self.repository, self.name, background=True)._replace(**fields)

    @classmethod
    def read(cls, fields: dict[str, Any]) -> "Job":
        return restored(cls, fields)._replace(order=restored(Order, fields["order"]) if fields.get("order") else None)


class Outcome(NamedTuple):
    """`result` is done, retry, refused, crashed or died. `wait` is set by a rate limit.

    `is_answered` says that the job's check stands on GitHub, even if the job is to be tried again.
    """

    result: str = "done"
    reason: str = ""
    wait: float = 0
    jobs: tuple[Job, ...] = ()
    posted: tuple[str, ...] = ()
    api_calls: int = 0
    is_answered: bool = False
