"""`approvals.require` and `approvals.requester` in the App."""

import math

import pytest

from scopegate_app.store.records import read_seen
from tests.app.running import INSIDE, OUTSIDE, PASSING, SEARCH, codes, drifting, replies
from tests.github.clone import Clone
from tests.repo import POLICY

DEVIN = "devin-ai-integration[bot]"


def require(app, shop, *entries, more="", files=None):
    """`ana` and `bo` are in the team DATA, and can write."""
    team = f"{shop.owner.login}/data"
    app.github.team(team, ["ana"], children=[app.github.team(f"{team}-ops", ["bo"])])
    for login in ("ana", "bo"):
        shop.grant(login, "write")
    listed = "".join(f"    - {entry.replace('DATA', team)}\n" for entry in entries)
    shop.push({POLICY: f"approvals:\n  require:\n{listed}{more}", **(files or {})})
    app.settle()
    return team


def approve(app, pull, by):
    pull.comment(f"/scopegate approve {' '.join(codes(app.check(pull)))}", by=by)
    return app.check(pull).conclusion in PASSING


def test_two_people_of_a_team_must_approve(app, shop):
    team = require(app, shop, "{paths: cart/, who: DATA, count: 2}")
    pull = shop.open_pull(OUTSIDE)
    assert f"Still needed: 2 people from `@{team}`." in app.check(pull).summary
    assert [approve(app, pull, by) for by in ("lead", "ana", "ana")] == [False] * 3
    assert f"Only `@{team}` may approve `cart/total.py`" in replies(pull)[0]
    assert f"Approved by `ana`. Still needed: 1 more person from `@{team}`." in app.check(pull).summary
    assert approve(app, pull, "bo")
    assert "Approved by `ana` and `bo`." in app.check(pull).summary
    pull.review("CHANGES_REQUESTED", by="ana")
    assert "Approved by `bo`. Still needed" in app.check(pull).summary
    pull.push({"cart/total.py": "TAX = 3\n"})
    assert "Still needed: 2 people" in app.check(pull).summary


def test_an_approving_review_gives_what_the_reviewer_was_asked_for_and_no_more(app, shop):
    require(app, shop, "{paths: cart/, who: DATA, count: 2}", more="protected: [search/]\n")
    pull = shop.open_pull(OUTSIDE | INSIDE)
    run = app.check(pull)
    assert "That leaves 1 finding of `protected-path`, for which a review is not enough." in run.summary
    unasked = [pull.review(by=login) for login in ("lead", "guest")]
    assert (app.check(pull), [review.reactions for review in unasked]) == (run, [[], []])
    first, _ = pull.review(by="ana"), pull.review(body="Fine.", by="bo")
    assert (len(codes(app.check(pull))), first.reactions, replies(pull)) == (1, [("scopegate[bot]", "+1")], [])
    pull.push({"search/rank.py": None, "search/order.py": "ORDER = 1\n"})
    assert "Approved by `ana` and `bo`." in app.check(pull).summary
    first.dismiss()
    assert "Approved by `bo`. Still needed" in app.check(pull).summary


def test_a_review_that_a_push_has_overtaken_approves_nothing_and_says_so(app, shop):
    require(app, shop, "{paths: cart/, who: DATA}")
    pull = shop.open_pull(OUTSIDE)
    app.settle()
    with app.github.webhooks.held():
        pull.review(by="ana")
        pull.push({"cart/total.py": "TAX = 3\n"})
    assert (app.check(pull).conclusion, "changed since that review" in replies(pull)[0]) == ("action_required", True)


def test_a_review_is_requested_again_only_when_it_is_needed_again(app, shop):
    require(app, shop, "{paths: cart/, who: DATA, count: 2}", "{paths: cart/, who: ana}")
    pull = shop.open_pull(OUTSIDE)

    def requests():
        app.settle()
        made, pull.review_requests = sorted(pull.review_requests), []
        return made

    assert requests() == ["ana", "data"]
    pull.push(INSIDE)
    assert requests() == []
    pull.review(by="ana")
    assert requests() == ["data"]
    pull.review(by="bo")
    assert (requests(), app.check(pull).conclusion in PASSING) == ([], True)
    pull.push({"cart/total.py": "TAX = 3\n"})
    assert requests() == ["ana", "data"]


def test_one_button_serves_each_team_for_its_own_files(app, shop):
    entries = "{paths: cart/, who: DATA}", "{paths: search/, who: codeowners}"
    require(app, shop, *entries, files={"CODEOWNERS": "/search/ @lead @dev\n"})
    pull = shop.open_pull(OUTSIDE | INSIDE, by="dev")
    app.check(pull).click("approve", by="ana")
    assert len(codes(app.check(pull))) == 1
    app.check(pull).click("approve", by="lead")
    assert (app.check(pull).conclusion in PASSING, replies(pull), pull.review_requests) == (True, [], ["data", "lead"])


def test_someone_who_has_left_the_team_no_longer_counts(app, shop):
    team = require(app, shop, "{paths: cart/, who: DATA}")
    pull = shop.open_pull(OUTSIDE)
    assert approve(app, pull, "ana")
    app.github.team(team, ["bo"])
    pull.push(INSIDE)
    assert app.check(pull).conclusion == "action_required"


def test_check_pr_takes_the_apps_word_on_a_team_that_its_own_token_cannot_read(app, shop, tmp_path):
    require(app, shop, "{paths: cart/, who: DATA}", more="scope: {set_by: person}\n")
    pull = shop.open_pull(OUTSIDE)
    app.check(pull).click("pin", by="lead")
    assert approve(app, pull, "ana")
    app.github.faults.fail("GET /orgs/.*/teams/", status=404, times=math.inf)
    assert Clone(shop, tmp_path).report(pull)["verdict"] == "pass"


def test_a_draft_asks_nobody_until_it_is_ready(app, shop):
    require(app, shop, "{paths: cart/, who: [ana, lead]}")
    pull = shop.open_pull(OUTSIDE, draft=True)
    assert (app.check(pull).conclusion, pull.review_requests) == ("action_required", [])
    pull.ready_for_review()
    app.settle()
    assert pull.review_requests == ["ana", "lead"]


def test_a_request_that_fails_is_explained_and_made_again(app, shop):
    require(app, shop, "{paths: cart/, who: [ana]}")
    app.github.faults.fail("POST .*/requested_reviewers", status=403, message="Resource not accessible by integration")
    pull = shop.open_pull(OUTSIDE)
    run = app.check(pull)
    assert (run.conclusion, "the App needs the permissions `Pull requests: write`" in run.summary) == (
        "action_required",
        True,
    )
    pull.push(INSIDE)
    assert ("No review could be" in app.check(pull).summary, pull.review_requests) == (False, ["ana"])


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("{paths: cart/, who: DATA-typo}", "whose members the gate's token cannot read"),
        ("{paths: cart/, who: [DATA, ana, guest], count: 3}", "needs 3 approvals, and only 2 of those it names can"),
        ("{paths: cart/, who: codeowners}", "needs 1 approval, and only 0 of those it names can"),
    ],
)
def test_a_quorum_out_of_reach_names_its_line_and_an_admin_can_override(app, shop, entry, problem):
    require(app, shop, entry)
    pull = shop.open_pull(OUTSIDE)
    run = app.check(pull)
    assert (run.conclusion, f"Line 3 of `{POLICY}`" in run.summary, problem in run.summary) == (
        "action_required",
        True,
        True,
    )
    run.click("override", by="maintainer")
    assert app.check(pull).conclusion in PASSING


@pytest.mark.parametrize("command", ["allow cart/**", "pin"])
def test_one_person_cannot_widen_the_scope_past_a_quorum(app, shop, command):
    require(app, shop, "{rules: out-of-scope, who: DATA, count: 2}")
    pull = drifting(shop)
    pull.comment(f"/scopegate {command}", by="ana")
    assert (app.check(pull).conclusion, "line 3 of" in replies(pull)[0]) == ("action_required", True)


def assigns_the_issue(shop):
    issue = shop.open_issue(body=SEARCH)
    issue.assign(DEVIN, by="lead")
    return shop.open_pull(OUTSIDE, body=f"Fixes #{issue.number}", by=DEVIN)


def is_assigned_by_the_agent(shop):
    pull = drifting(shop, by=DEVIN)
    pull.assign("lead", by=DEVIN)
    pull.assign("dev", by="lead")  # a colleague who is only handed the review
    return pull


def was_named_in_the_description(shop):
    pull = shop.open_pull(OUTSIDE, body=f"{SEARCH}\n**Requested by**: The Lead (@Lead)", by=DEVIN)
    pull.edit(body=SEARCH)
    return pull


def is_a_co_author(shop):
    return drifting(shop, by=DEVIN, message=f"Rank\n\nCo-authored-by: Lead <{shop.github.account('lead').email}>")


def opened_an_agents_work(shop):
    return drifting(shop, by="lead", branch="codex/rank")


@pytest.mark.parametrize(
    "asks",
    [assigns_the_issue, is_assigned_by_the_agent, was_named_in_the_description, is_a_co_author, opened_an_agents_work],
)
def test_whoever_asked_the_agent_cannot_approve(app, shop, asks):
    shop.push({POLICY: "approvals: {requester: never}\n"})
    pull = asks(shop)
    app.check(pull).click("approve", by="lead")
    assert "`lead` asked for this change" in app.check(pull).summary
    assert "You asked the agent for this change" in replies(pull)[0]
    assert approve(app, pull, "dev")


def test_it_says_so_when_nothing_shows_who_asked(app, shop):
    shop.push({POLICY: "approvals: {requester: never}\n"})
    assert "Nothing shows who asked for this change" in app.check(drifting(shop, by=DEVIN)).summary


def test_a_pull_request_stored_by_an_earlier_release_has_asked_nobody():
    assert read_seen({"head": "abc", "touches": []}).asked == ()
