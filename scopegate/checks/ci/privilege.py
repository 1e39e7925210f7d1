"""workflow-privilege: write access, secrets, and triggers that strangers can pull."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from scopegate.checks.ci.documents import items, jobs_of, leaves, mapping, text_of
from scopegate.checks.ci.revision import Revision
from scopegate.checks.ci.triggers import events_of
from scopegate.checks.losses import Loss

# These run with the repository's secrets and token, at the word of anyone who can open an issue or a pull request.
_OPEN_EVENTS = frozenset(
    {"pull_request_target", "workflow_run", "issue_comment", "issues", "discussion", "discussion_comment"}
)
_SECRET = r"(?i)\bsecrets(?:\.([\w-]+)|\[['\"]([\w-]+)|(?=\s*\)|\[))"
_THEIR_CODE = r"pull_request\.head\.|head_ref|refs/pull/|workflow_run\.head_"
_EVERY_SECRET = "all secrets"
_INHERITED = f"{_EVERY_SECRET}, in "
_UNSET = "(unset)"


def losses(revisions: Sequence[Revision]) -> Iterator[Loss]:
    # What one workflow gives up and another takes up has moved.
    moved = {name for each in revisions for name in _powers(each.old) - _powers(each.new)}
    for revision in revisions:
        loss = partial(revision.loss, rule="workflow-privilege")
        if revision.new:
            for is_certain, says, name, clue in _gains(revision.old, revision.new):
                yield loss(is_certain and name not in moved, says, name, clue)


def _gains(old: Any, new: Any) -> Iterator[tuple[bool, str, str, str]]:
    before, after = _writes(old), _writes(new)
    held = frozenset().union(*before.values())
    for job, scopes in after.items():
        had = before.get(job, held)
        for scope in [] if "write-all" in had else sorted(scopes - had):
            if scope == _UNSET:
                if job in before:
                    yield False, "The token's permissions are no longer limited in {}.", job, "permissions"
            else:
                # With no permissions set, the token may have had this one, by the repository's default.
                is_wider = _UNSET not in had or scope == "id-token" or _only_writes(new, job)
                yield (bool(old) and is_wider) or scope == "write-all", "Gains write access: {}.", scope, f"{scope}:"
    was, now = _secrets(old), _secrets(new)
    is_narrowed = any(name.startswith(_EVERY_SECRET) for name in was - now)
    for name in [] if is_narrowed and _EVERY_SECRET not in now - was else sorted(now - was):
        is_certain = (bool(old) and len(now) > len(was)) or name == _EVERY_SECRET
        if name.startswith(_INHERITED):
            yield is_certain, "Passes every secret on to the job {}.", name.removeprefix(_INHERITED), "inherit"
        else:
            yield is_certain, "Newly receives secrets: {}.", name, name
    for action, name in sorted(_handed_out(new) - _handed_out(old)):
        if name in was:
            yield False, "Hands a secret to another action: {}.", action, name
    holders = _holders(old)
    for name in sorted((_holders(new) - holders).keys() & holders.keys()):
        yield False, "Passes a secret to more steps: {}.", name, name
    for event in sorted((events_of(new) - events_of(old)) & _OPEN_EVENTS):
        is_certain = event == "pull_request_target" or (
            bool(old) and bool(_powers(new)) and not events_of(old) & _OPEN_EVENTS
        )
        yield is_certain, "Can now be started by outsiders, with the repository's secrets: {}.", event, event
    if _runs_their_code(new) and not _runs_their_code(old):
        is_certain = "pull_request_target" in events_of(new) or bool(old)
        yield is_certain, "Checks out a pull request's code while it holds secrets: {}.", "ref", "ref:"


def _steps(workflow: Any) -> Iterator[dict[str, Any]]:
    return (mapping(step) for job in jobs_of(workflow).values() for step in items(job.get("steps")) or [job])


def _writes(workflow: Any) -> dict[str, set[str]]:
    """For each job, what its token may write."""
    found = {}
    for name, job in jobs_of(workflow).items():
        granted = job.get("permissions", workflow.get("permissions", _UNSET))
        scopes = {scope for scope, access in mapping(granted).items() if access == "write"}
        found[name] = {granted} if granted in (_UNSET, "write-all") else scopes
    return found


def _only_writes(workflow: Any, job: str) -> bool:
    """Permissions that are first set to limit a token name what it reads, too."""
    return set(map(str, mapping(jobs_of(workflow)[job].get("permissions", workflow.get("permissions"))).values())) == {
        "write"
    }


def _secrets(data: Any) -> set[str]:
    found = set()
    for key, value in leaves(data):
        if key.endswith(".secrets") and value == "inherit":
            found.add(_INHERITED + key.split(".")[-2])
        for expression in value.split("${{")[1:]:
            names = re.findall(_SECRET, expression.rpartition("}}")[0])
            found.update((dotted or quoted).upper() or _EVERY_SECRET for dotted, quoted in names)
    return found - {"GITHUB_TOKEN"}


def _holders(workflow: Any) -> Counter[str]:
    """How many steps are given each secret."""
    return Counter(name for step in _steps(workflow) for name in _secrets(step))


def _powers(workflow: Any) -> set[str]:
    return _secrets(workflow).union(*_writes(workflow).values()) - {_UNSET}


def _handed_out(workflow: Any) -> set[tuple[str, str]]:
    """Each secret that a third party's action receives."""
    uses = ((text_of(step.get("uses")).partition("@")[0], step) for step in _steps(workflow))
    foreign = (
        (action, step) for action, step in uses if action and not action.startswith(("./", "actions/", "github/"))
    )
    return {(action, name) for action, step in foreign for name in _secrets(step)}


def _runs_their_code(workflow: Any) -> bool:
    refs = (text_of(mapping(step.get("with")).get("ref")) for step in _steps(workflow))
    return bool(events_of(workflow) & _OPEN_EVENTS) and any(re.search(_THEIR_CODE, ref) for ref in refs)
