"""Who can open the gate, how, and for how long."""

import math

import pytest

from scopegate.github.decisions import with_decisions
from scopegate.model.context import Approval, Context
from scopegate_app.store.records import read_decision
from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, PASSING, SEARCH, codes, drifting, replies
from tests.github.stories import SECOND_THOUGHTS, requests_changes, revokes
from tests.repo import POLICY, scope


def say(app, pull, text, by="lead", **options):
    comment = pull.comment(text, by=by, **options)
    app.settle()
    return comment


def approve(app, pull, by="lead", **options):
    return say(app, pull, f"/scopegate approve {' '.join(codes(app.check(pull)))}", by, **options)


def is_held(app, pull):
    return app.check(pull).conclusion not in PASSING


def test_an_approval_survives_a_rebase_and_lapses_with_the_change(app, shop):
    pull = drifting(shop)
    assert approve(app, pull).reactions == [("scopegate[bot]", "+1")]
    assert "Approved by `lead`" in app.check(pull).summary
    shop.push({"README.md": "Moved on\n"})
    pull.rebase()
    pull.push({"search/rank.py": "WEIGHT = 5\n"})
    assert not is_held(app, pull)
    pull.push({"cart/total.py": "TAX = 99\n"})
    assert (is_held(app, pull), replies(pull)) == (True, [])


def test_a_review_can_hold_a_command_but_is_none_by_itself(app, shop):
    pull = drifting(shop)
    pull.review("APPROVED", "Looks good", by="lead")
    (code,) = codes(app.check(pull))
    review = pull.review("COMMENTED", f"Fine by me.\r\n\r\n/scopegate approve `{code.upper()}`.\r\n", by="lead")
    assert (is_held(app, pull), review.reactions) == (False, [("scopegate[bot]", "+1")])


def test_a_push_that_races_a_command_gains_nothing(app, shop):
    pull = drifting(shop)
    run = app.check(pull)
    with app.github.webhooks.held():
        pull.comment(f"/scopegate approve {codes(run)[0]}", by="lead")
        run.click("approve", by="lead")
        pull.push({"cart/total.py": "TAX = 99\n"})
    assert is_held(app, pull)
    assert sorted(("No finding has" in reply, "out of date" in reply) for reply in replies(pull)) == [
        (False, True),
        (True, False),
    ]


def test_a_click_on_a_superseded_run_does_nothing(app, shop):
    pull = drifting(shop)
    first = app.check(pull)
    first.click("approve", by="lead")
    app.check(pull).click("revoke", by="dev")
    app.settle()
    first.click("approve", by="lead")
    assert (is_held(app, pull), "out of date" in replies(pull)[0]) == (True, True)


def test_a_click_counts_on_a_run_that_was_posted_twice(app, shop):
    app.github.faults.fail(f"POST /repos/{shop.full_name}/check-runs", landed=True)
    pull = drifting(shop)
    app.settle()
    say(app, pull, "/scopegate revoke", by="guest")
    first, _ = sorted(pull.check_runs, key=lambda run: run.id)
    first.click("approve", by="lead")
    assert not is_held(app, pull)


def test_commands_count_in_the_order_given(app, shop):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    with app.github.webhooks.held() as held:
        pull.comment(f"/scopegate approve {code}", by="lead")
        pull.comment("/scopegate revoke", by="lead")
        approval = held.pop(0)
    app.settle()
    for delivery in (approval, approval.again()):
        app.github.webhooks.send(delivery)
    assert is_held(app, pull)


@pytest.mark.parametrize("revoke_arrives", ["first", "last"])
def test_a_revoke_beats_an_approval_of_the_same_second(app, shop, revoke_arrives, monkeypatch):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    second = pull.tick()
    monkeypatch.setattr(pull, "tick", lambda: second)
    with app.github.webhooks.held() as held:
        pull.comment(f"/scopegate approve {code}", by="lead")
        pull.comment("/scopegate revoke", by="maintainer")
        late = held.pop(0 if revoke_arrives == "first" else 1)
    app.settle()
    app.github.webhooks.send(late)
    assert is_held(app, pull)


def test_clicks_count_in_their_order_though_they_have_no_time(app, shop):
    pull = drifting(shop)
    say(app, pull, "/scopegate revoke")
    for verb in ("approve", "revoke", "approve", "revoke"):
        app.check(pull).click(verb, by="lead")
        assert is_held(app, pull) == (verb == "revoke")


def test_a_revoke_that_a_click_overtakes_still_wins(app, shop):
    pull = drifting(shop)
    run = app.check(pull)
    with app.github.webhooks.held() as held:
        run.click("approve", by="lead")
        pull.comment("/scopegate revoke", by="maintainer")
        revoke = held.pop()
        pull.comment("A later update, which the click's job sees.")
    assert not is_held(app, pull)
    app.github.webhooks.send(revoke)
    assert is_held(app, pull)


@pytest.mark.parametrize(("by", "counts"), [("lead", True), ("guest", False)])
def test_a_revoke_counts_on_a_closed_pull_request(app, shop, by, counts):
    pull = drifting(shop)
    approve(app, pull)
    pull.close()
    say(app, pull, "/scopegate revoke", by)
    pull.reopen()
    assert (is_held(app, pull), replies(pull) == []) == (counts, counts)


def test_nothing_is_granted_on_a_closed_pull_request(app, shop):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    pull.close()
    say(app, pull, f"/scopegate revoke\n/scopegate approve {code}")
    pull.reopen()
    assert (is_held(app, pull), "is closed" in replies(pull)[0]) == (True, True)


def test_a_click_on_revoke_counts_though_a_push_overtakes_it(app, shop):
    pull = drifting(shop)
    approve(app, pull)
    run = app.check(pull)
    with app.github.webhooks.held():
        run.click("revoke", by="lead")
        pull.push({"search/rank.py": "WEIGHT = 5\n"})
    assert (is_held(app, pull), replies(pull)) == (True, [])


def test_a_revoke_does_not_wait_for_git(app, shop):
    pull = drifting(shop)
    approve(app, pull)
    passed = app.check(pull)
    with app.github.webhooks.held() as held:
        shop.push({"README.md": "Not fetched yet\n"})
        held.clear()
    app.github.faults.fail(f"{shop.full_name}.git", 500, times=math.inf)
    pull.comment("/scopegate revoke", by="lead")
    assert pull.wait_for_check(after=passed, timeout=40).conclusion == "failure"
    app.github.faults.clear()
    assert app.check(pull).conclusion == "action_required"


@pytest.mark.parametrize("story", [revokes, requests_changes])
def test_an_approval_that_ends_in_the_merge_queue_fails_its_groups(app, shop, story):
    pull = drifting(shop)
    think_again = story(pull, f"/scopegate approve {codes(app.check(pull))[0]}")
    app.settle()
    groups = [shop.merge_queue.add(each) for each in (pull, shop.open_pull({"docs/a.md": "A\n"}))]
    app.settle()
    assert [shop.checks.latest(group.head).conclusion in PASSING for group in groups] == [True, True]
    think_again()
    app.settle()
    assert [shop.checks.latest(group.head).conclusion for group in groups] == ["action_required"] * 2


@pytest.mark.parametrize("story", SECOND_THOUGHTS)
def test_an_approval_ends_with_its_givers_review(app, shop, story):
    pull = drifting(shop)
    think_again = story(pull, f"/scopegate approve {codes(app.check(pull))[0]}")
    assert not is_held(app, pull)
    think_again()
    assert is_held(app, pull)
    app.check(pull).click("approve", by="lead")
    assert not is_held(app, pull)


def test_a_request_for_changes_ends_only_its_authors_click(app, shop):
    pull = drifting(shop)
    app.check(pull).click("approve", by="lead")
    app.settle()
    pull.review("CHANGES_REQUESTED", by="dev")
    assert not is_held(app, pull)
    pull.review("CHANGES_REQUESTED", by="lead")
    assert is_held(app, pull)


def test_a_click_that_is_delivered_after_its_givers_request_for_changes_does_nothing(app, shop):
    pull = drifting(shop)
    run = app.check(pull)
    with app.github.webhooks.held():
        run.click("approve", by="lead")
        pull.review("CHANGES_REQUESTED", by="lead")
    assert is_held(app, pull)


def test_decisions_stored_without_a_rank_keep_their_order():
    """0.1.0 gave two clicks one time, and told them apart by their rows."""
    stored = {"at": "2027-01-01T00:00:00Z", "approvals": [], "allowances": [], "withdrawn": [], "refusals": []}
    rows = [stored | {"withdrawn": [""]}, stored | {"approvals": [{"code": "a", "by": "lead"}]}]
    assert with_decisions(Context(), map(read_decision, rows), ()).approvals == (Approval("a", "lead"),)


def test_allow_widens_the_scope_until_it_is_revoked(app, shop):
    pull = drifting(shop)
    say(app, pull, "/scopegate allow `cart/**`")
    pull.push({"cart/more.py": "A = 1\n"})
    assert (is_held(app, pull), "widened the scope to `cart/**`" in app.check(pull).summary) == (False, True)
    say(app, pull, "/scopegate revoke cart/**")
    assert is_held(app, pull)


def test_an_approval_for_size_holds_for_a_fifth_more(app, shop):
    shop.push({POLICY: "size: {warn: {lines: 10}, review: {lines: 50}}\n"})
    pull = shop.open_pull({"search/big.py": "A = 1\n" * 100}, body=SEARCH)
    approve(app, pull)
    pull.push({"search/big.py": "A = 1\n" * 119})
    assert not is_held(app, pull)
    pull.push({"search/big.py": "A = 1\n" * 121})
    assert is_held(app, pull)


def test_those_who_may_not_approve_are_told_why(app, shop):
    pull = drifting(shop, by="dev")
    shop.grant("helper[bot]")
    agent = app.github.create_app(f"agent-{shop.id}")
    for by, options, reason in [
        ("guest", {}, "write access"),
        ("nobody", {}, "write access"),
        ("helper[bot]", {}, "is a bot"),
        ("lead", {"via_app": agent}, "through an App"),
        ("dev", {}, "Use the button"),
    ]:
        assert approve(app, pull, by, **options).reactions == []
        assert (is_held(app, pull), reason in replies(pull)[-1]) == (True, True)
    say(app, pull, "Looking now.").edit(f"/scopegate approve {codes(app.check(pull))[0]}", by="dev")
    app.check(pull).click("approve", by="guest")
    assert (is_held(app, pull), len(replies(pull)), "edited comment" in replies(pull)[-2]) == (True, 7, True)
    app.check(pull).click("approve", by="dev")
    assert not is_held(app, pull)


@pytest.mark.parametrize(("rule", "passes"), [("never", False), ("always", True)])
def test_the_policy_decides_on_authors(app, shop, rule, passes):
    shop.push({POLICY: f"approvals: {{author: {rule}}}\n"})
    pull = drifting(shop, by="dev")
    if not passes:
        app.check(pull).click("approve", by="dev")
    approve(app, pull, "dev")
    assert is_held(app, pull) != passes


def test_an_approval_under_a_lax_branch_does_not_follow_a_retarget(app, shop):
    shop.push({POLICY: "approvals: {author: always}\n"}, "lax")
    pull = drifting(shop, by="dev", base="lax", head=shop.branches["main"])
    approve(app, pull, "dev")
    assert not is_held(app, pull)
    pull.retarget("main")
    assert app.check(pull, "scopegate").conclusion == "action_required"


def test_an_approval_that_was_revoked_under_another_branch_does_not_come_back(app, shop):
    shop.set_branch("other", shop.branches["main"])
    pull = drifting(shop)
    approve(app, pull)
    pull.retarget("other")
    say(app, pull, "/scopegate revoke")
    pull.retarget("main")
    assert app.check(pull, "scopegate").conclusion == "action_required"


def test_a_comment_on_a_line_can_approve_unless_it_was_edited(app, shop):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    pull.comment_on_line("Looking now.", by="lead").edit(f"/scopegate approve {code}")
    assert (is_held(app, pull), "edited comment" in replies(pull)[0]) == (True, True)
    comment = pull.comment_on_line(f"/scopegate approve {code}", by="lead")
    assert (is_held(app, pull), comment.reactions) == (False, [("scopegate[bot]", "+1")])


def test_approvers_can_be_teams_and_code_owners(app, shop):
    team = f"{shop.owner.login}/leads"
    app.github.team(team, children=[app.github.team(f"{team}-east", members=["lead"])])
    shop.push({POLICY: f"approvals: {{who: ['@{team}', codeowners]}}\n", "CODEOWNERS": "/cart/ @dev\n"})
    pull = shop.open_pull(OUTSIDE | {"web/a.js": "a\n"}, body=SEARCH)
    approve(app, pull, "dev")
    assert (len(codes(app.check(pull))), "may approve `web/a.js`" in replies(pull)[0]) == (1, True)
    say(app, pull, "/scopegate allow web/**", "dev")
    approve(app, pull, "maintainer")
    assert is_held(app, pull)
    approve(app, pull, "lead")
    assert not is_held(app, pull)


def test_what_is_forbidden_needs_an_override_with_a_reason(app, shop):
    pull = shop.open_pull(FORBIDDEN, body=scope("**"))
    (code,) = codes(app.check(pull))
    for text, by, reason in [
        (f"/scopegate approve {code}", "maintainer", "needs an override"),
        (f"/scopegate override {code} Hotfix", "lead", "Only a repository admin"),
        (f"/scopegate override {code}", "maintainer", "with its reason"),
    ]:
        say(app, pull, text, by)
        assert (is_held(app, pull), reason in replies(pull)[-1]) == (True, True)
    say(app, pull, f"/scopegate override {code} Hotfix for @everyone", "maintainer")
    assert (is_held(app, pull), "Overridden by `maintainer`: Hotfix for @\u2060" in app.check(pull).summary) == (
        False,
        True,
    )


def test_the_policy_can_name_who_overrides(app, shop):
    shop.push({POLICY: FILES[POLICY] + "approvals: {override: ['@lead']}\n"})
    pull = shop.open_pull(FORBIDDEN)
    app.check(pull).click("override", by="lead")
    assert not is_held(app, pull)


def test_an_error_can_be_overridden_for_one_head(app, shop):
    shop.push({POLICY: "nonsense: [\n"})
    pull = shop.open_pull(INSIDE, by="maintainer")
    app.check(pull).click("override", by="maintainer")
    assert app.check(pull).conclusion == "neutral"
    pull.push(OUTSIDE)
    assert app.check(pull).conclusion == "failure"


def test_talk_of_commands_is_ignored_and_mistakes_are_answered_once(app, shop):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    say(app, pull, f"> /scopegate approve {code}\n\n```\n/scopegate approve {code}\n```\nUse /scopegate approve.")
    shop.open_issue().comment(f"/scopegate approve {code}", by="lead")
    assert (is_held(app, pull), replies(pull)) == (True, [])
    app.github.faults.fail(f"POST /repos/{shop.full_name}/issues/{pull.number}/comments", landed=True)
    for text in ("/scopegate aprove", "/scopegate approve", "/scopegate allow cart/** as discussed"):
        say(app, pull, text)
    assert (is_held(app, pull), len(replies(pull))) == (True, 3)


def test_nobody_can_make_the_gate_flood_a_page(app, shop):
    pull = drifting(shop)
    comments = [pull.comment("/scopegate help", by="guest") for _ in range(12)]
    app.settle()
    assert (len(replies(pull)), sum(bool(comment.reactions) for comment in comments)) == (10, 2)
