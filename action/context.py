"""What a step works with: the event and the inputs that the runner gives it, GitHub, and a copy of the repository."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.github.assessment import CHECK_NAME
from scopegate.github.client import ADDRESS, Client, Hosts, Json

_PULL = ("pull_request.number", "pull_request.head.sha")
_FIELDS = {
    "pull_request": _PULL,
    "pull_request_target": _PULL,
    "merge_group": ("merge_group.head_sha", "merge_group.base_ref"),
    "issue_comment": ("comment.id", "comment.body", "issue.number"),
    "pull_request_review": ("review.id", "review.state", "review.user.login", *_PULL),
    "pull_request_review_comment": ("comment.id", "comment.body", *_PULL),
}
_FORMS = {
    "GITHUB_REPOSITORY": (r"[\w.-]+/[\w.-]+", "OWNER/NAME"),
    "GITHUB_TOKEN": (r"\s*[!-~]+\s*", "a token"),
    **{f"GITHUB_{name}_URL": (ADDRESS, "an http or https address") for name in ("SERVER", "API", "GRAPHQL")},
}
_NEEDED = ("GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY", "GITHUB_TOKEN")


class StepInputs(NamedTuple):
    """The runner's variables, checked. `gate_workflow` and `own_workflow` are file names."""

    event: str
    payload: Json
    repository: str
    hosts: Hosts
    token: str
    sarif: bool
    check_run: bool
    gate_workflow: str
    own_workflow: str
    job: str
    require_floor: bool

    @property
    def is_for_commands(self) -> bool:
        """Whether the job answers a comment or a review. The gate's own job must give a verdict instead."""
        if self.event.startswith("pull_request_review"):
            return self.own_workflow != self.gate_workflow and self.job != CHECK_NAME
        return self.event == "issue_comment"


class StepContext(NamedTuple):
    """What a step works with. `mirror` is a bare copy of its own: the workspace is never read."""

    inputs: StepInputs
    github: Client
    mirror: Repository


def read_inputs(env: Mapping[str, str]) -> StepInputs:
    if missing := [name for name in _NEEDED if not env.get(name, "").strip()]:
        if missing == ["GITHUB_TOKEN"]:
            raise GateError("GITHUB_TOKEN, the input `token`, is empty. Runs for forks and Dependabot get no secrets.")
        raise GateError(
            f"This runs as a step of a GitHub workflow, and lacks {', '.join(missing)}. "
            "To judge a change on this machine, run `scopegate check`."
        )
    if (event := env["GITHUB_EVENT_NAME"]) not in _FIELDS:
        raise GateError(f"There is nothing to judge on the event `{event}`. Use {', '.join(_FIELDS)}.")
    for name, (form, wanted) in _FORMS.items():
        if not re.fullmatch(form, env.get(name, ""), re.ASCII):
            raise GateError(f"{name} is not {wanted}.")
    return StepInputs(
        event,
        _payload(env["GITHUB_EVENT_PATH"], event),
        env["GITHUB_REPOSITORY"],
        Hosts.of(*(env.get(f"GITHUB_{name}_URL", "") for name in ("SERVER", "API", "GRAPHQL"))),
        env["GITHUB_TOKEN"].strip(),
        _switch(env, "sarif"),
        _switch(env, "check-run"),
        workflow_name(env.get("SCOPEGATE_WORKFLOW") or "scopegate.yml"),
        workflow_name(env.get("GITHUB_WORKFLOW_REF", "")),
        env.get("GITHUB_JOB", ""),
        _switch(env, "require-floor"),
    )


def workflow_name(path: str) -> str:
    """The file name in a workflow's path, which may end in `@REF`."""
    return path.strip().partition("@")[0].rpartition("/")[2]


def _payload(path: str, event: str) -> Json:
    try:
        with open(path, "rb") as file:
            payload = json.load(file)
    except (OSError, ValueError) as error:
        raise GateError(f"Cannot read the event in GITHUB_EVENT_PATH: {error}.") from None
    for field in _FIELDS[event]:
        value = payload
        for key in field.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is None:
            raise GateError(f"The event in GITHUB_EVENT_PATH lacks `{field}`.")
    return payload


def _switch(env: Mapping[str, str], name: str) -> bool:
    value = env.get(f"SCOPEGATE_{name.upper().replace('-', '_')}", "").strip().lower()
    if value not in ("", "true", "false"):
        raise GateError(f"The input `{name}` must be true or false, not `{value}`.")
    return value == "true"
