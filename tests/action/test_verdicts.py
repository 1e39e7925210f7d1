"""The gate's job, on pull requests and merge groups."""

import json
import subprocess
from pathlib import Path

import httpx
import pytest
import respx

from scopegate.adoption.examples import filled
from scopegate.report.workflows import GATE_PATH, render
from scopegate_action import gating
from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, SEARCH, drifting
from tests.github.stories import moving_into_billing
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


def test_nor_from_one_in_a_fork(action, shop):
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


def queued(shop):
    """The groups of a drifting pull request and of two good ones behind it."""
    changes = (OUTSIDE, INSIDE, {"search/new.py": "A = 1\n"})
    return [shop.merge_queue.add(shop.open_pull(files, body=SEARCH)) for files in changes]


def test_a_group_is_judged_without_those_that_have_merged_or_are_behind(action, shop):
    first, _, _ = queued(shop)
    second = [payload for name, payload in shop.github.webhooks.events if name == "merge_group"][1]
    shop.merge_queue.merge(first)
    shop.push({"README.md": "Moved on\n"})
    step = action(shop, "merge_group", second)
    assert (step.status, "This merge group holds [pull request 2]" in step.summary) == (0, True)


def test_a_group_never_passes_while_one_ahead_is_unaccounted_for(action, shop):
    first, _, _ = queued(shop)
    shop.git.set_ref(first.ref, None)
    assert action(shop, "merge_group").status == 2
    shop.github.faults.before("matching-refs", lambda: None, times=3)
    shop.github.faults.before("matching-refs", lambda: shop.git.set_ref(first.ref, first.head))
    assert list(action(shop, "merge_group").blocking) == [DRIFT]


def test_a_second_ref_cannot_rename_a_group(action, shop):
    first, second, last = queued(shop)
    for pull in (second.pull, shop.open_pull(INSIDE)):  # one sorts before the real ref, and one after
        shop.git.set_ref(f"refs/heads/gh-readonly-queue/main/pr-{pull.number}-{first.base_sha}", last.head)
    assert list(action(shop, "merge_group").blocking) == [DRIFT]


def test_a_member_is_judged_where_the_one_ahead_moves_its_file(action, shop):
    mover, editor = moving_into_billing(shop)
    shop.merge_queue.add(mover)
    mover.comment(f"/scopegate override {action(shop, 'merge_group').codes} Agreed")
    shop.merge_queue.add(editor)
    step = action(shop, "merge_group")
    assert ("forbidden-path", "billing/rates.py") in step.blocking


@pytest.fixture
def lax(shop):
    """A pull request that switches the gate off on its own branch."""
    return shop.open_pull({POLICY: "mode: advise\n"}, branch="lax")


@pytest.mark.parametrize("depth", [0, 1])
def test_a_pass_under_a_lower_branch_cannot_be_carried_into_a_stack(action, shop, lax, depth):
    lower = shop.open_pull(INSIDE, base="lax") if depth else lax
    shop.open_pull(FORBIDDEN, base=lower.branch)
    step = action(shop)
    assert (step.status, "leads to `main`" in step.summary) == (1, True)


@pytest.mark.parametrize("trust", ["branches: [lax]", "promotions: [{from: lax, to: main}]"])
def test_a_branch_that_the_policy_names_keeps_its_own(action, shop, lax, trust):
    shop.push({POLICY: f"{FILES[POLICY]}{trust}\n"})
    shop.open_pull(FORBIDDEN, base="lax")
    assert action(shop).status == 0


def test_a_workflow_without_stacked_is_told_to_add_it(action, shop, lax):
    lax.close()
    shop.open_pull(INSIDE, base="lax")
    new = render("acme/scopegate@v1")[GATE_PATH]
    for workflow, is_warned in ((new.replace(", stacked", ""), True), (new, False)):
        shop.push({GATE_PATH: workflow})
        step = action(shop)
        assert (step.status, "Add `stacked`" in step.log) == (0, is_warned)


def test_an_issue_that_was_linked_by_hand_and_unlinked_keeps_its_scope(action, shop):
    issue, pull = shop.open_issue(body=SEARCH, by="lead"), drifting(shop, body="")
    chores = shop.open_issue()
    for _ in range(51):  # past the timeline's first page
        pull.link(chores)
        pull.unlink(chores)
    pull.link(issue)
    pull.unlink(issue)
    assert list(action(shop).blocking) == [DRIFT]


def test_only_what_an_issue_said_while_it_was_linked_counts(action, shop):
    issue, pull = shop.open_issue(body=scope("docs/**")), drifting(shop, body="")
    issue.edit(body="To be decided.")
    pull.updated_at = issue.updated_at
    pull.link(issue)
    pull.unlink(issue)
    issue.updated_at = pull.updated_at
    issue.edit(body=SEARCH)
    assert action(shop).status == 0


def test_a_later_link_that_was_a_slip_leaves_no_pin(action, shop):
    right, wrong = shop.open_issue(body=SEARCH), shop.open_issue(body=scope("docs/**"))
    pull = shop.open_pull(INSIDE, body=f"Fixes #{right.number}")
    pull.link(wrong)
    pull.unlink(wrong)
    assert action(shop).status == 0


@pytest.fixture
def plan(shop):
    """An issue in a private repository that a workflow's token cannot see."""
    return shop.github.repository("acme/plans").open_issue(body=SEARCH)


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("by", "verdict"), [("claude[bot]", "blocked"), ("dev", "warn")])
def test_an_issue_out_of_reach_holds_a_bot_and_warns_a_person(action, shop, plan, by, verdict, by_hand):
    pull = shop.open_pull(INSIDE, by=by, body="" if by_hand else "Fixes acme/plans#1")
    if by_hand:
        pull.link(plan)
    step = action(shop)
    assert (step.outputs["verdict"], "cannot be read, so any scope" in step.summary) == (verdict, True)
    assert ("acme/plans" in step.summary) != by_hand


def test_a_bot_cannot_shed_an_issue_out_of_reach_and_a_person_can_vouch_for_its_files(action, shop, plan):
    pull = shop.open_pull(INSIDE, by="claude[bot]", body="Fixes acme/plans#1")
    pull.edit(body="No link")
    pull.comment(f"/scopegate approve {action(shop).blocking['not-scanned', None]}", by="lead")
    pull.push({"search/rank.py": "WEIGHT = 3\n"})
    assert action(shop).status == 0
    pull.push(OUTSIDE)
    assert ("not-scanned", None) in action(shop).blocking


def test_release_notes_that_a_bot_quotes_link_no_issue(action, shop):
    notes = (f"- fixes [up/stream#{n}](https://redirect.invalid/up/stream/issues/{n})" for n in range(1, 102))
    shop.open_pull(INSIDE, by="renovate[bot]", body="\n".join(notes))
    assert action(shop).outputs["verdict"] == "pass"


def test_a_missing_issue_warns_until_it_is_corrected_and_a_pull_request_is_no_issue(action, shop):
    other = shop.open_pull(OUTSIDE)
    pull = shop.open_pull(INSIDE, by="claude[bot]", body=f"{SEARCH}\nFixes #99")
    assert "`acme/shop#99` does not exist" in action(shop).summary
    pull.edit(body=f"{SEARCH}\nCloses #{other.number}")
    assert action(shop).outputs["verdict"] == "pass"


def test_the_last_of_a_hundred_issues_counts_and_more_are_an_error(action, shop):
    issues = [*(shop.open_issue() for _ in range(99)), shop.open_issue(body=SEARCH)]
    pull = drifting(shop, body=" ".join(f"Fixes #{issue.number}" for issue in issues))
    assert list(action(shop).blocking) == [DRIFT]
    pull.link(shop.open_issue())
    assert "over 100 issues" in action(shop).errors


def test_a_pin_is_inherited_across_any_number_of_pull_requests(action, shop):
    for _ in range(10):
        shop.open_pull(INSIDE, branch="work").close()
    drifting(shop, branch="work").close()
    shop.open_pull(branch="work", body=WIDE)
    assert list(action(shop).blocking) == [WIDENED]


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        (httpx.Response(200, json={"message": "A secondary rate limit"}, headers={"retry-after": "60"}), 1),
        (httpx.Response(502, text="<html>"), 1),
        (httpx.ReadTimeout(""), 1),
        (httpx.Response(429, headers={"retry-after": "600"}), 2),
    ],
    ids=["limit with a 200", "bad gateway", "time-out", "long limit"],
)
def test_a_fault_of_the_api_is_outlasted_or_is_an_error(action, shop, monkeypatch, fault, status):
    monkeypatch.setattr("scopegate.github.client.sleep", lambda _: None)
    drifting(shop)
    faults = [fault]

    def fail_once(request):
        if not faults:
            return request  # respx then passes it on to the stand-in
        if isinstance(faults.pop(), Exception):
            raise fault
        return fault

    with respx.mock(assert_all_called=False) as api:
        api.post(shop.github.graphql_url).side_effect = fail_once
        api.route(host="127.0.0.1").pass_through()
        assert (action(shop).status, faults) == (status, [])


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
    files = {f"a/{n}.txt": "x\n" for n in range(20)} | {"billing/charge.py": None, "search/rank.py.bak": "x\n"}
    shop.open_pull(files, body=SEARCH)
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


@pytest.mark.parametrize("policy", [FILES[POLICY], "mode: {token}\n"], ids=["verdict", "error"])
def test_nothing_that_a_step_writes_repeats_a_token(action, shop, policy):
    token = filled("ghp_<<36>>")
    shop.push({POLICY: policy.format(token=token)})
    issue = shop.open_issue(token, scope(f"goal: {token}", "search/**", f"{token}/**"))
    files = {f"cart/{token}.py": f"KEY = '{token}'\n", "search/rank.py": f"def {token}(): ...\n"}
    body = f"Fixes #{issue.number}, fixes acme/{token}#1\n{scope(f'../{token}')}"
    pull = shop.open_pull(files, title=token, body=body, branch=token)
    pull.push(OUTSIDE, message=token)
    pull.comment(f"/scopegate override {action(shop).codes} {token}\n/scopegate revoke {token}")
    gate = action(shop, env={"SCOPEGATE_SARIF": "true", "SCOPEGATE_CHECK_RUN": "true"}, checks="write")
    pull.workflow_run()
    command = action(shop, "issue_comment", actions="write", pull_requests="write")
    written = [gate.log, gate.summary, repr(gate.outputs), command.log, pull.check_runs[0].summary]
    written += [Path(gate.outputs[name]).read_text() for name in ("report", "sarif")]
    written += [comment.body for comment in pull.comments[1:]]
    assert "[hidden]" in gate.log
    assert [text for text in written if token[4:20].lower() in text.lower()] == []


@pytest.mark.parametrize(("failures", "verdict"), [(2, "blocked"), (3, "error")])
def test_git_is_tried_three_times(action, shop, failures, verdict):
    drifting(shop)
    shop.github.faults.fail("git-upload-pack", 502, times=failures)
    assert action(shop).outputs["verdict"] == verdict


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
    assert [(run.name, run.conclusion) for run in pull.check_runs] == [("scopegate report", "failure")]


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
