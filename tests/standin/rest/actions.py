"""Workflow runs, their jobs, and re-runs."""

from .. import payloads
from ..call import Refusal, found


def _run(call, level="read"):
    key, parameter = ("job_id", "job_id") if "job_id" in call.path else ("id", "run_id")
    runs = call.repo("actions", level=level).workflow_runs
    return found(next((run for run in runs if getattr(run, key) == call.number(parameter)), None))


def list_runs(call):
    query = call.query
    runs = [
        run
        for run in reversed(call.repo("actions").workflow_runs)
        if query.get("head_sha") in (None, run.head_sha)
        and query.get("event") in (None, run.event)
        and query.get("branch") in (None, run.pull.branch)
        and query.get("status") in (None, run.status, run.conclusion)
        and call.path.get("workflow_id") in (None, str(run.workflow_id), run.path.rpartition("/")[2])
    ]
    return call.page(runs, payloads.workflow_run, "workflow_runs")


def rerun(call):
    run = _run(call, "write")
    if run.status != "completed":
        raise Refusal(403, "This workflow is already running")
    if run.conclusion == "success" and call.request.path.endswith("failed-jobs"):
        raise Refusal(403, "This workflow run cannot be retried")
    run.attempt, run.conclusion = run.attempt + 1, None
    return 201, {}


ROUTES = {
    "GET /repos/{owner}/{repo}/actions/runs": list_runs,
    "GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs": list_runs,
    "GET /repos/{owner}/{repo}/actions/runs/{run_id}": lambda call: payloads.workflow_run(_run(call)),
    "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs": lambda call: call.page([_run(call)], payloads.job, "jobs"),
    "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun": rerun,
    "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs": rerun,
    "POST /repos/{owner}/{repo}/actions/jobs/{job_id}/rerun": rerun,
}
