"""Running the gate's job again. Results are kept by workflow and event, so a new run could not replace a failed one."""

import time

from scopegate.errors import Cause, GateError
from scopegate.github.client import GitHubError, Json
from scopegate.github.pull import PullRequest, route

from . import log
from .context import StepContext, workflow_name

_WAITS_FOR_A_RUN = (0.25, 1, 2, 4, *[10] * 30)
_BY_HAND = "The command counts once you re-run the gate's job, or push."


def run_again(ctx: StepContext, pull: PullRequest, *, even_if_passed: bool) -> None:
    """Re-run the newest runs of the gate on a pull request's head."""
    try:
        for run in _newest_runs(ctx, pull):
            _rerun(ctx, route(pull.home.name, "actions", "runs", run["id"]), even_if_passed)
    except GitHubError as error:
        message = f"{error} {_BY_HAND}"
        if error.cause is Cause.FORBIDDEN:
            message += " To re-run it, this job needs `actions: write` in `permissions`."
        raise GitHubError(message, error.status) from None


def _newest_runs(ctx: StepContext, pull: PullRequest) -> list[Json]:
    runs = ctx.github.each(route(pull.home.name, "actions", "runs"), "workflow_runs", head_sha=pull.head)
    newest = {
        (run["workflow_id"], run["event"]): run
        for run in sorted(runs, key=lambda run: run["id"])
        if run["event"] in ("pull_request", "pull_request_target")
        and workflow_name(run["path"]) in (ctx.inputs.gate_workflow, ctx.inputs.own_workflow)
    }
    if not newest:
        raise GateError(f"The head has no run of {ctx.inputs.gate_workflow}: see the input `workflow`. {_BY_HAND}")
    return list(newest.values())


def _rerun(ctx: StepContext, where: str, even_if_passed: bool) -> None:
    run = _completed(ctx, where)
    if run["conclusion"] == "action_required":
        log.annotate("notice", "The gate's run waits for a maintainer's leave to start. It will see the command.")
        return
    if run["conclusion"] == "success" and not even_if_passed:
        return
    what = "rerun-failed-jobs" if run["conclusion"] == "failure" and not even_if_passed else "rerun"
    try:
        ctx.github.send("POST", f"{where}/{what}", {})
    except GitHubError:
        if ctx.github.get(where)["run_attempt"] == run["run_attempt"]:  # else another command was quicker
            raise
    log.quote(f"Running {run['html_url']} again.")


def _completed(ctx: StepContext, where: str) -> Json:
    """Wait for a run to end. One that is under way may have read the comments before this one came."""
    for wait in _WAITS_FOR_A_RUN:
        if (run := ctx.github.get(where))["status"] == "completed":
            return run
        time.sleep(wait)
    raise GateError(f"The gate's run has not ended in five minutes. {_BY_HAND}")
