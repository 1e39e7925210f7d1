"""The owner's floor, in the Action, whose own token reads no other private repository."""

from tests.app.running import INSIDE, OUTSIDE
from tests.repo import POLICY

FLOOR = {POLICY: "floor: {protected: ['search/**']}\n"}
REQUIRED = {"SCOPEGATE_REQUIRE_FLOOR": "true"}


def test_a_public_floor_is_read_with_the_workflow_s_token(action, github, shop):
    github.repository("acme/.github", FLOOR, private=False)
    shop.open_pull(INSIDE)
    assert [rule for rule, _ in action(shop, env=REQUIRED).blocking] == ["protected-path"]


def test_a_floor_that_is_out_of_sight_is_mentioned_or_if_required_fails_the_job(action, github, shop):
    github.repository("acme/.github", FLOOR, private=True)
    shop.push({POLICY: "mode: advise\n"})
    shop.open_pull(INSIDE)
    step = action(shop)
    assert (step.status, "No floor was applied" in step.summary) == (0, True)
    step = action(shop, env=REQUIRED)
    assert (step.status, "The floor in acme/.github is required" in step.errors) == (2, True)


def test_a_repository_cannot_name_its_own_way_through_the_floor(action, github, shop):
    floor = "floor: {forbidden: ['search/**']%s}\n"
    shared = github.repository("acme/.github", {POLICY: floor % ""}, private=False)
    shop.push({POLICY: "approvals: {author: always, override: ['@dev', '@lead']}\n"})
    pull = shop.open_pull(INSIDE, by="dev")
    command = f"/scopegate override {action(shop).codes} It is safe"
    pull.comment(command, by="lead")
    step = action(shop)
    assert (step.status, "Only a repository admin may override." in step.summary) == (1, True)
    shared.push({POLICY: floor % ", approvals: {override: ['@dev']}"})
    pull.comment(command, by="dev")
    step = action(shop)
    assert (step.status, "own command does not count" in step.summary) == (1, True)
    shared.push({POLICY: floor % ", approvals: {override: ['@dev'], author: always}"})
    assert action(shop).status == 0


def test_only_what_the_floor_holds_is_annotated_as_an_error(action, github, shop):
    github.repository("acme/.github", FLOOR, private=False)
    shop.push({POLICY: "mode: advise\nforbidden: [cart/]\n"})
    shop.open_pull(INSIDE | OUTSIDE)
    levels = [(command.name, command.properties["title"]) for command in action(shop).commands]
    assert levels == [("error", "scopegate: protected-path"), ("warning", "scopegate: forbidden-path")]


def test_the_floor_bars_the_requester_from_a_change_that_mends_the_policy(action, github, shop):
    github.repository("acme/.github", {POLICY: "floor: {approvals: {requester: never}}\n"}, private=False)
    shop.push({POLICY: "forbiden: [a]\n"})
    pull = shop.open_pull({POLICY: "forbidden: [a]\n"}, body="Requested by: @lead", by="jules[bot]")
    pull.comment(f"/scopegate approve {action(shop).codes}", by="lead")
    step = action(shop)
    assert (step.status, "`lead` asked for this change" in step.summary) == (1, True)
