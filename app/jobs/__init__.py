"""The jobs. Each reads the present state from GitHub, and is safe to run twice or out of order."""

from collections.abc import Callable
from typing import Any

from sqlalchemy.exc import InterfaceError, OperationalError

from scopegate.errors import Cause, GateError
from scopegate.github.client import GitHubError, Unavailable

from .. import logs
from ..job import (
    DIED,
    Attempt,
    CommandJob,
    FailureJob,
    GroupJob,
    InstallationJob,
    IssueJob,
    Job,
    Outcome,
    PushJob,
    ReconcileJob,
    RemovalJob,
    RepositoryJob,
    ReviewJob,
    Status,
    SurveyJob,
    SweepJob,
)
from ..sandbox.client import SandboxDied
from . import command, group, installation, posting, review, survey, sweep
from .context import JobContext, RepositoryContext, Services

_HANDLERS: dict[type[Job], Callable[[Any, Any], None]] = {
    ReviewJob: review.review,
    CommandJob: command.run_command,
    GroupJob: group.review_group,
    FailureJob: posting.post_failure,
    PushJob: survey.after_push,
    IssueJob: survey.after_issue_edit,
    SurveyJob: survey.survey,
    ReconcileJob: installation.reconcile,
    RemovalJob: installation.confirm_removal,
    SweepJob: sweep.sweep,
}
_TRIES_AFTER_A_REFUSAL = 3


def run(services: Services, job: Job, attempt: Attempt) -> Outcome:
    """Try a job once."""
    if type(job) not in _HANDLERS:
        return Outcome(Status.RETRY, "Only a newer release can read this job.")
    services.api_calls = 0
    if attempt.tries and isinstance(job, InstallationJob):
        services.tokens.discard(job.installation)
    ctx = RepositoryContext(services, attempt, job) if isinstance(job, RepositoryJob) else JobContext(services, attempt)
    with ctx:
        outcome = _handle(ctx, job)
    return outcome._replace(
        jobs=tuple(ctx.jobs),
        posted=tuple(ctx.posted),
        api_calls=services.api_calls,
        is_answered=ctx.is_answered,
        has_rebuilt_cache=ctx.has_rebuilt_cache,
    )


def _handle(ctx: JobContext, job: Job) -> Outcome:
    """Call the job's handler, and turn what it raises into an outcome."""
    try:
        _HANDLERS[type(job)](ctx, job)
    except Unavailable as error:
        return Outcome(Status.RETRY, str(error), error.wait)
    except (OperationalError, InterfaceError):
        return Outcome(Status.RETRY, "The gate's database is not answering.")
    except GitHubError as error:
        if error.status == 410:
            return Outcome()
        # GitHub may not show a new subject or token everywhere yet, and an old token lacks what was granted since.
        may_pass = error.status in (401, 403, 404) and ctx.attempt.tries < _TRIES_AFTER_A_REFUSAL
        return Outcome(Status.RETRY if may_pass else Status.REFUSED, str(error))
    except GateError as error:
        if isinstance(ctx, RepositoryContext) and error.cause in (Cause.FETCH, Cause.REPOSITORY):
            ctx.heal_cache(is_damaged=error.cause is Cause.REPOSITORY)
        return Outcome(Status.RETRY, str(error))
    except SandboxDied:
        return DIED
    except MemoryError:
        limit = ctx.settings.memory_limit_mb
        reason = f"The evaluation ran past its limit of {limit:,} MB of memory. Split the change."
        return Outcome(Status.CRASHED, reason)
    except Exception as error:
        logs.fault(**logs.about(job))
        reason = f"scopegate met a fault of its own ({type(error).__name__}). Its log has the details."
        return Outcome(Status.CRASHED, reason)
    return Outcome()
