"""The gate's job, on pull requests and merge groups."""

import json
import subprocess
from pathlib import Path

import pytest

from scopegate_action import gating
from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, SEARCH, drifting
from tests.repo import POLICY, scope

WIDE = scope("search/**", "cart/**")
DRIFT = ("out-of-scope", "cart/total.py")
WIDENED = ("scope-widened", "cart/total.py")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(gating, "_WAITS_WHILE_LAGGING", (0, 0, 0, 0))


@pytest.mark.parametrize("event", ["pull_request", "pull_request_target"])
def test_the_verdict_is_the_jobs_result(action, shop, event):
    pull = shop.open_pull(INSIDE, body=SEARCH)
    passed = action(shop, event)
    assert (passed.status, passed.outputs["verdict"], passed.commands) == (0, "pass", [])
    pull.push(OUTSIDE)
    held = action(shop, event)
    assert (held.status, held.outputs["verdict"], list(held.blocking)) == (1, "blocked", [DRIFT])
    assert held.outputs["score"] == str(held.report["score"]["value"])
    assert f"/scopegate approve {held.codes}" in held.summary
    assert held.commands[0][:2] == ("error", {"file": DRIFT[1], "line": "1", "title": "scopegate: out-of-scope"})
    assert [path.suffix for path in (held.folder / "temp").iterdir()] == [".json"]


def test_enterprise_server(action, enterprise_github):
    drifting(repo := enterprise_github.repository("acme/shop", FILES))
    assert list(action(repo).blocking) == [DRIFT]


def test_a_fork_needs_only_a_read_only_token(action, shop):
    drifting(shop, by="outsider", fork=shop.fork("outsider"))
    step = action(shop, env={"SCOPEGATE_CHECK_RUN": "true"})
    assert (step.status, list(step.blocking), step.commands[0].name) == (1, [DRIFT], "notice")
    assert not [request for request in shop.github.requests if request.path.startswith("/outsider/")]


def test_the_policy_is_the_bases_as_it_is_now(action, shop):
    shop.open_pull(OUTSIDE | {POLICY: "mode: advise\n"})
    shop.push({POLICY: "forbidden: ['cart/**']\n"})
    assert set(action(shop).blocking) == {("forbidden-path", "cart/total.py"), ("gate-config", POLICY)}


def test_a_rerun_reads_the_body_and_the_base_afresh(action, shop):
    shop.push({POLICY: "protected: ['search/**']\n"}, "release")
    pull = shop.open_pull(INSIDE | OUTSIDE)
    opened = shop.github.webhooks.last("pull_request")
    pull.edit(body=SEARCH)
    pull.retarget("release")
    assert set(action(shop, payload=opened).blocking) == {DRIFT, ("protected-path", "search/rank.py")}


def test_a_rerun_stops_if_the_head_has_moved(action, shop):
    pull = drifting(shop)
    opened = shop.github.webhooks.last("pull_request")
    pull.force_push(INSIDE)
    step = action(shop, payload=opened)
    assert (step.status, step.outputs["verdict"], "its own run decides" in step.errors) == (2, "error", True)


@pytest.mark.parametrize(("stale_reads", "status"), [(2, 1), (9, 2)])
def test_a_lagging_api_never_passes_the_new_head(action, shop, stale_reads, status):
    shop.open_pull(INSIDE, body=SEARCH).push(OUTSIDE, stale_reads=stale_reads)
    assert action(shop).status == status


@pytest.mark.parametrize("closed", [False, True])
def test_a_pass_cannot_be_borrowed_from_a_pull_request_with_the_same_head(action, shop, closed):
    held = drifting(shop)
    twin = shop.open_pull(head=held.head, body=WIDE)
    if closed:
        twin.close()
        twin.edit(title="Again")
    step = action(shop)
    assert (step.status, f"report on [pull request {held.number}]" in step.summary) == (1, True)


def test_nor_from_one_in_a_fork(action, shop, monkeypatch):
    monkeypatch.setattr(shop, "pulls_of_commit", lambda _: [])  # as GitHub answers for a fork's commit
    fork = shop.fork("outsider")
    held = drifting(shop, by="outsider", fork=fork)
    shop.open_pull(head=held.head, body=WIDE, by="outsider", fork=fork)
    assert list(action(shop).blocking) == [DRIFT]


def test_the_scope_is_pinned_by_the_edit_history(action, shop):
    pull = drifting(shop)
    pull.edit(body=WIDE)
    assert list(action(shop).blocking) == [WIDENED]


def test_an_erased_history_asks_for_a_person(action, shop):
    pull = drifting(shop)
    pull.edit(body=WIDE)
    pull.delete_revision(0)
    held = action(shop)
    assert {rule for rule, _ in held.blocking} == {"scope-widened"}
    pull.comment(f"/scopegate approve {held.codes}", by="lead")
    assert action(shop).status == 0


def test_the_linked_issue_sets_the_scope_even_once_unlinked(action, shop):
    issue = shop.open_issue(body=SEARCH, by="lead")
    drifting(shop, body=f"Fixes #{issue.number}").edit(body="No link")
    assert [path for _, path in action(shop).blocking] == ["cart/total.py"]


def test_the_pin_stays_with_the_branch_until_it_is_merged(action, shop):
    drifting(shop, branch="work").close()
    second = shop.open_pull(branch="work", body=WIDE)
    assert list(action(shop).blocking) == [WIDENED]
    second.merge()
    shop.open_pull({"cart/total.py": "TAX = 3\n"}, branch="work", body=WIDE)
    assert action(shop).status == 0


def test_a_merge_group_holds_all_that_are_ahead(action, shop):
    ahead = shop.open_pull(OUTSIDE, body=SEARCH)
    code = action(shop).codes
    for pull in (ahead, shop.open_pull(INSIDE, body=SEARCH)):
        group = shop.merge_queue.add(pull)
    held = action(shop, "merge_group")
    assert (held.status, list(held.blocking), "file" in held.commands[0].properties) == (1, [DRIFT], False)
    ahead.comment(f"/scopegate approve {code}", by="lead")
    assert action(shop, "merge_group").status == 0
    shop.merge_queue.remove(group)
    assert "lists no pull request" in action(shop, "merge_group").errors


def test_the_workspace_is_never_read(action, shop, tmp_path, monkeypatch):
    """The default checkout is one commit, the test merge, with the pull request's own attributes."""
    pull = shop.open_pull(FORBIDDEN | {".gitattributes": "* -diff\n"})
    pull.test_merge()
    checkout = f"git init -q && git fetch -q --depth=1 file://$0 refs/pull/{pull.number}/merge && git checkout -q $1"
    subprocess.run(["sh", "-c", checkout, shop.git.path, "FETCH_HEAD"], cwd=tmp_path, check=True)
    monkeypatch.chdir(tmp_path)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    step = action(shop)
    assert ("forbidden-path", "billing/charge.py") in step.blocking
    assert [file["added"] for file in step.report["files"]] == [1, 1]
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_annotations_are_the_worst_ten_and_the_summary_has_the_rest(action, shop):
    shop.open_pull({f"a/{n}.txt": "x\n" for n in range(20)} | {"billing/charge.py": None}, body=SEARCH)
    step = action(shop)
    assert [command.name for command in step.commands].count("error") == 10
    assert step.commands[0].properties == {"title": "scopegate: forbidden-path"}  # a deleted file has no line
    assert step.commands[0].data.startswith("billing/charge.py: ")
    assert step.commands[-1].name == "warning"
    assert all(code in step.summary for code in step.blocking.values())


def test_text_from_the_pull_request_stays_text(action, shop):
    names = ["a\n::add-mask::x.txt", "##[add-mask]x.txt", "b,line=9::%0A.txt", "@lead.txt"]
    shop.open_pull(dict.fromkeys(names, "x\n"), title="::add-mask::x", body=scope("goal: ##[group]@lead", "search/**"))
    step = action(shop)
    assert {command.name for command in step.commands} <= {"error", "warning"}
    assert {command.properties.get("file") for command in step.commands} == {None, *names[1:]}
    assert sorted(step.outputs) == ["report", "sarif", "score", "verdict"]


def test_advise_mode_warns_and_passes(action, shop):
    shop.push({POLICY: "mode: advise\n"})
    drifting(shop)
    step = action(shop)
    assert (step.status, step.outputs["verdict"], {c.name for c in step.commands}) == (0, "warn", {"warning"})


def test_sarif_and_a_check_run_on_request(action, shop):
    pull = drifting(shop)
    step = action(shop, env={"SCOPEGATE_SARIF": "True", "SCOPEGATE_CHECK_RUN": "true"}, checks="write")
    results = json.loads(Path(step.outputs["sarif"]).read_text())["runs"][0]["results"]
    assert results[0]["ruleId"] == "out-of-scope"
    assert [(run.name, run.conclusion) for run in pull.check_runs] == [("scopegate report", "action_required")]


def test_a_lane_for_a_team_that_cannot_be_read_is_an_error(action, shop):
    shop.github.team("acme/docs", ["dev"])
    shop.push({POLICY: "lanes: [{who: ['@acme/docs'], allow: ['docs/**']}]\n"})
    shop.open_pull(OUTSIDE, by="dev")
    assert "cannot read who is in it" in action(shop).errors
    assert list(action(shop, members="read").blocking) == [DRIFT]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"contents": "none"}, "lacks `contents: read`:"),
        ({"pull_requests": "none"}, "lacks `pull-requests: read`:"),
        ({"issues": "none"}, "lacks `issues: read`:"),
        ({"env": {"SCOPEGATE_CHECK_RUN": "true"}}, "`checks: write`"),
        ({"env": {"SCOPEGATE_SARIF": "out.sarif"}}, "`sarif` must be true or false"),
        ({"env": {"GITHUB_TOKEN": ""}}, "the input `token`, is empty"),
        ({"env": {"GITHUB_TOKEN": "expired"}}, "Bad credentials"),
        ({"env": {"GITHUB_EVENT_NAME": "push"}}, "the event `push`"),
        ({"env": {"GITHUB_EVENT_NAME": "merge_group"}}, "lacks `merge_group.head_sha`"),
        ({"payload": {"pull_request": {"number": 1}}}, "lacks `pull_request.head.sha`"),
        ({"payload": ["pull_request"]}, "lacks `pull_request.number`"),
        ({"event": "issue_comment", "payload": {"comment": {"id": 1, "body": ""}}}, "lacks `issue.number`"),
        ({"env": {"GITHUB_REPOSITORY": "shop"}}, "GITHUB_REPOSITORY is not OWNER/NAME"),
        ({"env": {"GITHUB_SERVER_URL": "http://127.0.0.1:port"}}, "GITHUB_SERVER_URL is not"),
        ({"env": {"GITHUB_TOKEN": "\u201csecret\u201d"}}, "GITHUB_TOKEN is not a token."),
        ({"env": {"GITHUB_EVENT_PATH": "no-such-file"}}, "Cannot read the event"),
        ({"env": {"GITHUB_EVENT_NAME": None, "GITHUB_EVENT_PATH": None}}, "GITHUB_EVENT_NAME, GITHUB_EVENT_PATH"),
    ],
)
def test_it_names_what_is_missing(action, shop, options, named):
    shop.open_pull(INSIDE, body=f"Fixes #{shop.open_issue().number}")
    step = action(shop, **options)
    assert (step.status, step.outputs["verdict"], step.report["verdict"]) == (2, "error", "error")
    assert named in step.errors


@pytest.mark.parametrize("variable", ["GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "RUNNER_TEMP"])
def test_a_file_of_the_runners_that_cannot_be_written_is_named(action, shop, tmp_path, variable):
    shop.open_pull(INSIDE)
    step = action(shop, env={variable: str(tmp_path / "gone/file")})
    assert (step.status, "gone/file" in step.errors) == (2, True)


def test_outside_a_workflow(repo):
    done = repo.run(program="scopegate-action")
    assert (done.returncode, "lacks GITHUB_EVENT_NAME" in done.stdout + done.stderr) == (2, True)
