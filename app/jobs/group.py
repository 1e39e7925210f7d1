"""Answer a merge queue: each member is judged with its own scope and approvals, under the present policy."""

from scopegate.github.client import GitHubError
from scopegate.github.merge_queue import members

from .case import Case, read
from .listing import latest_runs
from .posting import publish_group
from .site import Site


def review_group(site: Site) -> None:
    job = site.job
    pulls = [read(site, number) for number in members(site.github, job.name, job.branch, job.head)]
    if cases := [Case(site, pull) for pull in pulls if pull.state == "open"]:
        publish_group(site, cases)
    elif job.force or not latest_runs(site, [job.head])[job.head]:  # else it is a late delivery of one that has left
        raise GitHubError("The merge queue lists no pull request for this group. Add it to the queue again.", 404)
