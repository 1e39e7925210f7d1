"""The work tree as a tree object, so that every change is read the same way."""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.git.location import linked_worktrees
from scopegate.git.process import GitError, settings
from scopegate.git.repository import Repository
from scopegate.git.worktree import ignored

_QUIET = {
    "core.splitIndex": "false",
    "core.safecrlf": "false",
    "core.ignoreStat": "false",
    "core.hooksPath": os.devnull,
    "core.fsync": "none",
}


def tree_of_work(repository: Repository, *, hidden: bool = False) -> str:
    """Build the tree that `git add --all` would stage, without touching the user's index or objects.

    If that is what HEAD holds, the answer is the commit, so that evidence can link to it. With `hidden`, edits that
    the index tells git to overlook count too: they never reach a pull request, but a run must see and restore them.
    """
    if not repository.work_tree:
        raise GateError("This repository has no work tree. Name a commit with --head, or a patch with --diff.")
    scratch = repository.use_scratch()
    with suppress(FileNotFoundError):  # the copy keeps the file times by which git skips unchanged files
        shutil.copy2(os.path.join(repository.git_dir, "index"), scratch["GIT_INDEX_FILE"])
    env = settings(_QUIET, {**repository.env, **scratch})
    if hidden:
        _stop_overlooking(repository, env)
    others = [f":(exclude,literal){path}" for path in _worktrees_inside(repository)]
    try:
        repository.git("add", "--all", "--sparse", "--", *others, env=env | {"GIT_LITERAL_PATHSPECS": "0"})
    except GitError as error:
        raise GateError(f"Cannot read the work tree: {error.reason}. Mend that path, or have git ignore it.") from None
    tree = repository.git("write-tree", "--missing-ok", env=env).decode().strip()
    with suppress(GitError):  # a new repository has no HEAD
        commit, its_tree = repository.text("rev-parse", "HEAD", "HEAD^{tree}").split()
        return commit if its_tree == tree else tree
    return tree


def _stop_overlooking(repository: Repository, env: Mapping[str, str]) -> None:
    """Clear assume-unchanged and skip-worktree, but not for the files that a sparse checkout leaves out."""
    marked = re.findall(rb"\0[hsS] ([^\0]+)", b"\0" + repository.git("ls-files", "-v", "-z", "--sparse", env=env))
    root = os.fsencode(repository.path)
    if present := [path for path in marked if os.path.isfile(os.path.join(root, path))]:
        for option in ("--no-assume-unchanged", "--no-skip-worktree"):
            repository.git("update-index", option, "-z", "--stdin", stdin=b"\0".join(present), env=env)


def _worktrees_inside(repository: Repository) -> list[str]:
    """List the linked worktrees inside the project. Agents make them, and git would stage each as a submodule."""
    root = os.path.join(repository.path, "")
    places = [worktree.work_tree for worktree in linked_worktrees(repository.common_dir)]
    found = [place.removeprefix(root) for place in places if place.startswith(root)]
    if not found:
        return []
    return sorted(set(found) - ignored(repository, found))  # git refuses an ignored path, even as one to exclude
