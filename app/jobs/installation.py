"""Follow an installation as repositories join and leave it."""

from scopegate.github.client import GitHubError, Json, path

from .. import logs
from ..job import ReconcileJob, RemovalJob, SurveyJob
from .context import JobContext, RepositoryContext

# A survey costs 1 to 3 of an installation's 5,000 GraphQL points an hour, and 3 more for each 50 pull requests past 50.
_SURVEYS_A_TURN = 40


def reconcile(ctx: JobContext, job: ReconcileJob) -> None:
    """Record which repositories an installation has, survey them, and look into those that it has lost."""
    if not job.turn:
        ctx.tokens.discard(job.installation)
    listed = list_repositories(ctx, job.installation)
    ctx.store.mark_suspended(job.installation, listed is None)
    if listed is None:
        return
    held = {home.id: home for home in ctx.store.repositories(installation=job.installation)}
    turns = len(listed) // _SURVEYS_A_TURN + 1 if job.turn else 1
    for place, home in enumerate(listed):
        id, name = home["id"], home["full_name"]
        known = held.pop(id, None)
        if not known or known.name != name:
            ctx.store.install(id, job.installation, name)
        is_due = not known or place % turns == job.turn % turns
        if is_due and not home["archived"]:
            survey = SurveyJob(
                installation=job.installation, repository=id, name=name, force=job.force, background=True
            )
            ctx.jobs.append(survey)
    ctx.jobs += [RemovalJob(installation=job.installation, repository=id, name=home.name) for id, home in held.items()]


def list_repositories(ctx: JobContext, installation: int) -> list[Json] | None:
    """An installation's repositories. A deleted one has none. None if it exists but refuses, as when suspended."""
    try:
        return list(ctx.tokens.client(installation).each("/installation/repositories", "repositories"))
    except GitHubError as error:
        if error.status not in (403, 404):
            raise
    return None if ctx.tokens.app.find(path("app", "installations", installation)) else []


def confirm_removal(ctx: RepositoryContext, job: RemovalJob) -> None:
    """Mark a repository as removed if GitHub refuses a token for it. A listing can skip an entry as its pages shift."""
    ctx.tokens.discard(job.installation)
    try:
        ctx.tokens.for_git(job.installation, job.repository)
    except GitHubError as error:
        if error.status not in (404, 422):
            raise
        ctx.services.caches.remove(job.installation, job.repository)
        if ctx.store.mark_removed(job.repository, job.installation):
            logs.info("repository removed", repository=job.name)
