"""What the job's token cannot do. GitHub's own refusals seldom say."""

from collections.abc import Iterable

from scopegate.errors import Cause, GateError
from scopegate.github.client import GitHubError, path
from scopegate.github.pull import named

from .site import Site

_PROBES = {
    "contents: read": "defaultBranchRef { name }",
    "issues: read": "issues(first: 1) { totalCount }",
    "pull-requests: read": "pullRequests(first: 1) { totalCount }",
}


def explained(site: Site, error: GateError) -> GateError:
    """The error, with the permissions that would mend it."""
    if error.cause not in (Cause.FORBIDDEN, Cause.FETCH):
        return error
    if missing := [f"`{permission}`" for permission, field in _PROBES.items() if _is_refused(site, field)]:
        return GateError(f"The job's token lacks {', '.join(missing)}: add that to `permissions`. {error}")
    return error


def unreadable_teams(site: Site, names: Iterable[str]) -> list[str]:
    """Of the names in a policy, the teams that the token cannot see. A workflow's own token sees none."""
    return [name for name in sorted(set(names)) if name.startswith("@") and "/" in name and not _sees(site, name)]


def _sees(site: Site, team: str) -> bool:
    organisation, _, slug = team[1:].partition("/")
    try:
        site.github.get(path("orgs", organisation, "teams", slug, "members"), per_page=1)
    except GitHubError:
        return False
    return True


def _is_refused(site: Site, field: str) -> bool:
    query = f"query Probe($owner: String!, $name: String!) {{ repository(owner: $owner, name: $name) {{ {field} }} }}"
    try:
        site.github.query(query, **named(site.job.repository))
    except GateError as error:
        return error.cause is Cause.FORBIDDEN
    return False
