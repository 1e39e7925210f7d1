"""Running the gate's job again. Results are kept by workflow and event, so a new run could not replace a failed one."""

import time

from scopegate.errors import GateError
from scopegate.github.client import GitHubError, Json
from scopegate.github.pull import Pull, route

from . import log
from .site import Site

_WAITS_FOR_A_RUN = (0.25, 1, 2, 4, *[10] * 30)
_BY_HAND = "The command counts once you re-run the gate's job, or push."


def run_again(site: Site, pull: Pull, *, even_if_passed: bool) -> None:
    try:
        for run in _newest_runs(site, pull):
            _rerun(site, route(pull.home.name, "actions", "runs", run["id"]), even_if_passed)
    except GitHubError as error:
        cause = "This job needs `actions: write` in `permissions`. " * ("not accessible by" in str(error))
        raise GateError(f"{cause}{error} {_BY_HAND}") from None


def _newest_runs(site: Site, pull: Pull) -> list[Json]:
    runs = site.github.each(route(pull.home.name, "actions", "runs"), "workflow_runs", head_sha=pull.head)
    newest = {
        (run["workflow_id"], run["event"]): run
        for run in sorted(runs, key=lambda run: run["id"])
        if run["event"] in ("pull_request", "pull_request_target")
        and run["path"].partition("@")[0].rpartition("/")[2] in site.job.workflows
    }
    if not newest:
        raise GateError(f"The head has no run of {site.job.workflows[0]}: see the input `workflow`. {_BY_HAND}")
    return list(newest.values())


def _rerun(site: Site, where: str, even_if_passed: bool) -> None:
    run = _completed(site, where)
    if run["conclusion"] == "action_required":
        return log.annotate(
            "notice", "The gate's run waits for a maintainer's leave to start. It will see the command."
        )
    if run["conclusion"] == "success" and not even_if_passed:
        return None
    what = "rerun-failed-jobs" if run["conclusion"] == "failure" and not even_if_passed else "rerun"
    try:
        site.github.send("POST", f"{where}/{what}", {})
    except GitHubError:
        if site.github.get(where)["run_attempt"] == run["run_attempt"]:  # else another command was quicker
            raise
    return log.quote(f"Running {run['html_url']} again.")


def _completed(site: Site, where: str) -> Json:
    """A run that is under way may have read the comments before this one came."""
    for wait in _WAITS_FOR_A_RUN:
        if (run := site.github.get(where))["status"] == "completed":
            return run
        time.sleep(wait)
    raise GateError(f"The gate's run has not ended in five minutes. {_BY_HAND}")
