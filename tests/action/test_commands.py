"""Commands: the gate's job counts them, and a comment's job runs the gate again."""

import re

import pytest

from scopegate.report.workflows import GATE_PATH
from scopegate_action import reruns
from tests.app.running import FORBIDDEN, drifting
from tests.github.stories import SECOND_THOUGHTS
from tests.repo import POLICY


@pytest.fixture
def on_comment(action, shop):
    def run(event="issue_comment", **options):
        return action(shop, event, **{"actions": "write", "pull_requests": "write"} | options)

    return run


@pytest.fixture
def held(action, shop):
    """A blocked pull request by `dev`, its failed run, and the command that would let it through."""
    pull = drifting(shop, by="dev")
    return pull, pull.workflow_run(), f"/scopegate approve {action(shop).codes}"


def answers(pull):
    return [comment.body for comment in pull.comments if comment.author.login == "github-actions[bot]"]


def test_approve_rerun_and_revoke(action, on_comment, shop, held):
    pull, run, approve = held
    comment = pull.comment(approve, by="lead")
    assert (on_comment().status, run.attempt, comment.reactions) == (0, 2, [("github-actions[bot]", "+1")])
    assert "Approved by `lead`" in action(shop).summary
    run.conclusion = "success"
    pull.comment("/scopegate revoke", by="lead")
    assert (on_comment().status, run.attempt, action(shop).status) == (0, 3, 1)


def test_an_approval_outlasts_a_rebase_but_not_another_change(action, shop, held):
    pull, _, approve = held
    pull.review(body=approve, by="lead")
    shop.push({"README.md": "Shop\n"})
    pull.rebase()
    assert action(shop).status == 0
    pull.push({"cart/total.py": "TAX = 99\n"})
    step = action(shop)
    assert (step.status, "No finding has the code" in step.summary) == (1, True)


@pytest.mark.parametrize("by", ["dev", "guest", "claude[bot]", "through an App"])
def test_whose_command_does_not_count(action, on_comment, shop, held, by):
    pull, run, approve = held
    pull.comment(approve, *(("lead", shop.github.create_app("agent")) if " " in by else (by,)))
    assert (on_comment().status, run.attempt, action(shop).status) == (0, 1, 1)
    assert "was not carried out" in answers(pull)[0]


@pytest.mark.parametrize("kind", ["comment", "review"])
def test_a_command_that_was_edited_in_does_not_count(action, shop, held, kind):
    pull, _, approve = held
    remark = getattr(pull, kind)(body="Looking.", by="lead")
    remark.edit(approve, by="dev")
    remark.updated_at = remark.created_at  # within the same second
    step = action(shop)
    assert (step.status, "An edited comment does not count" in step.summary) == (1, True)


def test_a_sole_maintainer_is_told_the_way_in(action, shop, held):
    pull, _, approve = held
    pull.comment(approve, by="dev")
    assert "A sole maintainer can set" in action(shop).summary
    shop.push({POLICY: "approvals: {author: always}\n"})
    assert action(shop).status == 0


def test_allow_and_then_approve_the_score_that_is_left(action, shop):
    shop.push({POLICY: "score: {warn: 1, review: 1}\n"})
    pull = drifting(shop)
    pull.comment("/scopegate allow cart/**", by="lead")
    step = action(shop)
    assert list(step.blocking) == [("blast-score", None)]
    pull.comment(f"/scopegate approve {step.codes}", by="lead")
    assert action(shop).status == 0


def lines(count, name="x"):
    return {"notes.py": f"{name} = 1\n" * count}


@pytest.fixture
def large(action, shop):
    """A pull request of 100 lines that is held for its size, and the command that its report offers."""
    shop.push({POLICY: "size: {warn: {files: 9, lines: 9}, review: {files: 9, lines: 50}}\n"})
    pull = shop.open_pull(lines(100), by="dev")
    return pull, re.search(r"/scopegate approve .*", action(shop).summary)[0]


@pytest.mark.parametrize(("count", "status"), [(60, 0), (100, 0), (119, 0), (120, 1)])
def test_an_approval_of_size_holds_until_it_grows_by_a_fifth(action, shop, large, count, status):
    pull, approve = large
    pull.comment(approve, by="lead")
    pull.push(lines(count, "y"))
    assert action(shop).status == status


def test_figures_count_only_with_their_own_code(action, shop, large):
    pull, approve = large
    pull.comment(approve.replace("/1/100", "/1/900"), by="lead")
    pull.push(lines(110))
    assert (approve.endswith("/1/100"), action(shop).status) == (True, 1)


@pytest.mark.parametrize("count", [100, 105, 110])
def test_an_approval_of_size_is_revoked_by_any_code_that_it_has_had(action, shop, large, count):
    pull, approve = large
    pull.comment(approve, by="lead")
    pull.push(lines(count, "y"))
    code = next(found["code"] for found in action(shop).report["findings"] if found["rule"] == "oversized")
    pull.comment(f"/scopegate revoke {code}", by="lead")
    pull.push(lines(110))
    assert list(action(shop).blocking) == [("oversized", None)]


def test_revoking_by_code_is_not_called_a_mistake(action, on_comment, shop, held):
    pull, _, approve = held
    pull.comment(approve, by="lead")
    comment = pull.comment(approve.replace("approve", "revoke"), by="lead")
    assert (on_comment().status, answers(pull), len(comment.reactions), action(shop).status) == (0, [], 1, 1)


@pytest.mark.parametrize(
    "undo",
    [
        lambda revoke: revoke.delete(by="dev"),
        lambda revoke: revoke.edit("Fine by me.", by="dev"),
        lambda revoke: revoke.edit("/scopegate revoke\nIt breaks the cart."),
    ],
    ids=["deleted", "edited away", "explained"],
)
def test_a_revoke_cannot_be_undone_by_another(action, shop, held, undo):
    pull, _, approve = held
    pull.comment(approve, by="lead")
    undo(pull.comment("/scopegate revoke", by="lead"))
    step = action(shop)
    assert ("out-of-scope", "cart/total.py") in step.blocking
    pull.comment(f"/scopegate approve {step.codes}", by="lead")
    assert action(shop).status == 0


def test_tidying_comments_costs_an_approval_only_if_a_revoke_may_be_lost(action, shop, held):
    pull, _, approve = held
    earlier = pull.comment("Looking.", by="lead")
    pull.comment(approve, by="lead")
    earlier.edit("Looking now.", by="dev")
    pull.comment("Spam", by="guest").delete(by="lead")
    pull.comment("Typo", by="dev").delete()
    assert action(shop).status == 0
    pull.comment("Hmm", by="lead").delete(by="dev")
    assert "It may have been a `revoke`" in action(shop).summary


@pytest.mark.parametrize("story", SECOND_THOUGHTS)
def test_an_approval_ends_with_its_givers_review(action, on_comment, shop, held, story):
    pull, run, approve = held
    think_again = story(pull, approve)
    assert action(shop).status == 0
    run.conclusion = "success"
    think_again()
    assert (on_comment("pull_request_review").status, run.attempt, action(shop).status) == (0, 2, 1)
    pull.comment(approve, by="lead")
    assert action(shop).status == 0


def test_a_request_for_changes_spares_other_peoples_approvals_and_its_own(action, on_comment, shop, held):
    pull, run, approve = held
    pull.review("CHANGES_REQUESTED", f"The cart is fine, the rest is not.\n{approve}", by="lead")
    run.conclusion = "success"
    pull.review("CHANGES_REQUESTED", by="maintainer")
    assert (on_comment("pull_request_review").status, run.attempt, action(shop).status) == (0, 1, 0)


def test_a_request_for_changes_counts_behind_a_page_of_others(action, shop, held):
    pull, _, approve = held
    pull.comment(approve, by="lead")
    for by in ["guest"] * 100 + ["lead"]:
        pull.review("CHANGES_REQUESTED", by=by)
    assert action(shop).status == 1


def test_commands_in_reviews_and_on_lines_take_effect_at_once(action, on_comment, shop, held):
    pull, run, approve = held
    review = pull.review(body=approve, by="lead")
    assert (on_comment("pull_request_review").status, run.attempt, len(review.reactions)) == (0, 2, 1)
    run.conclusion = "success"
    comment = pull.comment_on_line("/scopegate revoke", by="lead")
    assert (on_comment("pull_request_review_comment").status, run.attempt, len(comment.reactions)) == (0, 3, 1)
    assert action(shop).status == 1


def test_a_review_on_a_fork_says_when_a_pass_is_out_of_date(action, shop):
    pull = drifting(shop, by="outsider", fork=shop.fork("outsider"))
    run = pull.workflow_run()
    pull.review(body=f"/scopegate approve {action(shop).codes}", by="lead")
    step = action(shop, "pull_request_review", actions="read")
    assert (step.status, [command.name for command in step.commands]) == (0, ["notice"])
    run.conclusion = "success"
    pull.review("CHANGES_REQUESTED", by="lead")
    assert "An approval may have ended" in action(shop, "pull_request_review", actions="read").errors


@pytest.mark.parametrize(
    "own", [{"GITHUB_WORKFLOW_REF": f"acme/shop/{GATE_PATH}@refs/pull/1/merge"}, {"GITHUB_JOB": "scopegate"}]
)
def test_a_review_in_the_gates_own_job_gives_the_verdict(action, shop, held, own):
    held[0].review(by="lead")
    assert action(shop, "pull_request_review", env=own).status == 1


def test_a_revoke_counts_after_many_commands_and_in_an_edited_comment(action, shop, held):
    pull, _, approve = held
    pull.comment(f"{approve}\n" * 50 + "/scopegate revoke", by="lead")
    assert action(shop).status == 1
    pull.comment(approve, by="lead")
    comment = pull.comment("/scopegate revoke\n/scopegate allow docs/**", by="lead")
    comment.edit(f"{comment.body}\nOnly the docs.")
    assert action(shop).status == 1


def test_only_an_admin_overrides(action, shop):
    pull = shop.open_pull(FORBIDDEN)
    override = f"/scopegate override {action(shop).codes} Agreed with finance"
    pull.comment(override, by="lead")
    assert action(shop).status == 1
    pull.comment(override, by="maintainer")
    assert action(shop).status == 0


def test_an_admin_overrides_an_error(action, shop):
    shop.push({POLICY: "forbiden: []\n"})
    pull = drifting(shop)
    step = action(shop)
    assert (step.status, "forbiden" in step.errors, step.outputs["score"]) == (2, True, "")
    pull.comment(f"/scopegate override {step.report['error']['code']} Urgent", by="maintainer")
    assert action(shop).status == 0


def test_team_approvers_need_a_token_that_reads_teams(action, shop, held):
    pull, _, approve = held
    shop.github.team("acme/leads", ["lead"])
    shop.push({POLICY: "approvals: {who: ['@acme/leads']}\n"})
    pull.comment(approve, by="lead")
    step = action(shop)
    assert (step.status, "token cannot read `@acme/leads`" in step.summary) == (1, True)
    assert action(shop, members="read").status == 0


def test_only_the_gates_newest_runs_are_run_again(on_comment, held):
    pull, older, approve = held
    newest, target = pull.workflow_run(), pull.workflow_run(event="pull_request_target")
    ci = pull.workflow_run(path=".github/workflows/ci.yml", workflow_id=2)
    own = pull.workflow_run("cancelled", path=".github/workflows/gate.yml", workflow_id=3)
    unapproved = pull.workflow_run("action_required", workflow_id=4)
    pull.comment(approve, by="lead")
    on_comment(env={"GITHUB_WORKFLOW_REF": "acme/shop/.github/workflows/gate.yml@refs/heads/main"})
    assert [run.attempt for run in (older, newest, target, ci, own, unapproved)] == [1, 2, 2, 1, 2, 1]


def test_a_run_that_is_under_way_is_waited_for(on_comment, held, monkeypatch):
    pull, run, approve = held
    run.conclusion = None

    def waits():
        yield 0
        run.conclusion = "failure"
        yield 0

    monkeypatch.setattr(reruns, "_WAITS_FOR_A_RUN", waits())
    pull.comment(approve, by="lead")
    assert (on_comment().status, run.attempt) == (0, 2)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"actions": "read"}, "`actions: write`"),
        ({"pull_requests": "read"}, "pull_requests=write"),
        ({"env": {"SCOPEGATE_WORKFLOW": "other.yml"}}, "no run of other.yml"),
    ],
)
def test_it_names_what_a_comments_job_lacks(on_comment, held, options, named):
    pull, _, approve = held
    pull.comment(approve, by="lead")
    step = on_comment(**options)
    assert (step.status, named in step.errors) == (2, True)


def test_a_command_is_not_refused_while_the_findings_cannot_be_seen(on_comment, shop, held):
    pull, run, approve = held
    pull.comment(approve, by="lead")
    shop.push({POLICY: "forbiden: []\n"})
    step = on_comment()
    assert (step.status, "forbiden" in step.errors, run.attempt, answers(pull)) == (2, True, 1, [])


def test_other_comments_cost_no_request(on_comment, shop):
    for item, body in ((shop.open_issue(), "/scopegate revoke"), (drifting(shop), "> /scopegate revoke")):
        item.comment(body)
        assert (on_comment().status, shop.github.requests) == (0, [])
