"""Events that the stand-in does not send."""

import pytest
from gidgethub.sansio import Event

from scopegate_app.events import jobs_for

BASE = {"installation": {"id": 1}, "repository": {"id": 2, "full_name": "acme/shop", "default_branch": "main"}}
COMMENT = {
    "id": 3,
    "node_id": "C",
    "body": "/scopegate revoke",
    "user": {"login": "lead", "type": "User"},
    "created_at": "2027-01-01T00:00:00Z",
    "html_url": "https://git.invalid/3",
}


async def jobs_of(event, payload):
    return await jobs_for(Event(payload, event=event, delivery_id="d"))


async def test_a_comment_on_a_line_can_hold_a_command_and_editing_its_prose_repeats_nothing():
    payload = BASE | {"action": "created", "pull_request": {"number": 4}, "comment": COMMENT}
    (job,) = await jobs_of("pull_request_review_comment", payload)
    assert (job.kind, job.number, job.message.key, job.message.text) == ("command", 4, "review-comment:3", "revoke")
    edit = {"action": "edited", "changes": {"body": {"from": "Typo\n/scopegate revoke"}}}
    assert await jobs_of("pull_request_review_comment", payload | edit) == []


async def test_what_cannot_change_a_verdict_is_dropped():
    push = {"created": False, "deleted": False, "forced": False}
    for event, fields in [
        ("check_run", {"action": "completed"}),
        ("check_suite", {"action": "requested"}),
        ("pull_request", {"action": "labeled"}),
        ("push", push | {"ref": "refs/tags/v1"}),
        ("push", push | {"ref": "refs/heads/gh-readonly-queue/main/pr-1-abc"}),
        ("star", {"action": "created"}),
    ]:
        assert await jobs_of(event, BASE | fields) == []


async def test_a_suite_that_is_run_again_in_a_merge_queue_names_its_branch():
    suite = {"head_sha": "abc", "head_branch": "gh-readonly-queue/release/1/pr-7-def"}
    (job,) = await jobs_of("check_suite", BASE | {"action": "rerequested", "check_suite": suite})
    assert (job.kind, job.head, job.branch) == ("group", "abc", "release/1")


OPENED = {"action": "opened", "pull_request": {"number": 4, "head": {"sha": "abc"}, "base": {"ref": "main"}}}


async def test_a_payload_needs_only_what_names_the_work():
    (job,) = await jobs_of("pull_request", BASE | OPENED | {"repository": {"id": 2, "full_name": "acme/shop"}})
    assert (job.kind, job.number, job.head, job.branch) == ("review", 4, "abc", "main")


@pytest.mark.parametrize("fields", [{"number": []}, {"number": 2**40}, {"head": {"sha": None}}, {"updated_at": 1}])
async def test_a_value_of_the_wrong_kind_never_reaches_the_queue(fields):
    with pytest.raises(ValueError, match=r"validation|range"):
        await jobs_of("pull_request", BASE | OPENED | {"pull_request": OPENED["pull_request"] | fields})


@pytest.mark.parametrize(
    ("action", "state", "body", "kinds"),
    [
        ("submitted", "changes_requested", None, {"review"}),
        ("submitted", "changes_requested", "/scopegate revoke", {"review", "command"}),
        ("dismissed", "dismissed", "/scopegate revoke", {"review"}),
        ("submitted", "approved", None, {"command"}),
        ("submitted", "commented", None, set()),
    ],
)
async def test_a_review_that_ends_approvals_has_the_pull_request_judged_again(action, state, body, kinds):
    payload = {"action": action, "pull_request": {"number": 4}, "review": COMMENT | {"state": state, "body": body}}
    assert {job.kind for job in await jobs_of("pull_request_review", BASE | payload)} == kinds
