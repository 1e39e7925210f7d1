"""The owner's floor, in the Action, whose own token reads no other private repository."""

from tests.app.running import INSIDE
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
