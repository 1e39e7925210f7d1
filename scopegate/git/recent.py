"""What the last commits of the base did to the files that a change touches."""

import os
from typing import NamedTuple

from scopegate import limits
from scopegate.git import history
from scopegate.git.repository import Repository
from scopegate.model.change import Change, FileChange

_MOST_PATHS = 100  # for more, it is quicker to list every path than to match each against them all


class PastEdit(NamedTuple):
    """A commit replaced the blob `before` with `after`. Either is None where the file did not exist."""

    commit: str
    subject: str
    path: str
    before: str | None
    after: str | None


def recent_edits(repository: Repository, change: Change, tip: str | None = None) -> tuple[list[PastEdit], bool]:
    """List the edits, newest first, and tell whether a shallow clone cut the list short. This reads no blob.

    Only first parents are followed, so a merged pull request is one commit. They start at `tip`, or else at the base,
    which may be a tree and have no past.
    """
    paths = {file.path for file in change.files if file.is_handwritten and _is_replaced(file)}
    if not paths:
        return [], False
    # With --sparse every commit counts toward the limit. Else git would walk on until that many touch the paths.
    walk = ("--first-parent", "--sparse", "--ignore-missing", f"--max-count={limits.RECENT_COMMITS}")
    shown = ("-z", "--raw", "--no-abbrev", "--no-renames", "--format=%H %P%n%s")
    tip = tip or change.base_tip or change.base
    repository.fetch_trees(history.recent_commits(tip))
    log = repository.plumbing("log", *walk, *shown, tip, "--", *(paths if len(paths) <= _MOST_PATHS else ()))
    edits, commit, subject = [], "", ""
    parents: list[str] = []
    fields = iter(log.split(b"\0")[:-1])
    for field in fields:
        if not field.lstrip().startswith(b":"):
            ids, _, subject = field.decode(errors="replace").partition("\n")
            commit, *parents = ids.split()
        elif (path := os.fsdecode(next(fields))) in paths and parents:
            before, after = (id if id.strip("0") else None for id in field.decode().split()[2:4])
            if before != after:
                edits.append(PastEdit(commit, subject, path, before, after))
    return edits, not parents and commit in history.shallow_commits(repository)


def _is_replaced(file: FileChange) -> bool:
    """Whether a file is more than given another mode."""
    return not (file.old and file.new) or (file.old.path, file.old.id) != (file.new.path, file.new.id)
