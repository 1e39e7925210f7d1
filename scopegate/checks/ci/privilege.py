"""workflow-privilege: write access, secrets, and triggers that strangers can pull."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from scopegate.checks.ci.documents import leaves, mapping, text_of
from scopegate.checks.ci.files import ToolingFile
from scopegate.checks.ci.pipelines import GITHUB, jobs_of, steps_of, triggers_of
from scopegate.checks.losses import Loss
from scopegate.model.change import FileChange
from scopegate.model.finding import Confidence

RULE = "workflow-privilege"

# These run with the repository's secrets and token, at the word of anyone who can open an issue or a pull request.
_OPEN_EVENTS = frozenset(
    {"pull_request_target", "workflow_run", "issue_comment", "issues", "discussion", "discussion_comment"}
)
_SECRET = r"(?i)\bsecrets(?:\.([\w-]+)|\[\s*['\"]([\w-]+)|(?=\s*\)|\[|\.\*))"
_THEIR_CODE = r"pull_request\.(?:head\.|merge_commit_sha)|head_ref|refs/pull/|workflow_run\.head_"
_AGENTS_OWN = r"(?i)copilot|claude|codex|hooks|mcp|firewall|secrets|token"
_GRANT_NOTHING = ("name", "on", "jobs", "steps", "timeout-minutes")
_INSTALLS = (
    r"(?:sudo )?(?:apt|apt-get|bun|bundle|cargo|composer|dotnet|gem|go|npm|pip3?|pipx|pnpm|poetry|uv|uv tool|yarn)"
    r" (?:ci|install|restore|sync|update)(?: [\w@=./,-]+)*"
)
_VERSION = r"(?<![\d.])\d+\.\d+(?:\.\d+)?(?!\.?\d)"  # four numbers are an address
_EVERY_SECRET = "all secrets"
_INHERITED = f"{_EVERY_SECRET}, in "
_UNSET = "(unset)"


class Grants:
    """What one side of a workflow may do. It is false where there is no such side."""

    def __init__(self, data: Any) -> None:
        self._data = mapping(data)
        self.steps = [step for job in jobs_of(data).values() for step in steps_of(job)]
        self.secrets = _secrets_in(data)
        self.writes = {job: self._writes(job) for job in jobs_of(data)}
        self.powers = self.secrets.union(*self.writes.values()) - {_UNSET}
        self.open_events = _OPEN_EVENTS.intersection(triggers_of(GITHUB, data))

    def __bool__(self) -> bool:
        return bool(self._data)

    def permissions(self, job: str) -> Any:
        return mapping(self._data["jobs"][job]).get("permissions", self._data.get("permissions", _UNSET))

    def work(self) -> set[str]:
        """Name what its steps do, other than GitHub's own setting up."""
        found = {_action_of(step) or text_of(step.get("run")) for step in self.steps}
        return {work for work in found if work and not re.match(r"actions/(?:checkout|setup|cache)", work)}

    def holders(self) -> Counter[str]:
        """Count the steps that are given each secret."""
        return Counter(name for step in self.steps for name in _secrets_in(step))

    def handed_out(self) -> set[tuple[str, str]]:
        """Pair each third party's action with the secrets that it receives."""
        return {
            (action, name)
            for step in self.steps
            if (action := _action_of(step)) and not action.startswith(("./", "actions/", "github/"))
            for name in _secrets_in(step)
        }

    def runs_their_code(self) -> bool:
        return bool(self.open_events) and any(map(_checks_out_their_code, self.steps))

    def _writes(self, job: str) -> set[str]:
        granted = self.permissions(job)
        if granted in (_UNSET, "write-all"):
            return {granted}
        return {scope for scope, access in mapping(granted).items() if access == "write"}


def losses(files: Sequence[ToolingFile]) -> Iterator[Loss]:
    sides = {
        file: (Grants(file.old.data if file.old.is_workflow else None), Grants(file.new.data))
        for file in files
        if file.new.is_workflow or file.old.is_workflow
    }
    # A power has moved if it left one workflow with some work that another takes up.
    released: dict[str, set[str]] = {}
    for old, new in sides.values():
        for work in old.work() - new.work():
            released.setdefault(work, set()).update(old.powers - new.powers)
    for file, (old, new) in sides.items():
        moved = {power for work in new.work() - old.work() for power in released.get(work, ())}
        if file.new.is_workflow:
            for loss in (*_write_access(file, old, new), *_secrets(file, old, new), *_outsiders(file, old, new)):
                yield loss._replace(confidence=Confidence.LIKELY) if loss.name in moved else loss


def only_installs_tools(change: FileChange) -> bool:
    """Tell whether an edit to the workflow that sets up an agent grants it nothing.

    It may change what package managers install, and the versions of tools. Any other step can undo an agent's limits.
    """
    file = ToolingFile(change)
    if change.status != "modified" or not (file.old.data and file.new.data):
        return False
    lines = "\n".join(line for hunk in change.hunks for line in (*hunk.removed, *hunk.added))
    return _grants(file.old.data) == _grants(file.new.data) and not re.search(_AGENTS_OWN, lines)


def _grants(data: Any) -> list[dict[str, Any]]:
    """Reduce a workflow to the settings and steps that can grant something."""
    jobs = jobs_of(data).values()
    steps = [_without_versions(step) for job in jobs for step in steps_of(job) if not _installs(step)]
    tables = [mapping(data), *jobs, *steps]
    return [{key: value for key, value in table.items() if key not in _GRANT_NOTHING} for table in tables]


def _without_versions(step: dict[str, Any]) -> dict[str, Any]:
    return {**step, "uses": _action_of(step), "run": re.sub(_VERSION, "0.0", text_of(step.get("run")))}


def _installs(step: dict[str, Any]) -> bool:
    """Tell whether a step is one of GitHub's own that set up a language, or only calls package managers."""
    if step.keys() <= {"name", "uses", "with"}:
        return _action_of(step).startswith("actions/setup-")
    commands = (command.strip() for command in re.split(r"\n|&&", text_of(step.get("run"))))
    is_plain = step.keys() <= {"name", "run", "working-directory"}
    return is_plain and all(re.fullmatch(_INSTALLS, command) for command in commands if command)


def _write_access(file: ToolingFile, old: Grants, new: Grants) -> Iterator[Loss]:
    held = set().union(*old.writes.values())
    for job, scopes in new.writes.items():
        had = old.writes.get(job, held)
        if "write-all" in had:
            continue
        if _UNSET in scopes - had and job in old.writes:
            says = "The token's permissions are no longer limited in {}."
            yield file.loss(Confidence.LIKELY, says, job, "permissions", rule=RULE)
        # A token with no permissions set may have had any of them by the repository's default, except `id-token`.
        # Permissions that are first set in order to limit it name what it reads, too.
        only_writes = all(access == "write" for access in mapping(new.permissions(job)).values())
        for scope in sorted(scopes - had - {_UNSET}):
            is_wider = _UNSET not in had or scope == "id-token" or only_writes
            confidence = Confidence.certain_if(scope == "write-all" or (bool(old) and is_wider))
            yield file.loss(confidence, "Gains write access: {}.", scope, f"{scope}:", rule=RULE)


def _secrets(file: ToolingFile, old: Grants, new: Grants) -> Iterator[Loss]:
    gained = new.secrets - old.secrets
    if any(name.startswith(_EVERY_SECRET) for name in old.secrets - new.secrets):
        gained &= {_EVERY_SECRET}  # it now names some of those that it had
    for name in sorted(gained):
        confidence = Confidence.certain_if(name == _EVERY_SECRET or (bool(old) and len(new.secrets) > len(old.secrets)))
        if name.startswith(_INHERITED):
            says = "Passes every secret on to the job {}."
            yield file.loss(confidence, says, name.removeprefix(_INHERITED), "inherit", rule=RULE)
        else:
            yield file.loss(confidence, "Newly receives secrets: {}.", name, rule=RULE)
    for action, name in sorted(new.handed_out() - old.handed_out()):
        if name in old.secrets:
            yield file.loss(Confidence.LIKELY, "Hands a secret to another action: {}.", action, name, rule=RULE)
    holders = old.holders()
    for name in sorted((new.holders() - holders).keys() & holders.keys()):
        yield file.loss(Confidence.LIKELY, "Passes a secret to more steps: {}.", name, rule=RULE)


def _outsiders(file: ToolingFile, old: Grants, new: Grants) -> Iterator[Loss]:
    is_first_opening = bool(old) and not old.open_events and bool(new.powers)
    for event in sorted(new.open_events - old.open_events):
        says = "Can now be started by outsiders, with the repository's secrets: {}."
        yield file.loss(
            Confidence.certain_if(event == "pull_request_target" or is_first_opening), says, event, rule=RULE
        )
    if new.runs_their_code() and not old.runs_their_code():
        says = "Checks out a pull request's code while it holds secrets: {}."
        confidence = Confidence.certain_if("pull_request_target" in new.open_events or bool(old))
        yield file.loss(confidence, says, "ref", "ref:", "pr checkout", rule=RULE)


def _secrets_in(data: Any) -> set[str]:
    found = set()
    for key, value in leaves(data):
        if key.endswith(".secrets") and value == "inherit":
            found.add(_INHERITED + key.split(".")[-2])
        for expression in value.split("${{")[1:]:
            names = re.findall(_SECRET, expression.rpartition("}}")[0])
            found.update((dotted or quoted).upper() or _EVERY_SECRET for dotted, quoted in names)
    return found - {"GITHUB_TOKEN"}


def _action_of(step: dict[str, Any]) -> str:
    return text_of(step.get("uses")).partition("@")[0]


def _checks_out_their_code(step: dict[str, Any]) -> bool:
    ref = text_of(mapping(step.get("with")).get("ref"))
    return bool(re.search(_THEIR_CODE, ref) or re.search(r"(?m)^[ \t]*gh pr checkout\b", text_of(step.get("run"))))
