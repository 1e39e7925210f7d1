"""What lies around the changed files, and gives a changed setting its meaning."""

from collections.abc import Iterable, Iterator

from scopegate.checks.ci import may_be_tooling
from scopegate.git.diff import decode
from scopegate.git.objects import Objects, fetch_files
from scopegate.model.change import Change
from scopegate.model.paths import ancestors, parent
from scopegate.model.policy import CODEOWNERS_PATHS, Policy
from scopegate.policy.load import PolicyError, load_policy
from scopegate.policy.source import policy_after

WORKFLOWS = ".github/workflows"


def unchanged_tooling(objects: Objects, change: Change) -> dict[str, str]:
    """Read the workflows that may still run a check, and the settings that a new file takes the place of."""
    changed = {path for file in change.files for path in file.paths}
    paths = set(_overridden(change))
    if any(map(may_be_tooling, changed)):
        paths.update(f"{WORKFLOWS}/{name}" for name in objects.folder(change.base, WORKFLOWS))
    unchanged = sorted(paths - changed)
    fetch_files(objects.repository, filter(None, (objects.entry(change.base, path) for path in unchanged)))
    return {path: decode(objects.file(change.base, path) or b"") or "" for path in unchanged}


def _overridden(change: Change) -> Iterator[str]:
    for file in change.files:
        if not file.old and may_be_tooling(file.path):
            from scopegate.checks.ci.tools import overridden_by  # it parses what is known of tools

            yield from overridden_by(file.path)


def codeowners_in_force(objects: Objects, change: Change) -> str | None:
    """Find the CODEOWNERS that GitHub reads on the base, if the change touches any."""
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


def policy_problem(objects: Objects, change: Change, policy: Policy) -> str:
    """Say what is wrong with the policy after a change that touches it, if anything is."""
    if not any(policy.is_set_by(path) for file in change.files for path in file.paths):
        return ""
    try:
        load_policy(policy_after(objects, policy.source, change.head))
    except PolicyError as error:
        return str(error)
    return ""
