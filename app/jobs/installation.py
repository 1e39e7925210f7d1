"""Follow an installation as repositories join and leave it."""

from scopegate.github.client import GitHubError, path

from .. import logs
from ..job import Job
from .site import Site

# A survey costs 1 to 3 of an installation's 5,000 GraphQL points an hour, and 3 more for each 50 pull requests past 50.
_SURVEYS_A_TURN = 40


def reconcile(site: Site) -> None:
    """`number` is the sweep's turn. An event has none, and surveys every repository."""
    job = site.job
    if not job.number:
        site.tokens.discard(job.installation)
    try:
        listed = list(site.github.each("/installation/repositories", "repositories"))
    except GitHubError as error:
        if error.status not in (403, 404):
            raise
        if site.tokens.app.find(path("app", "installations", job.installation)):
            return  # only suspended: its data stays
        listed = []
    held = {home.id: home for home in site.store.repositories(installation=job.installation)}
    turns = len(listed) // _SURVEYS_A_TURN + 1 if job.number else 1
    for place, home in enumerate(listed):
        known = held.pop(home["id"], None)
        if not known or known.name != home["full_name"]:
            site.store.install(home["id"], job.installation, home["full_name"])
        if not home["archived"] and (not known or place % turns == job.number % turns):
            site.jobs.append(job.then("survey", repository=home["id"], name=home["full_name"], force=job.force))
    site.jobs += [Job("forget", job.installation, home.id, home.name) for home in held.values()]


def forget(site: Site) -> None:
    """A listing can skip an entry as its pages shift. Data goes only when GitHub refuses a token for the repository."""
    job = site.job
    site.tokens.discard(job.installation)
    try:
        site.tokens.for_git(job.installation, job.repository)
    except GitHubError as error:
        if error.status not in (404, 422):
            raise
        site.services.caches.remove(job.installation, job.repository)
        if site.installed.installation == job.installation:  # else it has moved to another one
            site.services.ledger.forget(job.repository)
            site.store.forget(job.repository)
            logs.info("repository forgotten", repository=job.name)
