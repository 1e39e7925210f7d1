"""Find a path's work tree without starting git, for a hook that runs before every edit."""

import os
from typing import NamedTuple


class Location(NamedTuple):
    work_tree: str
    git_dir: str


def locate(path: str) -> Location | None:
    """The innermost work tree around a real path, which need not exist."""
    while True:
        marker = os.path.join(path, ".git")
        if os.path.isfile(os.path.join(marker, "HEAD")):
            return Location(path, os.path.realpath(marker))
        if os.path.isfile(marker):  # a linked worktree or a submodule
            with open(marker, "rb") as file:
                target = os.fsdecode(file.readline()).removeprefix("gitdir:").strip()
            return Location(path, os.path.realpath(os.path.join(path, target)))
        above = os.path.dirname(path)
        if above == path:
            return None
        path = above
