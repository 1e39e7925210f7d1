"""From a webhook's payload to the jobs that it calls for. Most events call for none."""

from collections.abc import Callable, Iterator

from pydantic import TypeAdapter

from scopegate.github.client import Json
from scopegate.github.commands import Order, command_lines, order_of
from scopegate.github.merge_queue import queue_branch

from .job import Job

_JOB = TypeAdapter(Job)
_PULL_ACTIONS = ("opened", "reopened", "synchronize", "edited", "ready_for_review", "stacked", "closed")


def may_matter(event: str, action: str | None) -> bool:
    """GitHub also reports the start and end of every check, which is most of what it sends."""
    return event in _HANDLERS and (not event.startswith("check_") or action in ("rerequested", "requested_action"))


def jobs_for(event: str, payload: Json, delivery: str) -> list[Job]:
    """Raises a built-in error for a payload that is not this event's. What is only a hint may be missing."""
    if not may_matter(event, payload.get("action")) or not payload.get("installation"):
        return []
    job = Job("", int(payload["installation"]["id"]), subject=delivery if event == "check_run" else "")
    if not event.startswith("installation"):
        home = payload["repository"]
        job = job._replace(repository=int(home["id"]), name=home["full_name"], default=home.get("default_branch", ""))
    return [_checked(job) for job in _HANDLERS[event](job, payload.get("action"), payload)]


def _checked(job: Job) -> Job:
    job = _JOB.validate_python(job)
    if not (0 < job.installation < 2**63 and 0 <= job.repository < 2**63 and 0 <= job.number < 2**31):
        raise ValueError("an id is out of range")
    return job


def _pull_request(job: Job, action: str, payload: Json) -> Iterator[Job]:
    if action in _PULL_ACTIONS:
        pull = payload["pull_request"]
        trunk = "" if pull.get("state") == "closed" else (pull.get("stack") or pull)["base"]["ref"]
        job = job._replace(kind="review", number=pull["number"], head=pull["head"]["sha"], branch=trunk)
        yield job._replace(updated_at=pull.get("updated_at", ""))


def _remark(kind: str, key: str) -> Callable[[Job, str, Json], Iterator[Job]]:
    def handle(job: Job, action: str, payload: Json) -> Iterator[Job]:
        pull, item = payload.get("pull_request") or payload["issue"], payload[key]
        if action not in ("created", "submitted", "edited") or ("issue" in payload and "pull_request" not in pull):
            return
        order = order_of(kind, item, edited=action == "edited")
        if order and action == "edited":
            before = payload.get("changes", {}).get("body", {"from": item["body"]})["from"]
            order = order if command_lines(before) != command_lines(item["body"]) else None
        if order:
            yield job._replace(kind="command", number=pull["number"], order=order)

    return handle


def _issues(job: Job, action: str, payload: Json) -> Iterator[Job]:
    if action in ("edited", "deleted", "transferred"):
        yield Job("issue", job.installation, subject=payload["issue"]["html_url"])


def _push(job: Job, _: str, payload: Json) -> Iterator[Job]:
    branch = payload["ref"].removeprefix("refs/heads/")
    if branch == payload["ref"] or payload.get("deleted") or payload.get("created") or queue_branch(branch):
        return
    yield job._replace(kind="push", branch=branch, force=payload.get("forced", False), background=True)
    if job.name.endswith("/.github") and branch == job.default:
        yield Job("installation", job.installation)


def _merge_group(job: Job, action: str, payload: Json) -> Iterator[Job]:
    if action == "checks_requested":
        group = payload["merge_group"]
        yield job._replace(kind="group", head=group["head_sha"], branch=group["base_ref"].removeprefix("refs/heads/"))


def _check_run(job: Job, action: str, payload: Json) -> Iterator[Job]:
    run, sender = payload["check_run"], payload["sender"]
    number = (run.get("external_id") or "").partition(":")[0]
    if action == "requested_action" and number.isdigit():
        unfit = "" if sender["type"] == "User" else "Only a person can press this button."
        verb = payload["requested_action"]["identifier"]
        order = Order("button", job.subject, sender["login"], verb, "", run["html_url"], unfit=unfit)
        yield job._replace(kind="command", number=int(number), order=order, subject=run["external_id"])
    elif action == "rerequested":
        yield _rerun(job._replace(subject=""), run["head_sha"], run["check_suite"].get("head_branch"))


def _check_suite(job: Job, action: str, payload: Json) -> Iterator[Job]:
    if action == "rerequested":
        yield _rerun(job, payload["check_suite"]["head_sha"], payload["check_suite"].get("head_branch"))


def _rerun(job: Job, head: str, branch: str | None) -> Job:
    """These events list no pull request from a fork, so the survey finds them by their head."""
    if queued_for := queue_branch(branch or ""):
        return job._replace(kind="group", head=head, branch=queued_for, force=True)
    return job._replace(kind="survey", subject=head)


def _installation(job: Job, action: str, _: Json) -> Iterator[Job]:
    yield Job("installation", job.installation, force=action in ("new_permissions_accepted", "unsuspend"))


_HANDLERS: dict[str, Callable[[Job, str, Json], Iterator[Job]]] = {
    "pull_request": _pull_request,
    "issue_comment": _remark("comment", "comment"),
    "pull_request_review": _remark("review", "review"),
    "pull_request_review_comment": _remark("review-comment", "comment"),
    "issues": _issues,
    "push": _push,
    "merge_group": _merge_group,
    "check_run": _check_run,
    "check_suite": _check_suite,
    "installation": _installation,
    "installation_repositories": _installation,
}
