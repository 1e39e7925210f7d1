"""The owner's floor and teams' policies, in the App."""

import pytest

from tests.app.running import FILES, INSIDE, OUTSIDE, SEARCH, RunningApp, replies
from tests.repo import POLICY
from tests.standin import GitHub

TEAM = "cart/scopegate.yml"


def test_the_floor_lies_under_a_repository_s_policy_and_reaches_open_pull_requests(app, shop):
    shop.push({POLICY: "mode: advise\nlevels: {forbidden-path: off}\n"})
    pull = shop.open_pull(OUTSIDE)
    assert "No floor was applied" in app.check(pull).summary
    shared = app.github.repository(f"{shop.owner.login}/.github", {POLICY: "forbidden: ['cart/**']\n"})
    shared.push({POLICY: "floor:\n  mode: advise\n  forbidden: ['cart/**']\n"})
    run = app.check(pull)
    assert (run.conclusion, "No floor" in run.summary) == ("neutral", False)
    shared.push({POLICY: "floor:\n  forbidden: ['cart/**']\n"})
    run = app.check(pull)
    assert run.conclusion == "failure"
    assert f"{shared.html_url}/blob/{shared.branches['main']}/{POLICY}#L2" in run.summary
    shared.push({POLICY: "flor:\n  forbidden: ['cart/**']\n"})
    run = app.check(pull)
    assert (run.conclusion, "line 1: There is no key `flor`" in run.summary) == ("failure", True)
    assert app.check(shared.open_pull({POLICY: "floor: {protected: [a]}\n"})).conclusion == "action_required"


def test_advice_is_annotated_as_a_warning_beside_what_the_floor_holds(app, shop):
    app.github.repository(f"{shop.owner.login}/.github", {POLICY: "floor: {protected: [search/]}\n"})
    shop.push({POLICY: "mode: advise\nforbidden: [cart/]\n"})
    run = app.check(shop.open_pull(INSIDE | OUTSIDE))
    levels = {each["path"]: each["annotation_level"] for each in run.annotations}
    assert levels == {"search/rank.py": "failure", "cart/total.py": "warning"}


@pytest.mark.parametrize("floor", ["levels: {out-of-scope: review}", "agents: {levels: {out-of-scope: review}}"])
def test_an_author_cannot_widen_the_scope_ahead_of_what_the_floor_would_hold(app, shop, floor):
    app.github.repository(f"{shop.owner.login}/.github", {POLICY: f"floor: {{{floor}}}\n"})
    shop.push({POLICY: "approvals: {author: always}\n"})
    pull = shop.open_pull(INSIDE, body=SEARCH, by="dev", branch="codex/rank")
    pull.comment("/scopegate allow cart/**", by="dev")
    app.settle()
    pull.push(OUTSIDE)
    assert (app.check(pull).conclusion, "author's own command" in replies(pull)[0]) == ("action_required", True)


def test_a_change_to_an_included_policy_reaches_open_pull_requests_and_no_other_push_does(app, shop):
    shop.push({POLICY: "include: ['*/scopegate.yml']\n", "search/scopegate.yml": "protected: [a]\n"})
    shop.set_branch("lower", shop.branches["main"])
    shop.push({POLICY: None}, "lower")  # so the default branch's applies
    pulls = [shop.open_pull(OUTSIDE), shop.open_pull(OUTSIDE | INSIDE, base="lower")]
    first = [app.check(pull) for pull in pulls]
    shop.push({"README.md": "More\n"})
    assert [app.check(pull) for pull in pulls] == first
    for text, conclusion in (("forbidden: ['*.py']\n", "failure"), ("protected: ['*.py']\n", "action_required")):
        shop.push({TEAM: text})
        assert [app.check(pull).conclusion for pull in pulls] == [conclusion] * 2


def test_a_required_floor_that_is_out_of_sight_fails_the_check():
    with GitHub() as github, RunningApp(github, SCOPEGATE_REQUIRE_FLOOR="true") as app:
        pull = github.repository("acme/shop", FILES | {POLICY: "mode: advise\n"}).open_pull(INSIDE)
        run = app.check(pull)
        assert (run.conclusion, "Install the App on that repository too" in run.summary) == ("failure", True)
