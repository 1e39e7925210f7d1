"""Carry a run into the worktrees that its agent makes."""

import os
from contextlib import suppress

from scopegate.git import forks, history
from scopegate.git.location import Location, work_trees
from scopegate.git.repository import Repository
from scopegate.run import state
from scopegate.run.state import Run, StartPoint


def carried(run: Run, origin: Location, worktree: Location) -> Run:
    """Return the run as it applies in a newer worktree, where changes count from the commit first checked out."""
    trunk = run.point.trunk
    with Repository(worktree.work_tree) as repository:
        commit = history.resolve(repository, _first_commit(worktree))
        fork = forks.fork_point(repository, trunk, commit) if trunk else None
        point = StartPoint(commit, commit, history.current_branch(repository), trunk, fork)
    return run._replace(point=point, origin=run.origin or origin.work_tree)


def under(run: Run, here: Location) -> dict[Location, Run]:
    """Find the repository's other work trees in which this run is in force, with the run as it applies in each."""
    others = {other: state.run_in_force(other.git_dir) for other in work_trees(here) if other != here}
    return {other: its_run for other, its_run in others.items() if its_run and its_run.folder == run.folder}


def _first_commit(worktree: Location) -> str:
    """Read the first entry of the worktree's reflog. The agent may have committed before any hook saw the worktree."""
    with suppress(OSError, IndexError), open(os.path.join(worktree.git_dir, "logs", "HEAD"), "rb") as file:
        return file.readline().split()[1].decode()
    return "HEAD"
