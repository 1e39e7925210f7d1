"""The kinds of job, how far one has been tried, and what came of a try.

A job holds mostly names: it reads what is true from GitHub when it runs. Queued jobs outlast an upgrade, so `kind` and
each field's stored name (its alias, where it has one) must never change, and a new field needs a default.
"""

from enum import StrEnum
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator

from scopegate.github.commands import CommandMessage
from scopegate.policy.context import plain

from .store.records import restored

_Id = Annotated[int, Field(gt=0, lt=2**63)]
_Number = Annotated[int, Field(gt=0, lt=2**31)]
_Turn = Annotated[int, Field(alias="number")]
_Subject = Annotated[str, Field(alias="subject")]


class Job(BaseModel):
    """A unit of work. A `background` one gives way to fresh events."""

    model_config = ConfigDict(frozen=True, validate_by_name=True)
    silent_seconds: ClassVar[int] = 15  # for which it is tried again before a check says that it fails

    kind: str
    background: bool = False

    @property
    def lane(self) -> str:
        """Jobs in one lane never overlap. So a repository's checks are posted in order, and it fills one worker."""
        return "installation 0"

    def stored(self) -> dict[str, Any]:
        """The job as JSON values, which `read_job` reads."""
        fields = type(self).model_fields
        return {field.alias or name: plain(getattr(self, name)) for name, field in fields.items()}


class SweepJob(Job):
    """Look over every installation. `turn` counts the sweep's intervals."""

    kind: str = "sweep"
    turn: _Turn


class UnknownJob(Job):
    """One that only a newer release can read. It keeps its fields, to go back in the queue whole."""

    fields: dict[str, Any]

    def stored(self) -> dict[str, Any]:
        return self.fields


class InstallationJob(Job):
    """Work that is done with an installation's tokens."""

    installation: _Id

    @property
    def lane(self) -> str:
        return f"installation {self.installation}"


class ReconcileJob(InstallationJob):
    """Follow an installation's repositories. With the sweep's `turn` it surveys a share of them, and otherwise all."""

    kind: str = "installation"
    turn: _Turn = 0
    force: bool = False


class IssueJob(InstallationJob):
    """Have the pull requests that link to an edited issue judged again."""

    kind: str = "issue"
    issue_url: _Subject


_Next = TypeVar("_Next", bound="RepositoryJob")


class RepositoryJob(InstallationJob):
    """Work in one repository, whose `name` is "owner/name". `force` does it even if nothing seems to have changed."""

    repository: _Id
    name: str
    force: bool = False

    @property
    def lane(self) -> str:
        return f"repository {self.repository}"

    def follow_up(self, kind: type[_Next], *, background: bool = True, **fields: Any) -> _Next:
        """Further work in the same repository."""
        place = {"installation": self.installation, "repository": self.repository, "name": self.name}
        return kind.model_validate({**place, "background": background, **fields})


class CheckJob(RepositoryJob):
    """Work that owes a check to the commit `head`, which is bound for `branch`.

    Both are what the event said, as is the `default` branch. Without them, no check is owed.
    """

    head: str = ""
    branch: str = ""
    default: str = ""


class ReviewJob(CheckJob):
    """Bring a pull request's check up to date. `updated_at` is the time of the event."""

    kind: str = "review"
    number: _Number
    updated_at: str = ""


class GroupJob(CheckJob):
    """Judge a merge group."""

    silent_seconds = 30  # a failure takes its pull request out of the queue, which a late check does not

    kind: str = "group"


class FailureJob(CheckJob):
    """Fail the check of a commit whose own job could post none."""

    kind: str = "fail"
    reason: str
    number: int | None = None


class CommandJob(RepositoryJob):
    """Carry out a person's command. For a button, `pressed_run` is the external id of the check run that had it."""

    kind: str = "command"
    number: _Number
    message: Annotated[CommandMessage, Field(alias="order")]
    pressed_run: _Subject = ""

    @field_validator("message", mode="before")
    @classmethod
    def _restore_message(cls, value: Any) -> Any:
        return restored(CommandMessage, value) if isinstance(value, dict) else value


class PushJob(RepositoryJob):
    """Have the pull requests judged again that a push to `branch` affects."""

    kind: str = "push"
    branch: str
    default: str = ""


class SurveyJob(RepositoryJob):
    """Find the checks that may be wrong. `rerun_head` is a commit whose checks a person asked to run again.

    `rerun_groups` has every merge group judged again.
    """

    kind: str = "survey"
    rerun_head: _Subject = ""
    rerun_groups: bool = False


class RemovalJob(RepositoryJob):
    """Confirm that a repository has left its installation."""

    kind: str = "forget"


_QUEUED = (SweepJob, ReconcileJob, IssueJob, ReviewJob, GroupJob, CommandJob, PushJob, SurveyJob, RemovalJob)
_BY_KIND: dict[str, type[Job]] = {kind.model_fields["kind"].default: kind for kind in _QUEUED}


def read_job(fields: dict[str, Any]) -> Job:
    try:
        return _BY_KIND[fields["kind"]].model_validate(fields)
    except (KeyError, TypeError, ValueError):
        return UnknownJob(kind="unknown", fields=fields)


class Attempt(NamedTuple):
    """What the earlier tries of a job have left for the next."""

    tries: int = 0
    deaths: int = 0  # of the worker that ran it
    failure: str = ""  # why the evaluation had to be stopped; it is then not run again
    seconds: float = 0  # spent on tries and on the pauses between them, but not on rate limits
    is_answered: bool = False  # a check stands on GitHub, if only to say that the job failed
    has_rebuilt_cache: bool = False


class Status(StrEnum):
    DONE = "done"
    RETRY = "retry"
    REFUSED = "refused"  # by GitHub, which would refuse again
    CRASHED = "crashed"  # by a fault of ours, or a limit on time or memory
    DIED = "died"  # its worker did


class Outcome(NamedTuple):
    """What came of one try."""

    status: Status = Status.DONE
    reason: str = ""
    wait: float = 0  # the seconds that a rate limit asks for
    jobs: tuple[Job, ...] = ()  # to follow
    posted: tuple[str, ...] = ()  # the verdicts of the checks that it posted
    api_calls: int = 0
    is_answered: bool = False  # its check stands on GitHub, even if the job is to be tried again
    has_rebuilt_cache: bool = False


DIED = Outcome(Status.DIED, "The process that evaluates this change died, perhaps for lack of memory.")
