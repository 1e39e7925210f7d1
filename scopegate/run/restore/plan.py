"""Decide what a restore writes, and what it has to leave alone."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from scopegate.git import worktree
from scopegate.git.diff import changed_entries
from scopegate.git.repository import Repository
from scopegate.model.change import SUBMODULE_MODE, FileChange, Side
from scopegate.model.finding import Finding
from scopegate.model.paths import folders_above
from scopegate.model.verdict import Verdict
from scopegate.run.restore.files import Item, Items, WorkTree, same
from scopegate.run.restore.point import RestorePoint

_WAS_IGNORED = "git ignores it, or did. If it has been added, `git rm --cached` takes it out of the change"


class Plan(NamedTuple):
    """What a restore will do.

    `files` are what changes, `folders` what must exist or may go for that, and `left` says why a path stays.
    """

    files: Items
    folders: Items
    left: Mapping[str, str]


def plan_restore(repository: Repository, verdict: Verdict, point: RestorePoint, everything: bool) -> Plan:
    """Plan to put back the files that have blocking findings or, with `everything`, all that changed."""
    work = WorkTree(repository.path)
    if everything:
        change = verdict.facts.change
        sides = [side for ends in changed_entries(repository, change.base, change.head) for side in ends if side]
        paths = {side.path for side in sides} | point.unseen_by_git()
    else:
        blocked = {finding.path for finding in verdict.blocking if not lies_in_history(finding, verdict)}
        sides = [side for file in verdict.files for side in _to_put_back(file, blocked)]
        paths = {side.path for side in sides}
    left = {side.path: "it is a repository of its own" for side in sides if side.mode == SUBMODULE_MODE}
    left |= {path: f"it is inside the repository `{inner}`" for path in paths if (inner := work.repository_above(path))}
    present = [path for path in paths - left.keys() if work.look(path)]
    left |= dict.fromkeys(point.ignored(present), _WAS_IGNORED)
    left |= dict.fromkeys(worktree.ignored(repository, present), "git ignores it")
    files = {path: point.item(path) for path in paths - left.keys()}
    kept = {parent for path in point.entries for parent in folders_above(path)}
    folders = {parent: point.new_folder if parent in kept else None for path in files for parent in folders_above(path)}
    return _feasible(work, files, folders, left, point.new_folder)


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
