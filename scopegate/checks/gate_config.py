"""gate-config: the policy, the gate's workflow or CODEOWNERS changes."""

import re
from collections.abc import Iterable, Iterator

from scopegate.model.change import LINK_MODE, SUBMODULE_MODE, FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.model.policy import CODEOWNERS_PATHS, Policy, is_policy_path

# A job that merely takes the check's name can stand in for the gate, so that counts too.
_RUNS_THE_GATE = r"(?im)^[^#\n]*\bscopegate\b"
_MOST_CODEOWNERS_BYTES = 3_000_000  # GitHub ignores a larger file


def check(facts: Facts) -> Iterator[Finding]:
    ends = ((file, path) for file in facts.change.files for path in file.paths)
    settings = [(file, path, what) for file, path in ends if (what := _setting_at(file, path, facts.policy))]
    adopting = _is_adoption(facts, [file for file, _, what in settings if what != "CODEOWNERS"])
    for file, path, what in settings:
        evidence = Evidence.first_change(facts.change, file, path)
        if what.endswith("policy") and facts.policy_problem:
            problem = " ".join(facts.policy_problem.split())
            message = f"Once this is merged, every pull request fails. {problem}"
            yield Finding.of("gate-config", path, message, evidence)._replace(remedy="Correct the policy.")
        elif adopting and (what != "CODEOWNERS" or _only_guards_the_gate(file, facts.codeowners)):
            finding = Finding.of("gate-config", path, f"This sets up {what}.", evidence, level=Level.NOTE)
            yield finding._replace(remedy="Nothing to do. It takes effect once it is merged.")
        elif what == "CODEOWNERS" and _keeps_every_owner(file, facts):
            message = "This changes CODEOWNERS, and every file that exists keeps its owners."
            finding = Finding.of("gate-config", path, message, evidence, level=Level.WARN)
            yield finding._replace(remedy="Check the owners of the new paths.", is_routine=True)
        else:
            yield Finding.of("gate-config", path, f"This changes {what}.", evidence)


def _setting_at(file: FileChange, path: str, policy: Policy) -> str | None:
    """Say which of the gate's settings this end of a file holds, in words."""
    if is_policy_path(path):
        return "the policy"
    if policy.is_set_by(path):
        return "an included policy"
    if path in CODEOWNERS_PATHS:
        return "CODEOWNERS"
    if path.lower().startswith(".github/workflows/") and any(
        _runs_the_gate(text) for text in (file.before, file.after)
    ):
        return "the gate's workflow"
    return None


def _runs_the_gate(workflow: str) -> bool:
    return "scopegate" in workflow.lower() and bool(re.search(_RUNS_THE_GATE, workflow))


def _is_adoption(facts: Facts, files: list[FileChange]) -> bool:
    """Tell whether the change brings the gate in: so only if no policy is in force and no workflow already runs it."""
    if not files or facts.policy.source.commit or facts.policy.source.content:
        return False
    if any(_runs_the_gate(text) for path, text in facts.unchanged_tooling.items() if path.startswith(".github/")):
        return False
    if sum(is_policy_path(file.path) for file in files) > 1:
        return False
    return all(map(_sets_up_the_gate, files))


def _sets_up_the_gate(file: FileChange) -> bool:
    """Tell whether a file is new and plain, or is a workflow that did not run the gate before."""
    if not file.new or file.new.mode in (LINK_MODE, SUBMODULE_MODE):
        return False
    if file.status == "added":
        return True
    return file.status == "modified" and not is_policy_path(file.path) and not _runs_the_gate(file.before)


def _only_guards_the_gate(codeowners: FileChange, in_force: str | None) -> bool:
    if codeowners.old_path or in_force not in (None, codeowners.path):  # a second such file can hide the first
        return False
    entries = _entries(codeowners.added_lines())
    return not codeowners.removed and all(
        len(entry) > 1 and entry[0].lstrip("/").startswith(".github/") for entry in entries
    )


def _keeps_every_owner(codeowners: FileChange, facts: Facts) -> bool:
    """Tell whether an edit only names owners for what the change adds, outside the folder of the gate's settings."""
    if codeowners.status != "modified" or not codeowners.hunks or _entries(codeowners.removed_lines()):
        return False
    if not codeowners.new or codeowners.new.mode == LINK_MODE or codeowners.new.size > _MOST_CODEOWNERS_BYTES:
        return False
    new = facts.added_folders | {file.path for file in facts.change.files if not file.old}
    moved = [file.path for file in facts.change.files if file.old_path]
    earlier = [pattern for pattern, *_ in _entries([(0, codeowners.before)])]
    for pattern, *owners in _entries(codeowners.added_lines()):
        path = pattern.removesuffix("/**").strip("/")
        is_anchored = "/" in pattern.rstrip("/")
        is_literal = set(path).isdisjoint("*?\\")
        is_owned = bool(owners) and all("@" in owner for owner in owners)
        if not (is_owned and is_anchored and is_literal and path in new) or path.startswith(".github"):
            return False
        if any(each.startswith(f"{path}/") for each in moved) or _has_own_owners(path, earlier):
            return False
    return True


def _has_own_owners(path: str, patterns: Iterable[str]) -> bool:
    """Tell whether a new path falls under one of these patterns. A pattern for everything does not count."""
    from fnmatch import fnmatchcase  # few changes edit CODEOWNERS

    globs = (pattern.replace("**/", "").strip("/") for pattern in patterns)
    return any(glob.strip("*") and fnmatchcase(f"/{path}/", f"*/{glob}/*") for glob in globs)


def _entries(lines: Iterable[tuple[int, str]]) -> list[list[str]]:
    """Split lines of CODEOWNERS into words, without comments. A line ends wherever it does for approvals."""
    entries = (re.split(r"(?:^|\s)#", line)[0].split() for _, text in lines for line in text.splitlines())
    return [entry for entry in entries if entry]
