"""Where a work tree's history leaves the trunk, and the ref that keeps a run's first commit alive."""

import os
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.repository import Repository

_HOLDS = "refs/scopegate/"


def commit_of(repository: Repository, ref: str) -> str | None:
    """Resolve a ref, or return None if it names no commit."""
    with suppress(GateError):
        return history.resolve(repository, ref)
    return None


def trunk_of(repository: Repository) -> str | None:
    """Name the branch that work here is bound for, or return None if there is none."""
    with suppress(GateError):
        return history.default_base(repository)
    return None


def fork_point(repository: Repository, trunk: str, head: str) -> str | None:
    """Where the work tree leaves the trunk. An unfinished merge counts as made."""
    with suppress(GateError):
        return history.merge_base(repository, history.resolve(repository, trunk), head, *history.incoming(repository))
    return None


def is_ancestor(repository: Repository, old: str, new: str) -> bool:
    with suppress(GateError):
        return history.merge_base(repository, old, new) == old
    return False


def moved_from_here(repository: Repository, trunk: str, old: str, new: str) -> bool:
    """Whether the trunk went from one commit to the other by work done here: it is checked out, or was pushed to."""
    ref = history.branch_ref(repository, trunk)
    if ref is None or ref == history.branch_ref(repository, "HEAD"):  # HEAD~1, say, moves with every commit
        return True
    log = repository.text("log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", ref, "--")
    pushed = {line.split()[0] for line in log.splitlines() if line.endswith(" update by push")}
    return not pushed.isdisjoint(repository.text("rev-list", new, f"^{old}", "--").split())


def hold(repository: Repository, commit: str | None) -> None:
    """Keep a commit from `git gc`, or with None let it go. gc overlooks the per-worktree refs of other worktrees."""
    linked = repository.git_dir != repository.common_dir
    ref = _HOLDS + (f"worktrees/{os.path.basename(repository.git_dir)}" if linked else "run")
    if commit:
        repository.git("update-ref", ref, commit)
    else:
        repository.git("update-ref", "-d", ref)
