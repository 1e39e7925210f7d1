"""Merge two commits in memory, and tell cheaply whether that could differ from applying one's changes to the other."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from scopegate.git import history
from scopegate.git.diff import blob_ids, changed_entries
from scopegate.git.objects import FOLDER_MODE, fetch_missing
from scopegate.git.process import GitError
from scopegate.git.repository import Repository

# Follow a moved folder, as a person's `git merge` proposes, and do not call that a conflict.
_SETTINGS = {"merge.directoryRenames": "true"}


class Merge(NamedTuple):
    """The merged tree. The files that `conflicts` names hold conflict markers, or one side's version."""

    tree: str
    conflicts: frozenset[str]


def merge(repository: Repository, ours: str, theirs: str) -> Merge:
    """Merge two commits into a throw-away tree."""
    repository.use_scratch()
    if repository.promisor:
        fetch_missing(repository, list(_blobs_to_merge(repository, ours, theirs)))
    arguments = ("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs)
    with repository.start_plumbing(*arguments, config=_SETTINGS) as process:
        output, complaint = process.communicate()
    if process.returncode not in (0, 1) or not output:
        raise GitError(arguments, process.returncode, complaint)
    tree, *conflicts = filter(None, os.fsdecode(output).split("\0"))
    return Merge(tree, frozenset(conflicts))


def touched_paths(repository: Repository, old: str, new: str) -> dict[str, bool]:
    """List the files and folders that differ, each with whether it is a folder afterwards. This reads no blob."""
    fields = os.fsdecode(repository.plumbing("diff-tree", "-r", "-t", "-z", "--raw", "--no-renames", old, new))
    records = fields.split("\0")
    touched: dict[str, bool] = {}
    for about, path in zip(records[::2], records[1::2], strict=False):
        is_folder = about.startswith(f"0{FOLDER_MODE}", len(":100644 "))
        touched[path] = is_folder and touched.get(path, True)  # a path that changes its type has two records
    return touched


def overlap(ours: Mapping[str, bool], theirs: Mapping[str, bool]) -> set[str]:
    """Find the paths that both sides touch, apart from folders that both keep. With none, a merge is a plain union."""
    return {path for path in ours.keys() & theirs.keys() if not (ours[path] and theirs[path])}


def _blobs_to_merge(repository: Repository, ours: str, theirs: str) -> Iterator[str]:
    """List the blobs that a merge may read, so that a partial clone can fetch them in one request.

    This also reads every tree that the merge will. `git merge-tree` takes a missing one to be empty, and says nothing.
    """
    bases = history.find_merge_bases(repository, ours, theirs)
    if len(bases) == 1:
        yield from _blobs_from(repository, bases[0], (ours, theirs))
        return
    for commit in {theirs, *_with_their_own_bases(repository, set(bases))}:
        yield from blob_ids(changed_entries(repository, ours, commit))


def _with_their_own_bases(repository: Repository, bases: set[str]) -> set[str]:
    """Git first merges several bases into one. That takes their own merge bases, and so on until one is left."""
    found = set(bases)
    while len(bases) > 1:
        bases = {base for pair in combinations(bases, 2) for base in history.find_merge_bases(repository, *pair)}
        found |= bases
    return found


def _blobs_from(repository: Repository, base: str, tips: Sequence[str]) -> Iterator[str]:
    """List the files that both sides change and, for a side that removed one of them, wherever it may have gone."""
    touched = [touched_paths(repository, base, tip) for tip in tips]
    shared = overlap(*touched)
    for tip, own in zip(tips, touched, strict=True):
        entries = changed_entries(repository, base, tip)
        files = {new.path for _, new in entries if new}
        may_have_moved = any(path not in files and not own[path] for path in shared)
        for old, new in entries:
            if old and new:
                is_needed = new.path in shared
            else:
                is_needed = may_have_moved or any(side.path in shared for side in (old, new) if side)
            if is_needed:
                yield from blob_ids([(old, new)])
