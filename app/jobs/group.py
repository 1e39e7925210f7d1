"""Answer a merge queue: each member is judged with its own scope and approvals, under the present policy."""

from scopegate.github.client import GitHubError, Unavailable
from scopegate.github.merge_queue import members

from ..job import GroupJob
from .context import RepositoryContext
from .evaluation import PullEvaluation, read_own_pull
from .listing import latest_runs
from .posting import publish_group


def review_group(ctx: RepositoryContext, job: GroupJob) -> None:
    """Post the check on a group's commit. The queue may list a group some seconds after its event."""
    entries = members(ctx.github, job.name, job.branch, job.head)
    pulls = [entry.placed(read_own_pull(ctx, entry.number)) for entry in entries]
    if evaluations := [PullEvaluation(ctx, pull) for pull in pulls if pull.state == "open"]:
        publish_group(ctx, job.head, evaluations)
    elif job.force or not latest_runs(ctx, [job.head])[job.head]:  # else it is a late delivery of one that has left
        message = "The merge queue lists no pull request for this group. Add it to the queue again."
        raise GitHubError(message) if ctx.is_overdue else Unavailable(message)
