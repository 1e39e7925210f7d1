"""Decide what a restore writes, and what it has to leave alone."""

import os
from collections.abc import Container, Mapping
from typing import NamedTuple

from scopegate.git import worktree
from scopegate.git.diff import changed_entries
from scopegate.git.repository import Repository
from scopegate.model.change import SUBMODULE_MODE, FileChange, Side
from scopegate.model.paths import folders_above
from scopegate.model.verdict import Verdict
from scopegate.run.restore.files import Item, Items, WorkTree, same
from scopegate.run.restore.point import RestorePoint

_WAS_IGNORED = "git ignores it, or did. If it has been added, `git rm --cached` takes it out of the change"


class Plan(NamedTuple):
    """`files` are what changes, `folders` what must exist or may go for that, and `left` says why a path stays."""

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
        blocked = {finding.path for finding in verdict.blocking}
        sides = [side for file in verdict.files for side in _to_put_back(file, blocked)]
        paths = {side.path for side in sides}
    left = {side.path: "it is a repository of its own" for side in sides if side.mode == SUBMODULE_MODE}
    left |= {
        path: f"it is inside the repository `{inner}`" for path in paths if (inner := _inner_repository(work, path))
    }
    present = [path for path in paths - left.keys() if work.look(path)]
    left |= dict.fromkeys(point.ignored(present), _WAS_IGNORED)
    left |= dict.fromkeys(worktree.ignored(repository, present), "git ignores it")
    files = {path: point.item(path) for path in paths - left.keys()}
    kept = {parent for path in point.entries for parent in folders_above(path)}
    folders = {parent: point.new_folder if parent in kept else None for path in files for parent in folders_above(path)}
    return _feasible(work, files, folders, left, point.new_folder)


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
    folders = {path: item for path, item in saved.items() if path not in files or (item and item.is_folder)}
    wanted = {path: None if path in folders else saved[path] for path in files}
    plan = _feasible(work, wanted, folders, {}, Item(0o40755))
    # A folder comes back even if it was empty, unless something that stays is now in its place.
    free = {path: item for path, item in folders.items() if item and not _above(work, f"{path}/.", plan.files)}
    return plan._replace(folders={**plan.folders, **free})


def _feasible(work: WorkTree, wanted: Items, folders: Items, left: Mapping[str, str], new_folder: Item) -> Plan:
    files = {path: item for path, item in wanted.items() if not _is_done(work.look(path), item)}
    obstacles = {path: obstacle for path in files if (obstacle := _obstacle(work, path, files))}
    files = {path: item for path, item in files.items() if path not in obstacles}
    needed = {parent for path, item in files.items() if item for parent in folders_above(path)}
    emptied = {parent for path in files for parent in folders_above(path) if not folders.get(parent)}
    emptied |= {inner for path in files if _is_folder(work, path) for inner in work.below(path)}
    return Plan(
        files,
        {path: None for path in emptied if _is_folder(work, path)}
        | {path: folders.get(path) or new_folder for path in needed},
        {**left, **{path: f"`{obstacle}` is in the way" for path, obstacle in obstacles.items()}},
    )


def _is_done(present: Item | None, wanted: Item | None) -> bool:
    return same(present, wanted) or bool(present and present.is_folder and not wanted)


def _obstacle(work: WorkTree, path: str, files: Items) -> str | None:
    """Something that stays, and that would have to go for this file to be written."""
    present = work.look(path)
    if present and present.is_special:
        return path
    if present and present.is_folder:
        if inner := _inner_repository(work, f"{path}/."):
            return f"{inner}/.git"
        for inner in work.below(path):
            if inner.lower().endswith("/.git") or not (_is_folder(work, inner) or inner in files):
                return inner
    return _above(work, path, files) if files[path] else None


def _above(work: WorkTree, path: str, files: Items) -> str | None:
    """A file or link that stays where a folder above the path would have to be."""
    for parent in folders_above(path):
        present = work.look(parent)
        if present and not present.is_folder and (parent not in files or present.is_special):
            return parent
    return None


def _is_folder(work: WorkTree, path: str) -> bool:
    present = work.look(path)
    return bool(present and present.is_folder)


def _inner_repository(work: WorkTree, path: str) -> str | None:
    folders = (parent for parent in folders_above(path) if _is_folder(work, parent))
    return next((folder for folder in folders if os.path.lexists(os.path.join(work.place(folder), ".git"))), None)
