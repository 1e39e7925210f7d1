"""The verdict on an event's commit. The event only says where to look: a re-run gets the same one, however old."""

import time
from collections.abc import Iterator
from functools import partial

from scopegate.errors import GateError
from scopegate.github import check_run
from scopegate.github.client import GitHubError, Json
from scopegate.github.pull import PullRequest, read_pull, sharing_the_head
from scopegate.github.replay.replayed_pull import ReplayedPull
from scopegate.report import markup

from . import guidance, log
from .context import StepContext
from .merge_group import group_members
from .permissions import explained, has_read_only_runs
from .results import StepReport
from .stacks import as_required, replays_of, warn_of_an_old_workflow

_WAITS_WHILE_LAGGING = (0, 0.25, 1, 3, 5, 10, 10)
REPORT_NAME = "scopegate report"  # under the job's own name, it could stand in for the job


def judge_event(ctx: StepContext) -> StepReport:
    """Judge every pull request that the job's result will speak for, and report the worst."""
    group = ctx.inputs.payload["merge_group"] if ctx.inputs.event == "merge_group" else None
    if group:
        pulls = [as_required(ctx, pull) for pull in _members(ctx, group)]
        replays = [ReplayedPull(ctx.github, ctx.mirror, pull, partial(explained, ctx)) for pull in pulls]
    else:
        twins = sharing_the_head(ctx.github, _caught_up(ctx, ctx.inputs.payload["pull_request"]))
        pulls = [as_required(ctx, pull) for pull in twins]
        replays = [replay for pull in pulls for replay in replays_of(ctx, pull)]
        warn_of_an_old_workflow(ctx, replays[0])
    verdict = check_run.worst(replay.verdict for replay in replays)
    shown = next(replay for replay in replays if replay.verdict is verdict)
    preface = check_run.among(pulls, shown.pull, is_group=bool(group))
    if shown.pull not in pulls:
        trunk = markup.code(shown.pull.trunk.name)
        preface = f"{preface} Its base has a pull request that leads to {trunk}, so that policy applies too.".lstrip()
    result = StepReport(verdict, preface, guidance.render(ctx, shown), has_lines=not group)
    if ctx.inputs.check_run:
        _post(ctx, shown.pull, group["head_sha"] if group else shown.pull.head, result)
    return result


def _caught_up(ctx: StepContext, event: Json) -> PullRequest:
    """The event's pull request, once the API shows at least what the event did."""
    head, updated_at = event["head"]["sha"], event.get("updated_at") or ""
    for _ in _tries():
        pull = read_pull(ctx.github, ctx.inputs.repository, event["number"])
        if pull.updated_at > updated_at or (pull.updated_at == updated_at and pull.head == head):
            break
    if pull.head != head:
        raise GateError(
            f"This run is for commit {head[:12]}, but GitHub shows {pull.head[:12]} as the head. "
            "If that is newer, its own run decides. Otherwise run this job again."
        )
    return pull


def _members(ctx: StepContext, group: Json) -> list[PullRequest]:
    for _ in _tries():
        if pulls := group_members(ctx, group["base_ref"].removeprefix("refs/heads/"), group["head_sha"]):
            return pulls
    raise GateError(
        "The merge queue lists no pull request for this group, or for one ahead of it. Add it to the queue again."
    )


def _tries() -> Iterator[None]:
    """Yield once for each try, after its pause. GitHub's API can lag behind its events."""
    return map(time.sleep, _WAITS_WHILE_LAGGING)


def _post(ctx: StepContext, pull: PullRequest, head: str, result: StepReport) -> None:
    run = check_run.check_run(result.verdict, REPORT_NAME, head, result.guidance, result.preface)
    if run["conclusion"] == "action_required":  # on a workflow's run, that means it waits for leave to start
        run["conclusion"] = "failure"
    if not result.has_lines:
        run["output"]["annotations"] = []
    try:
        check_run.post(ctx.github, pull.home.name, run)
    except GitHubError as error:
        if error.status not in (403, 404):
            raise
        if not has_read_only_runs(pull):
            raise GateError(f"The input `check-run` needs `checks: write` in `permissions`. {error}") from None
        log.annotate("notice", "No check run was posted: runs for forks and Dependabot get a read-only token.")
