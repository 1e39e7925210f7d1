"""Every event ends in a right check."""

import json
import re

from scopegate.model.policy import POLICY_PATHS
from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, PASSING, SEARCH, RunningApp, codes, drifting, replies
from tests.github.stories import moving_into_billing
from tests.repo import POLICY, scope


def test_a_drifting_pull_request_is_held_with_evidence_and_ways_out(app, shop):
    pull = drifting(shop)
    run = app.check(pull)
    assert (run.name, run.status, run.conclusion) == ("scopegate", "completed", "action_required")
    assert f"{shop.html_url}/blob/{pull.head}/cart/total.py#L1" in run.summary
    failures = [(a["path"], a["start_line"]) for a in run.annotations if a["annotation_level"] == "failure"]
    assert failures == [("cart/total.py", 1)]
    assert "The original ask: Rank accented queries" in run.summary
    assert f"/scopegate approve {codes(run)[0]}" in run.summary
    assert (run.details_url, replies(pull), len(pull.check_runs)) == (None, [], 1)
    pull.push({"cart/total.py": FILES["cart/total.py"]})
    assert app.check(pull).conclusion == "success"


def test_the_stored_context_reproduces_the_verdict(app, shop, repo, tmp_path):
    pull = drifting(shop)
    pull.edit(body=scope("**"))
    run, context = app.check(pull), tmp_path / "context.json"
    context.write_text(app.command("context", shop.full_name, pull.number).stdout)
    report = repo.json("check", "--repo", shop.git.path, "--base", "main", "--head", pull.head, "--context", context)
    held = [(finding["rule"], finding["code"]) for finding in report["findings"] if finding["level"] == "review"]
    assert held == [("scope-widened", *codes(run))]
    assert any(json.loads(line) for line in app.command("export").stdout.splitlines())


def test_a_warm_evaluation_makes_at_most_four_calls(app, shop):
    issue = shop.open_issue(body=SEARCH, by="lead")
    issue.edit(body=f"{SEARCH}\nThanks.", by="maintainer")
    pull = shop.open_pull(INSIDE, body=f"Fixes #{issue.number}")
    app.settle()
    before = len(app.github.api_calls)
    pull.push(OUTSIDE)
    assert app.check(pull).conclusion == "action_required"
    assert len([call for call in app.github.api_calls[before:] if "access_tokens" not in call.path]) <= 4


def test_forks_and_drafts_are_judged_and_can_be_run_again(app, shop):
    pull = shop.open_pull(FORBIDDEN, fork=shop.fork("stranger"), by="stranger", draft=True)
    first = app.check(pull)
    assert first.conclusion == "failure"
    first.rerequest()
    second = app.check(pull)
    second.suite.rerequest()
    assert first.id < second.id < app.check(pull).id


def test_an_unchanged_verdict_is_not_posted_again(app, shop):
    pull = drifting(shop)
    app.settle()
    for number in range(3):
        pull.edit(body=f"{SEARCH}\nProgress: {number}")
        app.settle()
    assert len(pull.check_runs) == 1


def test_a_pass_on_a_lax_branch_does_not_carry_over(app, shop):
    shop.push({POLICY: "branches: [lax]\n"}, "lax")
    pull = shop.open_pull(FORBIDDEN, base="lax", head=shop.branches["main"], body=scope("**"))
    run = app.check(pull)
    assert (run.name, run.conclusion in PASSING) == ("scopegate (lax)", True)
    pull.retarget("main")
    assert app.check(pull, "scopegate").conclusion == "failure"


def test_named_branches_keep_the_plain_name_while_the_policy_is_broken(app, shop):
    shop.push({POLICY: "branches: ['release/*']\n"})
    shop.push({"notes.txt": "1\n"}, "release/1")
    pull = shop.open_pull(INSIDE, base="release/1")
    assert app.check(pull).name == "scopegate"
    shop.push({POLICY: "branchez: 1\n"})
    pull.push(OUTSIDE)
    assert app.check(pull).name == "scopegate"


def test_a_stack_takes_policy_and_name_from_its_trunk(app, shop):
    below = shop.open_pull({POLICY: "mode: advise\n"} | OUTSIDE)
    above = shop.open_pull(FORBIDDEN, stacked_on=below)
    run = app.check(above)
    assert (run.name, run.conclusion) == ("scopegate", "failure")
    assert "cart/total.py" not in run.summary


def test_a_promotion_passes_unless_it_comes_from_a_fork(app, shop):
    shop.push({POLICY: FILES[POLICY] + "promotions: [{from: develop, to: main}]\n"})
    assert app.check(shop.open_pull(FORBIDDEN, branch="develop")).conclusion == "success"
    forged = shop.open_pull({"billing/charge.py": "FEE = 3\n"}, branch="develop", fork=shop.fork("forger"))
    assert app.check(forged).conclusion == "failure"


def test_a_policy_change_reaches_open_pull_requests(app, shop):
    pull = shop.open_pull(OUTSIDE)
    first = app.check(pull)
    shop.push({"README.md": "More\n"})
    assert app.check(pull) is first
    shop.push({POLICY: "forbidden: ['cart/**']\n"})
    assert app.check(pull).conclusion == "failure"


def test_the_default_branch_and_then_the_owner_supply_a_missing_policy(app, shop):
    shop.push({POLICY: None}, "bare")
    assert app.check(shop.open_pull(FORBIDDEN, base="bare")).conclusion == "failure"
    shop.push({POLICY: None})
    shared = app.github.repository(f"{shop.owner.login}/.github", {POLICY: "protected: ['cart/**']\n"})
    pull = shop.open_pull(OUTSIDE)
    run = app.check(pull)
    assert run.conclusion == "action_required"
    assert f"{shared.html_url}/blob/{shared.branches['main']}/{POLICY}#L1" in run.summary
    shared.push({POLICY: "forbidden: ['cart/**']\n"})
    assert app.check(pull).conclusion == "failure"
    shared.push({POLICY: "forbidden: ['cart/**']\n".encode("utf-16")})
    assert app.check(pull).conclusion == "failure"


def test_a_rewound_base_changes_the_change(app, shop):
    start = shop.branches["main"]
    shop.push(FORBIDDEN)
    pull = shop.open_pull(INSIDE)
    assert app.check(pull).conclusion == "success"
    shop.set_branch("main", start)
    assert app.check(pull).conclusion == "failure"


def test_two_pull_requests_on_one_commit_share_the_worse_verdict(app, shop):
    narrow = drifting(shop)
    wide = shop.open_pull(head=narrow.head, body=scope("**"))
    run = app.check(wide)
    assert run.conclusion == "action_required"
    assert f"report on [pull request {narrow.number}]" in run.summary
    narrow.close()
    assert app.check(wide).conclusion == "success"
    narrow.reopen()
    assert app.check(wide).conclusion == "action_required"
    narrow.push({"search/new.py": "A = 1\n"})
    assert app.check(wide).conclusion in PASSING


def test_an_api_that_lags_never_gets_the_old_verdict_onto_the_new_head(app, shop):
    pull = shop.open_pull(INSIDE)
    app.settle()
    pull.push(FORBIDDEN, stale_reads=2)
    app.settle()
    assert [run.conclusion for run in pull.check_runs] == ["failure"]


def test_a_merge_group_passes_only_if_each_member_does(app, shop):
    held, fine = drifting(shop), shop.open_pull({"docs/a.md": "A\n"}, body=scope("docs/**"))
    app.settle()
    shop.merge_queue.add(held)
    group = shop.merge_queue.add(fine)
    run = group.wait_for_check("scopegate")
    assert (run.conclusion, run.actions) == ("action_required", [])
    app.check(held).click("approve", by="lead")
    app.settle()
    run.rerequest()
    assert group.wait_for_check(after=run).conclusion in PASSING


def test_a_merge_group_with_no_known_member_fails(app, shop):
    with app.github.webhooks.held():
        group = shop.merge_queue.add(shop.open_pull(INSIDE))
        shop.merge_queue.groups.clear()
    run = group.wait_for_check("scopegate", timeout=120)
    assert (run.conclusion, "lists no pull request" in run.summary) == ("failure", True)


def test_a_merge_group_that_the_queue_lists_late_is_waited_for(app, shop):
    group = shop.merge_queue.add(shop.open_pull(INSIDE, body=SEARCH), listed_after=7)
    assert group.wait_for_check("scopegate", timeout=60).conclusion == "success"


def test_a_member_is_judged_where_the_one_ahead_moves_its_file(app, shop):
    mover, editor = moving_into_billing(shop)
    app.check(mover).click("override", by="maintainer")
    app.settle()
    assert shop.merge_queue.add(mover).wait_for_check().conclusion in PASSING
    run = shop.merge_queue.add(editor).wait_for_check()
    assert (run.conclusion, "billing/rates.py" in run.summary) == ("failure", True)


def test_a_lane_for_a_team_that_cannot_be_found_is_an_error(app, shop):
    app.github.team(f"{shop.owner.login}/writers", ["lead"])
    for team, conclusion in (("writers", "success"), ("renamed", "failure")):
        shop.push({POLICY: f"lanes: [{{who: ['@{shop.owner.login}/{team}'], allow: ['docs/**']}}]\n"})
        assert app.check(shop.open_pull({f"search/{team}.md": "A\n"}, by="dev", body=SEARCH)).conclusion == conclusion


def test_two_policies_of_the_owners_are_an_error(app, shop):
    shop.push({POLICY: None})
    app.github.repository(f"{shop.owner.login}/.github", dict.fromkeys(POLICY_PATHS, "forbidden: []\n"))
    assert "more than one policy" in app.check(shop.open_pull(INSIDE)).summary


def test_the_check_alone_is_enough_for_someone_who_cannot_sign_in(app, shop):
    files = {f"docs/{number}.txt": "1\n" for number in range(60)}
    pull = shop.open_pull(files, body=SEARCH, by="stranger", fork=shop.fork("stranger"))
    run = app.check(pull)
    assert all(f"{pull.head}/{path}" in run.summary for path in files)
    assert "Prompt for the agent" in run.summary
    pull.comment(re.search("/scopegate approve .*", run.summary)[0], by="lead")
    assert app.check(pull).conclusion in PASSING


def test_a_large_change_stays_within_the_limits_of_a_check_run(app, shop):
    files = {f"billing/{'é😀' * 20}{number}.txt": "1\n" for number in range(350)}
    run = app.check(shop.open_pull(files))
    assert run.conclusion == "failure"
    assert len(run.summary.encode()) <= 65_535
    assert len({annotation["path"] for annotation in run.annotations}) == len(run.annotations) == 200
    assert "/scopegate override" in run.summary


def test_a_refused_annotation_does_not_cost_the_verdict(app, shop):
    app.github.faults.fail(f"POST /repos/{shop.full_name}/check-runs", 422)
    run = app.check(drifting(shop))
    assert (run.conclusion, run.annotations) == ("action_required", [])


def test_a_broken_policy_fails_the_check_and_advise_mode_does_not(app, shop):
    shop.push({POLICY: "mode: advise\nforbidden: ['billing/**']\n"})
    pull = shop.open_pull(FORBIDDEN)
    assert (app.check(pull).conclusion, [each["label"] for each in app.check(pull).actions]) == ("neutral", ["Pin"])
    shop.push({POLICY: "forbiden: ['billing/**']\n"})
    assert (app.check(pull).conclusion, "Did you mean `forbidden`" in app.check(pull).summary) == ("failure", True)


def test_a_person_is_needed_after_three_pushes(app, shop):
    pull = drifting(shop)
    for number in range(3):
        assert "A person is needed" not in app.check(pull).summary
        pull.push({"cart/total.py": f"TAX = {number + 5}\n"})
    assert "A person is needed" in app.check(pull).summary


def test_a_team_can_be_trusted(app, shop):
    team = f"{shop.owner.login}/payments"
    app.github.team(team, members=["dev"], pending=["lead"])
    shop.push({POLICY: FILES[POLICY] + f"trust: [{{who: ['@{team}'], levels: {{forbidden-path: review}}}}]\n"})
    assert app.check(shop.open_pull(FORBIDDEN, by="dev")).conclusion == "action_required"
    assert app.check(shop.open_pull(FORBIDDEN | INSIDE, by="lead")).conclusion == "failure"


def test_colliding_pull_requests_warn_of_each_other_until_one_goes(app, shop):
    first = shop.open_pull(INSIDE, body=SEARCH)
    app.settle()
    second = shop.open_pull({"search/rank.py": "WEIGHT = 3\n"}, body=SEARCH)
    for pull, other in ((first, second), (second, first)):
        assert (app.check(pull).conclusion, f"({other.html_url})" in app.check(pull).summary) == ("neutral", True)
    second.close()
    assert app.check(first).conclusion == "success"


def test_a_renamed_repository_is_followed(app, shop):
    with app.github.webhooks.held():
        pull = drifting(shop)
        shop.rename("store")
    assert f"{shop.owner.login}/store/blob/" in app.check(pull).summary


def test_enterprise_server_and_the_link_to_the_evidence(enterprise_github):
    settings = {"SCOPEGATE_GITHUB_API_URL": "", "SCOPEGATE_GITHUB_GRAPHQL_URL": "", "SCOPEGATE_WORKERS": 1}
    with RunningApp(enterprise_github, sign_in=True, **settings) as app:
        pull = drifting(enterprise_github.repository("acme/shop", FILES))
        run = app.check(pull)
        pull.edit(body=f"{SEARCH}\nProgress: half done")
        assert app.check(pull) is run
    assert run.conclusion == "action_required"
    assert run.details_url.startswith(f"{app.url}/repos/acme/shop/verdicts/")


def test_a_pull_request_that_returns_to_a_commit_gets_its_own_verdict_back(app, shop):
    held = drifting(shop)
    app.settle()
    commit = held.head
    with app.github.webhooks.held() as lost:
        held.push({"search/away.py": "A = 1\n"})
        lost.clear()
    other = shop.open_pull(head=commit, body=scope("**"))
    assert app.check(other).conclusion in PASSING
    with app.github.webhooks.held():
        shop.set_branch(held.branch, commit)
        other.close()
    assert app.check(held).conclusion == "action_required"


def test_odd_file_names_and_deletions_are_reported(app, shop):
    names = ["billing/caf\udce9.txt", "billing/a\nb.txt", "billing/[x](y) @all `z`.txt"]
    run = app.check(shop.open_pull(dict.fromkeys(names, "1\n") | {"billing/charge.py": None}))
    assert (len(codes(run)), "`billing/charge.py:1`" in run.summary) == (4, True)
    assert {annotation["path"] for annotation in run.annotations} == {names[2]}


def test_a_corrected_description_is_judged_again(app, shop):
    pull = shop.open_pull(INSIDE, body="Added regression tests.")
    assert "(`false-claim`)" in app.check(pull).summary
    pull.edit(body="Tests are still to come.")
    assert "false-claim" not in app.check(pull).summary
