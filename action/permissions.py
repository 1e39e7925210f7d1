"""What the job's token cannot do. GitHub's own refusals seldom say."""

from scopegate.errors import Cause, GateError
from scopegate.github.pull import PullRequest, repository_variables

from .context import StepContext

_PROBES = {
    "contents: read": "defaultBranchRef { name }",
    "issues: read": "issues(first: 1) { totalCount }",
    "pull-requests: read": "pullRequests(first: 1) { totalCount }",
}


def explained(ctx: StepContext, error: GateError) -> GateError:
    """The error, with the permissions that would mend it."""
    if error.cause not in (Cause.FORBIDDEN, Cause.FETCH):
        return error
    if missing := [f"`{permission}`" for permission, field in _PROBES.items() if _is_refused(ctx, field)]:
        return GateError(f"The job's token lacks {', '.join(missing)}: add that to `permissions`. {error}")
    return error


def has_read_only_runs(pull: PullRequest) -> bool:
    """Whether GitHub withholds write permissions from the runs that a pull request's own events start."""
    return pull.from_fork or (pull.author is not None and pull.author.login == "dependabot[bot]")


def _is_refused(ctx: StepContext, field: str) -> bool:
    query = f"query Probe($owner: String!, $name: String!) {{ repository(owner: $owner, name: $name) {{ {field} }} }}"
    try:
        ctx.github.query(query, **repository_variables(ctx.inputs.repository))
    except GateError as error:
        return error.cause is Cause.FORBIDDEN
    return False
