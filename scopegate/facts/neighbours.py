"""Unchanged files that give a changed setting its meaning."""

from scopegate.git.diff import decode
from scopegate.git.objects import Objects
from scopegate.model.change import Change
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
