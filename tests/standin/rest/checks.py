"""Check runs and suites."""

from .. import check_limits, payloads
from ..call import Refusal, found


def _writable(call, creating):
    repo = call.repo("checks", level="write")
    if call.token.account.type != "Bot":
        raise Refusal(403, "You must authenticate via a GitHub App.")
    if problems := list(check_limits.problems(call.json, creating)):
        errors = [{"resource": "CheckRun", "code": "custom", "field": "output", "message": text} for text in problems]
        raise Refusal(422, "Validation Failed: " + "; ".join(problems), errors=errors)
    return repo


def _run(call):
    return found(call.repo("checks").checks.runs.get(call.number("check_run_id")))


def create_run(call):
    repo = _writable(call, creating=True)
    sha = call.json["head_sha"]
    if repo.git.resolve(f"{sha}^{{commit}}") != sha:
        raise Refusal(422, f"No commit found for SHA: {sha}")
    run = repo.checks.create(call.json, call.token.app)
    _announce(run, "created")
    return 201, payloads.check_run(run)


def update_run(call):
    _writable(call, creating=False)
    run = _run(call)
    if run.suite.app is not call.token.app:
        raise Refusal(403, "Invalid app_id: a check run can only be modified by the GitHub App that created it.")
    run.update(call.json)
    _announce(run, None)
    return payloads.check_run(run)


def _announce(run, action):
    """An App hears of its own runs, and must not answer them with more."""
    for name in filter(None, (action, run.status == "completed" and "completed")):
        run.emit(name, run.suite.app.bot.login)


def _listing(call, runs):
    query = call.query
    if query.get("filter", "latest") == "latest":
        runs = list({(run.suite.id, run.name): run for run in runs}.values())
    wanted = [
        run
        for run in reversed(runs)
        if query.get("check_name") in (None, run.name)
        and query.get("status") in (None, run.status)
        and query.get("app_id") in (None, str(run.suite.app.id))
    ]
    return call.page(wanted, payloads.check_run, "check_runs")


def runs_of_commit(call):
    repo, ref = call.repo("checks"), call.path["ref"]
    return _listing(call, repo.checks.on(repo.branches.get(ref.removeprefix("heads/"), ref)))


def runs_of_suite(call):
    suites = list(call.repo("checks").checks.suites.values())
    return _listing(call, found(next((s for s in suites if s.id == call.number("check_suite_id")), None)).runs)


def list_annotations(call):
    absent = dict.fromkeys(("start_column", "end_column", "title", "raw_details"))
    return call.page(_run(call).annotations, lambda annotation: absent | annotation | {"blob_href": ""})


ROUTES = {
    "POST /repos/{owner}/{repo}/check-runs": create_run,
    "GET /repos/{owner}/{repo}/check-runs/{check_run_id}": lambda call: payloads.check_run(_run(call)),
    "PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}": update_run,
    "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations": list_annotations,
    "GET /repos/{owner}/{repo}/commits/{ref:.+}/check-runs": runs_of_commit,
    "GET /repos/{owner}/{repo}/check-suites/{check_suite_id}/check-runs": runs_of_suite,
}
