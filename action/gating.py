"""The verdict on an event's commit. The event only says where to look: a re-run gets the same one, however old."""

import time
from collections.abc import Iterator

from scopegate.errors import GateError
from scopegate.github import check_run
from scopegate.github.client import GitHubError, Json
from scopegate.github.merge_queue import members
from scopegate.github.pull import Pull, read_pull, route

from . import guidance, log
from .case import Case
from .results import Result
from .site import Site

_WAITS_WHILE_LAGGING = (0, 0.25, 1, 3)
CHECK_NAME = "scopegate report"  # under the job's own name, it could stand in for the job


def judge_event(site: Site) -> Result:
    group = site.job.payload.get("merge_group") if site.job.event == "merge_group" else None
    pulls = _members(site, group) if group else _sharing_the_head(site, site.job.payload["pull_request"])
    cases = [Case(site, pull) for pull in pulls]
    verdict = check_run.worst(case.verdict for case in cases)
    shown = next(case for case in cases if case.verdict is verdict)
    preface = check_run.among(pulls, shown.pull, is_group=bool(group))
    result = Result(verdict, preface, guidance.render(site, shown), has_lines=not group)
    if site.job.check_run:
        _post(site, shown.pull, group["head_sha"] if group else shown.pull.head, result)
    return result


def _sharing_the_head(site: Site, event: Json) -> list[Pull]:
    """A job's result belongs to the commit, and so to every open pull request that has it as its head."""
    name, pull = site.job.repository, _caught_up(site, event)
    # GitHub lists no pull request for a commit that is only in a fork.
    others = site.github.each(route(name, "pulls") if pull.from_fork else route(name, "commits", pull.head, "pulls"))
    numbers = {other["number"] for other in others if other["state"] == "open" and other["head"]["sha"] == pull.head}
    twins = (read_pull(site.github, name, number) for number in sorted(numbers - {pull.number}))
    return [pull, *(twin for twin in twins if twin.head == pull.head)]


def _caught_up(site: Site, event: Json) -> Pull:
    head, updated_at = event["head"]["sha"], event.get("updated_at") or ""
    for _ in _tries():
        pull = read_pull(site.github, site.job.repository, event["number"])
        if pull.updated_at > updated_at or (pull.updated_at == updated_at and pull.head == head):
            break
    if pull.head != head:
        raise GateError(
            f"This run is for commit {head[:12]}, but GitHub shows {pull.head[:12]} as the head. "
            "If that is newer, its own run decides. Otherwise run this job again."
        )
    return pull


def _members(site: Site, group: Json) -> list[Pull]:
    name, branch = site.job.repository, group["base_ref"].removeprefix("refs/heads/")
    for _ in _tries():
        pulls = [
            read_pull(site.github, name, number) for number in members(site.github, name, branch, group["head_sha"])
        ]
        if waiting := [pull for pull in pulls if pull.state == "open"]:
            return waiting
    raise GateError("The merge queue lists no pull request for this group. Add it to the queue again.")


def _tries() -> Iterator[None]:
    """GitHub's API can lag behind its events."""
    return map(time.sleep, _WAITS_WHILE_LAGGING)


def _post(site: Site, pull: Pull, head: str, result: Result) -> None:
    run = check_run.check_run(result.verdict, CHECK_NAME, head, result.guidance, result.preface)
    if not result.has_lines:
        run["output"]["annotations"] = []
    try:
        check_run.post(site.github, pull.home.name, run)
    except GitHubError as error:
        if error.status not in (403, 404):
            raise
        if not (pull.from_fork or (pull.author and pull.author.login == "dependabot[bot]")):
            raise GateError(f"The input `check-run` needs `checks: write` in `permissions`. {error}") from None
        log.annotate("notice", "No check run was posted: runs for forks and Dependabot get a read-only token.")
