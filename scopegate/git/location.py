"""Find a path's work tree without starting git, for a hook that runs before every edit."""

import os
from contextlib import suppress
from typing import NamedTuple

_LONGEST_PATH = 4096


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


def work_trees(here: Location) -> list[Location]:
    """List all the work trees of a repository, the main one first."""
    common_dir = here.git_dir
    with suppress(FileNotFoundError), open(os.path.join(here.git_dir, "commondir"), "rb") as file:
        common_dir = os.path.realpath(os.path.join(here.git_dir, os.fsdecode(file.read().strip())))
    main = here if here.git_dir == common_dir else locate(os.path.dirname(common_dir))
    linked = linked_worktrees(common_dir)
    return [main, *linked] if main and main.git_dir == common_dir else linked


def linked_worktrees(common_dir: str) -> list[Location]:
    """List those that `git worktree add` made, and that are still there."""
    folder = os.path.join(common_dir, "worktrees")
    found = []
    for name in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        git_dir = os.path.join(folder, name)
        with suppress(OSError), open(os.path.join(git_dir, "gitdir"), "rb") as file:
            marker = os.path.realpath(os.path.join(git_dir, os.fsdecode(file.read().strip())))
            if os.path.isfile(marker):
                found.append(Location(os.path.dirname(marker), git_dir))
    return found


def is_made_since(here: Location, time: float) -> bool:
    """Tell whether this is a linked worktree that was made after a moment. Git writes `commondir` only then."""
    with suppress(FileNotFoundError):
        return os.path.getmtime(os.path.join(here.git_dir, "commondir")) > time
    return False


def real_path(path: str) -> str:
    """Follow the links in a path. That takes quadratic time, so one that is too long to open is only normalized."""
    if len(path) > _LONGEST_PATH:
        path = os.path.abspath(path)
    return os.path.realpath(path) if len(path) <= _LONGEST_PATH else path
