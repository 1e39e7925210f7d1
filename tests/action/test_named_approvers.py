"""Quorums and pins in the Action, which reads them from a pull request's history on every run."""

import math

import pytest

from tests.app.running import INSIDE, OUTSIDE
from tests.github.stories import PINNINGS
from tests.repo import POLICY


def test_a_quorum_of_named_people(action, shop):
    shop.push({POLICY: "approvals:\n  require: [{paths: cart/, who: [lead, dev], count: 2}]\n"})
    pull = shop.open_pull(OUTSIDE)
    approve = f"/scopegate approve {action(shop).codes}"
    for by in ("lead", "lead", "maintainer"):
        pull.comment(approve, by=by)
    step = action(shop)
    assert (step.status, "Approved by `lead`. Still needed: 1 more person" in step.summary) == (1, True)
    pull.review(body=approve, by="dev")
    assert action(shop).status == 0


def test_an_approving_review_runs_the_gate_again_and_counts_for_its_commit(action, shop):
    shop.push({POLICY: "approvals:\n  require: [{paths: cart/, who: lead}]\n"})
    pull = shop.open_pull(OUTSIDE)
    run = pull.workflow_run()
    for by, attempt in (("dev", 1), ("lead", 2)):
        review = pull.review(body="Fien", by=by)
        step = action(shop, "pull_request_review", actions="write", pull_requests="write")
        assert (step.status, run.attempt) == (0, attempt)
    review.edit("Fine")
    assert action(shop).status == 0
    pull.push({"cart/total.py": "TAX = 3\n"})
    step = action(shop)
    assert (step.status, "changed since that review" in step.summary) == (1, True)


def test_a_review_does_not_count_for_a_new_base_or_beyond_the_codes_that_it_names(action, shop):
    shop.push({POLICY: "approvals:\n  require: [{paths: '*.py', who: lead}]\n"})
    shop.set_branch("lower", shop.branches["main"])
    pull = shop.open_pull(INSIDE | OUTSIDE, base="lower")
    pull.review(by="lead")
    pull.retarget("main")
    first, _ = action(shop).blocking.values()
    review = pull.review(body=f"/scopegate approve {first}", by="lead")
    assert len(action(shop).blocking) == 1
    review.edit("Fine")
    assert len(action(shop).blocking) == 2


def test_a_team_that_the_token_cannot_read_holds_the_change_and_says_why(action, shop):
    shop.push({POLICY: "approvals:\n  require: [{paths: cart/, who: acme/data}]\n"})
    shop.github.team("acme/data", ["lead"])
    pull = shop.open_pull(OUTSIDE)
    pull.comment(f"/scopegate approve {action(shop).codes}", by="lead")
    step = action(shop)
    assert (step.status, f"Line 2 of `{POLICY}` names `@acme/data`, whose members" in step.summary) == (1, True)
    assert action(shop, members="read").status == 0


def test_whoever_asked_the_agent_cannot_approve(action, shop):
    shop.push({POLICY: "protected: [cart/]\napprovals: {requester: never}\n"})
    pull = shop.open_pull(OUTSIDE, body="*PR created by Jules for task 1 started by @lead*", by="jules[bot]")
    approve = f"/scopegate approve {action(shop).codes}"
    pull.comment(approve, by="lead")
    assert action(shop).status == 1
    pull.comment(approve, by="dev")
    assert action(shop).status == 0


@pytest.mark.parametrize("pins", PINNINGS)
def test_a_pin_outlasts_a_force_push(action, shop, pins):
    pull = shop.open_pull(INSIDE, by="dev")
    pins(pull)
    pull.force_push(INSIDE | OUTSIDE)
    assert list(action(shop).blocking) == [("out-of-scope", "cart/total.py")]


def test_a_pin_runs_the_gate_again_and_gives_it_a_persons_scope(action, shop):
    shop.push({POLICY: "scope: {set_by: person}\n"})
    pull = shop.open_pull(INSIDE)
    assert list(action(shop).blocking) == [("scope-missing", None)]
    run = pull.workflow_run()
    pull.comment("/scopegate pin", by="lead")
    assert action(shop, "issue_comment", actions="write", pull_requests="write").status == 0
    assert (run.attempt, action(shop).status) == (2, 0)


def test_a_pin_of_an_earlier_commit_runs_a_gate_that_has_passed_again(action, shop):
    pull = shop.open_pull(INSIDE)
    reviewed = pull.head
    pull.push(OUTSIDE)
    run = pull.workflow_run("success")
    pull.comment(f"/scopegate pin {reviewed}", by="lead")
    action(shop, "issue_comment", actions="write", pull_requests="write")
    assert run.attempt == 2


def test_a_pin_whose_commit_is_lost_holds_every_file_until_the_next(action, shop):
    pull = shop.open_pull(INSIDE)
    pull.comment("/scopegate pin", by="lead")
    pull.push(OUTSIDE)
    shop.github.faults.fail("GET .*/activity", status=404, times=math.inf)
    step = action(shop)
    assert (len(step.blocking), "A person must pin again" in step.summary) == (2, True)
    pull.comment(f"/scopegate pin {pull.head}", by="lead")
    assert action(shop).status == 0


def deletes(comment, by):
    comment.delete(by=by)


def rewrites_and_erases(comment, by):
    comment.edit("Thanks", by=by)
    comment.delete_revision(0, by=by)


@pytest.mark.parametrize(("erase", "by"), [(deletes, "dev"), (deletes, "claude[bot]"), (rewrites_and_erases, "dev")])
def test_an_agent_that_erases_a_pin_must_wait_for_a_person(action, shop, erase, by):
    pull = shop.open_pull(INSIDE, by="dev")
    pin = pull.comment("/scopegate pin", by="lead")
    pull.push(OUTSIDE)
    erase(pin, by)
    step = action(shop)
    assert (list(step.blocking), "may have pinned the scope" in step.summary) == ([("scope-widened", None)], True)
    pull.comment(f"/scopegate approve {step.codes}", by="lead")
    assert action(shop).status == 0
    pull.push({"docs/a.md": "A\n"})
    assert action(shop).status == 1
    pull.comment("/scopegate pin", by="lead")
    assert action(shop).status == 0


@pytest.mark.parametrize("by", ["dev", "lead"])
def test_a_pin_outlasts_an_edit_of_its_comment(action, shop, by):
    pull = shop.open_pull(INSIDE, by="dev")
    pull.comment("/scopegate pin", by="lead").edit("Thanks", by=by)
    pull.push(OUTSIDE)
    assert list(action(shop).blocking) == [("out-of-scope", "cart/total.py")]


def test_tidying_comments_that_no_agent_could_gain_by_holds_nothing(action, shop):
    pull = shop.open_pull(INSIDE, by="dev")
    pull.comment("Spam", by="guest").delete(by="dev")
    pull.comment("Typo", by="lead").delete()
    pull.comment("Rude", by="lead").delete(by="maintainer")
    pull.comment("- [ ] Test it", by="lead").edit("- [x] Test it", by="dev")
    assert action(shop).status == 0


def test_a_pin_on_a_line_is_refused_because_its_deletion_would_not_show(action, shop):
    shop.push({POLICY: "scope: {set_by: person}\n"})
    shop.open_pull(INSIDE).comment_on_line("/scopegate pin", by="lead")
    step = action(shop)
    assert (step.status, "Pin in a plain comment or a review." in step.summary) == (1, True)
