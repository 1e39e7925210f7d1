"""Decide what a restore writes, and what it has to leave alone."""

from collections.abc import Container, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.git import worktree
from scopegate.git.diff import changed_entries
from scopegate.git.repository import Repository
from scopegate.model.change import SUBMODULE_MODE, FileChange, Side
from scopegate.model.finding import Finding
from scopegate.model.paths import folders_above
from scopegate.model.verdict import Verdict
from scopegate.report.restoring import WEAKENED_TESTS, definitions_to_restore
from scopegate.run.restore.definitions import Rewrite, rewrites
from scopegate.run.restore.files import Item, Items, WorkTree, same
from scopegate.run.restore.point import RestorePoint
from scopegate.run.restore.targets import Target

_HAS_NEW_TESTS = "its new definitions would go too. Mend it by hand, or name the file to put all of it back"
_WAS_IGNORED = "git ignores it, or did. If it has been added, `git rm --cached` takes it out of the change"
_NOT_LISTED = "git does not know it by this path. Check its letter case, and that no link leads to it"


class Plan(NamedTuple):
    """What a restore will do.

    `files` are what changes, `folders` what must exist or may go for that, and `left` says why a path stays.
    """

    files: Items
    folders: Items
    left: Mapping[str, str]
    rewrites: Mapping[str, Rewrite] = {}  # the files in which only some definitions go back


def plan_findings(repository: Repository, verdict: Verdict, point: RestorePoint) -> Plan:
    """Plan to put back what has blocking findings: the definitions that they name, or else whole files."""
    findings = [finding for finding in verdict.blocking if finding.path and not lies_in_history(finding, verdict)]
    names = dict(zip(verdict.findings, definitions_to_restore(verdict), strict=True))
    blocked = {finding.path for finding in findings if not (names[finding] or _would_cost_tests(finding, verdict))}
    sides = [side for file in verdict.files for side in _to_put_back(file, blocked)]
    left = {each.path or "": _HAS_NEW_TESTS for each in findings if each.path not in blocked and not names[each]}
    targets = [Target(each.path or "", name) for each in findings if each.path not in blocked for name in names[each]]
    work = WorkTree(repository.path)
    for path, group in groupby(sorted(targets), key=lambda target: target.path):
        try:
            rewrites(list(group), verdict, point, work)
        except GateError as error:
            left[path] = str(error).rstrip(".")
    edited = rewrites([target for target in targets if target.path not in left], verdict, point, work)
    return _plan(repository, point, sides, set(), edited, left)


def plan_targets(repository: Repository, verdict: Verdict, point: RestorePoint, targets: Sequence[Target]) -> Plan:
    """Plan to put back some files, folders and definitions, whether they have findings or not."""
    change, work = verdict.facts.change, WorkTree(repository.path)
    whole = {target.path for target in targets if not target.name}

    def is_named(path: str) -> bool:
        return not whole.isdisjoint(("", path, *folders_above(path)))

    sides = [side for ends in changed_entries(repository, change.base, change.head) for side in ends if side]
    sides = [side for side in sides if is_named(side.path)]
    named = {side.path for side in sides}
    sides += [side for file in verdict.files for side in _to_put_back(file, named)]
    unseen = set(filter(is_named, point.unseen_by_git())) if whole else set()
    edited = rewrites([target for target in targets if target.name], verdict, point, work, named)
    # Never remove what git does not report. Where letter case is ignored, it may be a tracked file by another name.
    unlisted = [path for path in whole - point.entries.keys() - named if path and not work.is_folder(path)]
    left = {path: _NOT_LISTED for path in unlisted if work.look(path) or work.file_above(path)}
    return _plan(repository, point, sides, unseen, edited, left)


def _plan(
    repository: Repository,
    point: RestorePoint,
    sides: Sequence[Side],
    unseen: set[str],
    edited: Mapping[str, Rewrite],
    refused: Mapping[str, str],
) -> Plan:
    """Plan to put back whole files, which git reports as `sides` or leaves `unseen`, and to write the `edited` ones."""
    work, whole = WorkTree(repository.path), {side.path for side in sides} | unseen
    edited = {path: rewrite for path, rewrite in edited.items() if path not in whole}
    paths = whole | edited.keys() | refused.keys()
    left = {side.path: "it is a repository of its own" for side in sides if side.mode == SUBMODULE_MODE}
    left |= {path: f"it is inside the repository `{inner}`" for path in paths if (inner := work.repository_above(path))}
    present = [path for path in paths - left.keys() if work.look(path)]
    left = {**refused, **left}
    left |= dict.fromkeys(point.ignored(present), _WAS_IGNORED)
    left |= dict.fromkeys(worktree.ignored(repository, present), "git ignores it")
    files = {path: edited[path].item if path in edited else point.item(path) for path in paths - left.keys()}
    kept = {parent for path in point.entries for parent in folders_above(path)}
    folders = {parent: point.new_folder if parent in kept else None for path in files for parent in folders_above(path)}
    return _feasible(work, files, folders, left, point.new_folder)._replace(rewrites=edited)


def _would_cost_tests(finding: Finding, verdict: Verdict) -> bool:
    """Tell whether undoing a weakened test by way of its whole file would remove new tests."""
    if finding.rule not in WEAKENED_TESTS:
        return False
    code = verdict.facts.code
    changes = (each for file in verdict.files if file.path == finding.path for each in code.definitions_in(file))
    return any(each.change == "added" and each.file.old and each.definition.parent for each in changes)


def lies_in_history(finding: Finding, verdict: Verdict) -> bool:
    """Tell whether a finding is about an earlier commit of the branch, which no change to a file can mend."""
    change = verdict.facts.change
    earlier = {commit.id for commit in change.commits} - {change.head_commit}
    return finding.rule == "secret" and finding.evidence[0].commit in earlier


def _to_put_back(file: FileChange, blocked: Container[str | None]) -> list[Side]:
    """List the ends of a file's change that go back, as the branch has them. Both ends of a rename go together."""
    if not any(path in blocked for path in file.paths):
        return []
    own = file.as_written or file
    sides = [side for side in (own.old, own.new) if side]
    if own.old_path and not any(side.size for side in sides):  # git takes any two empty files for a rename
        return [side for side in sides if side.path in blocked]
    return sides


def plan_undo(work: WorkTree, saved: Items, files: list[str]) -> Plan:
    """Plan to bring back what a save holds."""
    folders = {path: item for path, item in saved.items() if path not in files or (item and item.is_folder)}
    wanted = {path: None if path in folders else saved[path] for path in files}
    plan = _feasible(work, wanted, folders, {}, Item(0o40755))
    # A folder comes back even if it was empty, unless something that stays is now in its place.
    free = {path: item for path, item in folders.items() if item and not _obstacle_above(work, f"{path}/.", plan.files)}
    return plan._replace(folders={**plan.folders, **free})


def _feasible(work: WorkTree, wanted: Items, folders: Items, left: Mapping[str, str], new_folder: Item) -> Plan:
    """Plan the wanted files that differ from the work tree and have nothing in their way, and their folders."""
    files = {path: item for path, item in wanted.items() if not _is_done(work.look(path), item)}
    obstacles = {path: obstacle for path in files if (obstacle := _obstacle(work, path, files))}
    files = {path: item for path, item in files.items() if path not in obstacles}
    needed = {parent for path, item in files.items() if item for parent in folders_above(path)}
    emptied = {parent for path in files for parent in folders_above(path) if not folders.get(parent)}
    emptied |= {inner for path in files if work.is_folder(path) for inner in work.below(path)}
    return Plan(
        files,
        {path: None for path in emptied if work.is_folder(path)}
        | {path: folders.get(path) or new_folder for path in needed},
        {**left, **{path: f"`{obstacle}` is in the way" for path, obstacle in obstacles.items()}},
    )


def _is_done(present: Item | None, wanted: Item | None) -> bool:
    return same(present, wanted) or bool(present and present.is_folder and not wanted)


def _obstacle(work: WorkTree, path: str, files: Items) -> str | None:
    """Find something that stays, and that would have to go for this file to be written."""
    present = work.look(path)
    if present and present.is_special:
        return path
    if present and present.is_folder:
        if inner := work.repository_above(f"{path}/."):
            return f"{inner}/.git"
        for inner in work.below(path):
            if inner.lower().endswith("/.git") or not (work.is_folder(inner) or inner in files):
                return inner
    return _obstacle_above(work, path, files) if files[path] else None


def _obstacle_above(work: WorkTree, path: str, files: Items) -> str | None:
    """Find a file or link that stays where a folder above the path would have to be."""
    above = work.file_above(path)
    present = work.look(above) if above else None
    return above if present and (above not in files or present.is_special) else None
