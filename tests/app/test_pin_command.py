"""`/scopegate pin` and its button."""

import pytest

from scopegate_app.store.records import read_decision
from tests.app.running import FORBIDDEN, INSIDE, OUTSIDE, PASSING, codes, drifting, replies
from tests.github.stories import PINNINGS
from tests.repo import POLICY

WANDERS = "Not among the 1 file of the scope that `lead` pinned."


def buttons(run):
    return [action["identifier"] for action in run.actions]


@pytest.mark.parametrize("pins", PINNINGS)
def test_a_push_cannot_wander_even_if_it_races_the_command(app, shop, pins):
    pull = shop.open_pull(INSIDE, by="dev")
    app.settle()
    pins(pull)
    pull.force_push(INSIDE | OUTSIDE)
    run = app.check(pull)
    assert (len(codes(run)), WANDERS in run.summary, replies(pull)) == (1, True, [])


def test_a_command_that_is_read_after_the_next_push_pins_what_came_before(app, shop):
    pull = shop.open_pull(INSIDE)
    app.settle()
    with app.github.webhooks.held():
        pull.comment("/scopegate pin", by="lead")
        pull.push(OUTSIDE)
    assert WANDERS in app.check(pull).summary


def test_the_button_sets_a_persons_scope_and_a_new_pin_replaces_it(app, shop):
    shop.push({POLICY: "scope: {set_by: person}\n"})
    pull = shop.open_pull(INSIDE, by="dev")
    assert f"`/scopegate pin {pull.head}`" in app.check(pull).summary
    pull.comment("/scopegate pin", by="dev")
    assert (app.check(pull).conclusion, "author's own command" in replies(pull)[0]) == ("action_required", True)
    app.check(pull).click("pin", by="lead")
    assert (app.check(pull).conclusion, buttons(app.check(pull))) == ("success", [])
    pull.push(OUTSIDE)
    assert WANDERS in app.check(pull).summary
    app.check(pull).click("pin", by="lead")
    run = app.check(pull)
    assert (run.conclusion in PASSING, f"the 2 files of `{pull.head[:7]}`" in run.summary) == (True, True)


def test_a_click_that_a_push_has_overtaken_pins_nothing(app, shop):
    pull = shop.open_pull(INSIDE)
    run = app.check(pull)
    pull.push(OUTSIDE)
    run.click("pin", by="lead")
    assert ("pinned" in app.check(pull).summary, "out of date" in replies(pull)[0]) == (False, True)


def test_a_pin_admits_its_files_until_it_is_revoked(app, shop):
    pull = drifting(shop)
    app.check(pull).click("pin", by="lead")
    assert app.check(pull).conclusion in PASSING
    pull.comment("/scopegate revoke", by="dev")
    assert app.check(pull).conclusion == "action_required"


@pytest.mark.parametrize(
    ("text", "by", "reason"),
    [
        ("/scopegate pin", "guest", "needs write access"),
        ("/scopegate pin cart/**", "lead", "use `allow`"),
        ("/scopegate pin 1234567", "lead", "has never been the head"),
    ],
)
def test_a_pin_that_is_refused_changes_nothing(app, shop, text, by, reason):
    pull = shop.open_pull(INSIDE)
    pull.comment(text, by=by)
    pull.push(OUTSIDE)
    assert (app.check(pull).conclusion in PASSING, reason in replies(pull)[0]) == (True, True)


def test_a_check_never_has_more_buttons_than_github_takes(app, shop):
    pull = drifting(shop)
    app.check(pull).click("approve", by="lead")
    app.settle()
    pull.push(FORBIDDEN)
    assert buttons(app.check(pull)) == ["approve", "override", "revoke"]


def test_a_decision_stored_by_an_earlier_release_pins_nothing():
    assert read_decision({"at": "", "approvals": [], "allowances": []}).pin is None
