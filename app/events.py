"""From a webhook's event to the jobs that it calls for. Most events call for none.

The router keeps its handlers in no order, so each one stands alone.
"""

from collections.abc import Callable
from typing import Any

from gidgethub.routing import Router
from gidgethub.sansio import Event

from scopegate.github.client import Json
from scopegate.github.commands import CommandMessage, command_lines, message_of
from scopegate.github.merge_queue import queue_branch

from .job import CommandJob, GroupJob, IssueJob, Job, PushJob, ReconcileJob, ReviewJob, SurveyJob

_router = Router()
_COMMAND_KINDS = {
    "issue_comment": "comment",
    "pull_request_review": "review",
    "pull_request_review_comment": "review-comment",
}
COMMAND_EVENTS = (*_COMMAND_KINDS, "check_run")


def may_matter(event: str, action: str | None) -> bool:
    """Whether any handler takes such an event. Most of what GitHub sends is the start and the end of checks."""
    return bool(_router.fetch(Event({"action": action}, event=event, delivery_id="")))


async def jobs_for(event: Event) -> list[Job]:
    """The jobs for an event. Raises a built-in error for a payload that is not this event's."""
    jobs: list[Job] = []
    if event.data.get("installation"):
        await _router.dispatch(event, jobs)
    return jobs


def _on(event: str, *actions: str) -> Callable[[Any], Any]:
    """Register a handler for these actions of an event, or for all if none is named."""

    def register(handler: Any) -> Any:
        for action in actions:
            _router.add(handler, event, action=action)
        if not actions:
            _router.add(handler, event)
        return handler

    return register


def _place(event: Event) -> dict[str, Any]:
    """The fields that say in which repository a job works."""
    home = event.data["repository"]
    return {"installation": event.data["installation"]["id"], "repository": home["id"], "name": home["full_name"]}


def _default_branch(event: Event) -> str:
    name: str = event.data["repository"].get("default_branch", "")
    return name


@_on("pull_request", "opened", "reopened", "synchronize", "edited", "ready_for_review", "stacked", "closed")
async def _pull_request(event: Event, jobs: list[Job]) -> None:
    pull = event.data["pull_request"]
    trunk = "" if pull.get("state") == "closed" else (pull.get("stack") or pull)["base"]["ref"]
    jobs.append(
        ReviewJob(
            **_place(event),
            number=pull["number"],
            head=pull["head"]["sha"],
            branch=trunk,
            default=_default_branch(event),
            updated_at=pull.get("updated_at", ""),
        )
    )


@_on("issue_comment", "created", "edited")
@_on("pull_request_review", "submitted", "edited")
@_on("pull_request_review_comment", "created", "edited")
async def _comment_or_review(event: Event, jobs: list[Job]) -> None:
    payload = event.data
    if event.event == "issue_comment" and "pull_request" not in payload["issue"]:
        return
    pull = payload.get("pull_request") or payload["issue"]
    item = payload["review" if event.event == "pull_request_review" else "comment"]
    is_edit = payload["action"] == "edited"
    message = message_of(_COMMAND_KINDS[event.event], item, edited=is_edit)
    if message and (not is_edit or _edit_changed_commands(payload, item)):
        jobs.append(CommandJob(**_place(event), number=pull["number"], message=message))


@_on("pull_request_review", "submitted", "dismissed")
async def _objection(event: Event, jobs: list[Job]) -> None:
    """Judge again after a request for changes or a dismissal, which ends the reviewer's earlier approvals."""
    if event.data["action"] == "dismissed" or event.data["review"].get("state", "").lower() == "changes_requested":
        jobs.append(ReviewJob(**_place(event), number=event.data["pull_request"]["number"]))


def _edit_changed_commands(payload: Json, item: Json) -> bool:
    change = payload.get("changes", {}).get("body")
    return bool(change) and command_lines(change["from"]) != command_lines(item["body"])


@_on("issues", "edited", "deleted", "transferred")
async def _issue(event: Event, jobs: list[Job]) -> None:
    jobs.append(IssueJob(installation=event.data["installation"]["id"], issue_url=event.data["issue"]["html_url"]))


@_on("push")
async def _push(event: Event, jobs: list[Job]) -> None:
    payload, place, default = event.data, _place(event), _default_branch(event)
    if not payload["ref"].startswith("refs/heads/") or payload.get("deleted") or payload.get("created"):
        return
    branch = payload["ref"].removeprefix("refs/heads/")
    if queue_branch(branch):
        return
    jobs.append(PushJob(**place, branch=branch, default=default, force=payload.get("forced", False), background=True))
    if place["name"].endswith("/.github") and branch == default:  # it may hold the owner's policy
        jobs.append(ReconcileJob(installation=place["installation"]))


@_on("merge_group", "checks_requested")
async def _merge_group(event: Event, jobs: list[Job]) -> None:
    group = event.data["merge_group"]
    branch = group["base_ref"].removeprefix("refs/heads/")
    jobs.append(GroupJob(**_place(event), head=group["head_sha"], branch=branch, default=_default_branch(event)))


@_on("check_run", "requested_action")
async def _button(event: Event, jobs: list[Job]) -> None:
    run, sender = event.data["check_run"], event.data["sender"]
    number = (run.get("external_id") or "").partition(":")[0]
    if not number.isdigit():
        return
    unfit = "" if sender["type"] == "User" else "Only a person can press this button."
    verb = event.data["requested_action"]["identifier"]
    message = CommandMessage("button", event.delivery_id, sender["login"], verb, "", run["html_url"], unfit=unfit)
    jobs.append(CommandJob(**_place(event), number=int(number), message=message, pressed_run=run["external_id"]))


@_on("check_run", "rerequested")
@_on("check_suite", "rerequested")
async def _rerun(event: Event, jobs: list[Job]) -> None:
    subject = event.data[event.event]
    head, suite = subject["head_sha"], subject.get("check_suite", subject)
    if branch := queue_branch(suite.get("head_branch") or ""):
        jobs.append(GroupJob(**_place(event), head=head, branch=branch, default=_default_branch(event), force=True))
    else:  # these events list no pull request from a fork, so the survey finds them by their head
        jobs.append(SurveyJob(**_place(event), rerun_head=head))


@_on("installation")
@_on("installation_repositories")
async def _installation(event: Event, jobs: list[Job]) -> None:
    may_read_more = event.data.get("action") in ("new_permissions_accepted", "unsuspend")
    jobs.append(ReconcileJob(installation=event.data["installation"]["id"], force=may_read_more))
