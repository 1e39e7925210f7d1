"""Unchanged files that give a changed setting its meaning."""

from collections.abc import Iterable

from scopegate.git.diff import decode
from scopegate.git.objects import Objects
from scopegate.model.change import Change
from scopegate.model.paths import ancestors, parent
from scopegate.model.policy import CODEOWNERS_PATHS

WORKFLOWS = ".github/workflows"


def other_workflows(objects: Objects, change: Change) -> dict[str, str]:
    changed = {path for file in change.files for path in file.paths if path.startswith(".github/")}
    paths = {f"{WORKFLOWS}/{name}" for name in objects.folder(change.head, WORKFLOWS)} - changed if changed else ()
    return {path: decode(objects.file(change.head, path) or b"") or "" for path in sorted(paths)}


def codeowners_in_force(objects: Objects, change: Change) -> str | None:
    if not any(file.path in CODEOWNERS_PATHS for file in change.files):
        return None
    return next((path for path in CODEOWNERS_PATHS if objects.entry(change.base, path)), None)


def added_folders(objects: Objects, change: Change) -> frozenset[str]:
    """Find the folders that the base does not have."""
    return _folders_absent_from(
        objects, change.base, (file.path for file in change.files if file.old_path or not file.old)
    )


def removed_folders(objects: Objects, change: Change) -> frozenset[str]:
    """Find the folders that the change leaves empty."""
    paths = (file.paths[-1] for file in change.files if file.old_path or not file.new)
    return _folders_absent_from(objects, change.head, paths)


def _folders_absent_from(objects: Objects, tree: str, paths: Iterable[str]) -> frozenset[str]:
    folders = {folder for start in set(map(parent, paths)) for folder in ancestors(start) if folder}
    # Parents sort first, so each look-up finds the folder above it already read.
    return frozenset(folder for folder in sorted(folders) if not objects.entry(tree, folder))
