"""Answer a merge queue: each member is judged with its own scope and approvals, under the present policy."""

from scopegate.github.client import GitHubError
from scopegate.github.merge_queue import members

from ..job import GroupJob
from .context import RepositoryContext
from .evaluation import PullEvaluation, read_own_pull
from .listing import latest_runs
from .posting import publish_group


def review_group(ctx: RepositoryContext, job: GroupJob) -> None:
    pulls = [read_own_pull(ctx, number) for number in members(ctx.github, job.name, job.branch, job.head)]
    if evaluations := [PullEvaluation(ctx, pull) for pull in pulls if pull.state == "open"]:
        publish_group(ctx, job.head, evaluations)
    elif job.force or not latest_runs(ctx, [job.head])[job.head]:  # else it is a late delivery of one that has left
        raise GitHubError("The merge queue lists no pull request for this group. Add it to the queue again.", 404)
