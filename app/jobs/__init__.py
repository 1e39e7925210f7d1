"""The jobs. Each reads the present state from GitHub, and is safe to run twice or out of order."""

from collections.abc import Callable

from sqlalchemy.exc import InterfaceError, OperationalError

from scopegate.errors import GateError
from scopegate.github.client import GitHubError, Unavailable

from .. import logs
from ..job import Job, Outcome
from . import command, group, installation, posting, review, survey, sweep
from .site import Services, Site

KINDS: dict[str, Callable[[Site], None]] = {
    "review": review.review,
    "command": command.obey,
    "group": group.review_group,
    "fail": posting.post_failure,
    "push": survey.after_push,
    "issue": survey.after_issue_edit,
    "survey": survey.survey,
    "installation": installation.reconcile,
    "forget": installation.forget,
    "sweep": sweep.sweep,
}


def run(services: Services, job: Job) -> Outcome:
    services.api_calls = 0
    with Site(services, job) as site:
        outcome = _attempt(site)
    return outcome._replace(
        jobs=tuple(site.jobs), posted=tuple(site.posted), api_calls=services.api_calls, is_answered=site.is_answered
    )


def _attempt(site: Site) -> Outcome:
    if site.job.kind not in KINDS:
        return Outcome("retry", "Only a newer release knows this kind of job.")
    try:
        KINDS[site.job.kind](site)
    except Unavailable as error:
        return Outcome("retry", str(error), error.wait)
    except (OperationalError, InterfaceError):
        return Outcome("retry", "The gate's database is not answering.")
    except GitHubError as error:
        if error.status == 410:
            return Outcome()
        # GitHub may not show a new subject or token everywhere yet, and an old token lacks what was granted since.
        may_pass = error.status in (401, 403, 404) and site.job.tries < 3
        return Outcome("retry" if may_pass else "refused", str(error))
    except GateError as error:
        return Outcome("retry", str(error))
    except MemoryError:
        limit = site.settings.memory_limit >> 20
        return Outcome("crashed", f"The evaluation ran past its limit of {limit:,} MB of memory. Split the change.")
    except Exception as error:
        logs.fault(job=site.job.kind, repository=site.job.name, number=site.job.number)
        return Outcome(
            "crashed", f"scopegate met a fault of its own ({type(error).__name__}). Its log has the details."
        )
    return Outcome()
