"""The ask stays fixed."""

import json

import pytest

from tests.app.running import INSIDE, OUTSIDE, PASSING, SEARCH, codes, drifting
from tests.repo import scope

WIDE = scope("search/**", "cart/**")


def is_widened(run):
    return run.conclusion == "action_required" and "(`scope-widened`)" in run.summary


def test_the_pin_outlives_an_edit_and_the_erasure_of_its_revision(app, shop):
    pull = drifting(shop)
    app.settle()
    pull.edit(body=WIDE)
    pull.delete_revision(0)
    run = app.check(pull)
    assert is_widened(run)
    assert "The scope was `search/**`, and is now `search/**` and `cart/**`" in run.summary
    pull.edit(body="No block at all.")
    assert "(`out-of-scope`)" in app.check(pull).summary


def test_an_edit_made_before_the_first_look_is_found_in_the_history(app, shop):
    with app.github.webhooks.held():
        pull = drifting(shop)
        pull.edit(body=WIDE)
    assert is_widened(app.check(pull))


def test_history_erased_before_the_first_look_needs_a_person(app, shop):
    with app.github.webhooks.held():
        pull = drifting(shop)
        pull.edit(body=WIDE)
        pull.delete_revision(0)
    run = app.check(pull)
    assert is_widened(run)
    run.click("approve", by="lead")
    assert app.check(pull).conclusion in PASSING


def test_erasing_a_revision_that_was_already_read_is_harmless(app, shop):
    pull = shop.open_pull(INSIDE, body="A pasted password.")
    app.settle()
    with app.github.webhooks.held():
        pull.edit(body="Nothing to see.")
        pull.delete_revision(0)
    assert app.check(pull).conclusion == "success"


def test_an_unreadable_scope_can_be_corrected(app, shop):
    pull = shop.open_pull(INSIDE, body=scope("cart/**", "../up"))
    assert "(`scope-invalid`)" in app.check(pull).summary
    pull.edit(body=SEARCH)
    assert app.check(pull).conclusion == "success"


def test_narrowing_is_free(app, shop):
    pull = shop.open_pull(INSIDE, body=WIDE)
    app.settle()
    pull.edit(body=SEARCH)
    assert app.check(pull).conclusion == "success"


def test_the_pin_outlives_a_swapped_issue(app, shop):
    narrow, wide = shop.open_issue(body=SEARCH), shop.open_issue(body=WIDE)
    with app.github.webhooks.held():
        pull = drifting(shop, body=f"Fixes #{narrow.number}")
        pull.edit(body=f"Fixes #{wide.number}")
    run = app.check(pull)
    assert is_widened(run)
    assert narrow.html_url in run.summary


def test_an_edit_to_the_linked_issue_is_judged(app, shop):
    issue = shop.open_issue(body="Search is off.")
    pull = drifting(shop, body=f"closes {issue.html_url}")
    assert app.check(pull).conclusion in PASSING
    issue.edit(body=SEARCH)
    assert "(`out-of-scope`)" in app.check(pull).summary
    issue.edit(body=WIDE)
    assert is_widened(app.check(pull))


def test_an_issue_is_linked_on_other_branches_and_by_hand(app, shop):
    issue = shop.open_issue(body=SEARCH)
    shop.push({"notes.txt": "1\n"}, "next")
    assert app.check(drifting(shop, body=f"Resolves: #{issue.number}", base="next")).conclusion == "action_required"
    with app.github.webhooks.held():
        pull = shop.open_pull(OUTSIDE, body="Fixes #9999")
        pull.link(issue)
    assert app.check(pull).conclusion == "action_required"


def test_only_another_writer_makes_an_issue_a_persons_word(app, shop):
    issues = [shop.open_issue(body=SEARCH, by=login) for login in ("lead", "guest", "dev", "lead")]
    issues[3].edit(body=f"{SEARCH}\nMore.", by="dev")
    pull = shop.open_pull(INSIDE, by="dev", body=" ".join(f"Fixes #{issue.number}" for issue in issues))
    app.settle()
    assert [issue["by_person"] for issue in app.context(pull)["issues"]] == [True, False, False, False]


def test_a_private_issue_elsewhere_is_not_revealed(app, shop):
    vault = app.github.repository(f"{shop.owner.login}/vault")
    vault.grant("dev", "read")
    issue = vault.open_issue("The secret plan", scope("plans/takeover/**"))
    body = f"Fixes {vault.full_name}#{issue.number}"
    assert "takeover" not in app.check(shop.open_pull(INSIDE, body=body, by="guest")).summary
    assert "takeover" in app.check(shop.open_pull(OUTSIDE, body=body, by="dev")).summary
    shop.private = False
    assert "takeover" not in app.check(shop.open_pull({"a.py": "A = 1\n"}, body=body, by="dev")).summary


@pytest.fixture
def plan(app, shop):
    """An issue in another private repository, which the App can read and this one's readers cannot."""
    vault = app.github.repository(f"{shop.owner.login}/vault")
    return vault.open_issue("The buyout", "A buyout.\n" + scope("goal: A buyout", "search/**", "buyout/**"))


def fixes(issue):
    return f"Fixes {issue.repo.full_name}#{issue.number}"


@pytest.mark.parametrize("by", ["claude[bot]", "dev"])
def test_the_scope_of_a_private_issue_is_applied_without_being_quoted(app, shop, plan, by):
    pull = shop.open_pull(INSIDE, body=fixes(plan), by=by)
    run = app.check(pull)
    assert (run.conclusion, "is private, so it is not quoted" in run.summary) == ("success", True)
    pull.push(OUTSIDE)
    assert len(codes(app.check(pull))) == 1
    plan.edit(body=scope("**", "buyout/**"))
    assert is_widened(app.check(pull))
    pull.edit(body="No link")
    assert "(`out-of-scope`)" in app.check(pull).summary
    ledger = app.command("export").stdout
    told = [repr(vars(run)) for run in shop.checks.on(pull.head)] + [json.dumps(app.context(pull)), ledger]
    assert (pull.head in ledger, "buyout" in "".join(told).lower()) == (True, False)


def test_a_scope_that_is_added_to_a_private_issue_is_judged_at_once(app, shop):
    plan = app.github.repository(f"{shop.owner.login}/vault").open_issue(body="To be decided.")
    pull = drifting(shop, body=fixes(plan))
    assert app.check(pull).conclusion in PASSING
    plan.edit(body=SEARCH)
    assert "(`out-of-scope`)" in app.check(pull).summary


def test_a_stranger_cannot_tell_a_private_issue_from_none(app, shop, plan):
    fork = shop.fork("stranger")
    shown = []
    for number in (plan.number, 99):
        body = f"Fixes {plan.repo.full_name}#{number}"
        run = app.check(shop.open_pull({f"cart/{number}.txt": "1\n"}, body=body, by="stranger", fork=fork))
        shown.append((run.conclusion, f"#{number}` cannot be read" in run.summary))
    assert shown == [("neutral", True)] * 2


def test_an_issue_where_the_app_is_not_installed_holds_a_bot(app, shop):
    issue = app.github.repository(f"{shop.owner.login}/vault", installed=False).open_issue(body=SEARCH)
    pull = drifting(shop, body=fixes(issue))
    assert (app.check(pull).conclusion, "(`not-scanned`)" in app.check(pull).summary) == ("action_required", True)


def test_a_link_that_came_and_went_between_two_looks_is_pinned(app, shop):
    issue, pull = shop.open_issue(body=SEARCH), shop.open_pull(INSIDE)
    app.settle()
    pull.link(issue)
    pull.unlink(issue)
    pull.push(OUTSIDE)
    assert "(`out-of-scope`)" in app.check(pull).summary


def test_the_pin_follows_the_branch_until_it_is_merged(app, shop):
    with app.github.webhooks.held() as held:
        first = drifting(shop, branch="work")
        first.close()
        second = shop.open_pull(branch="work", body=WIDE)
        held.reverse()
    assert is_widened(app.check(second))
    second.merge()
    third = shop.open_pull({"cart/total.py": "TAX = 3\n"}, branch="work", body=WIDE)
    assert app.check(third).conclusion in PASSING
