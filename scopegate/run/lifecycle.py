"""Open and close runs."""

import os
import shutil
import time

from scopegate.errors import GateError
from scopegate.git import forks, history, trees
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.git.uncommitted import tree_of_work
from scopegate.model.policy import PolicySource
from scopegate.model.scope import Scope
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_at, uncommitted, with_includes
from scopegate.run import records, spool, state
from scopegate.run.restore import point, saves
from scopegate.run.state import Run, StartPoint


def start(repository: Repository, ask: str, scope: Scope | None, base: str | None, policy: PolicySource | None) -> Run:
    """Open a scoped run, with its restore point."""
    if run := state.open_run(repository.git_dir):
        ways = "`scopegate finish` or `scopegate finish --abandon`"
        raise GateError(f"A run is already open here: {run.ask!r}. Close it with {ways}.")
    close_if_finished(repository)
    run = begin_here(repository, state.run_folder(repository.git_dir), base, policy)._replace(ask=ask, scope=scope)
    load_policy(run.policy)
    point.take(repository, run)
    forks.hold(repository, run.point.commit)
    state.store(run)  # last, so that a run is open only once it can be restored
    return run


def begin_here(repository: Repository, folder: str, base: str | None = None, policy: PolicySource | None = None) -> Run:
    """Make a run that starts from the work tree as it is now. It is not yet stored.

    Its policy is the one given, or else the trunk's, or else the work tree's.
    """
    if not repository.work_tree:
        raise GateError("This repository has no work tree to run in.")
    if not spool.can_write(records.home(repository.git_dir)):
        raise GateError(f"{repository.git_dir} cannot be written. If this is a sandbox, start the run outside it.")
    trunk = base or forks.trunk_of(repository)
    tip = history.resolve(repository, trunk) if trunk else None
    tree, commit = tree_of_work(repository, hidden=True), forks.commit_of(repository, "HEAD")
    with Objects(repository) as objects:
        if policy:
            policy = with_includes(objects, policy, tip) if tip else uncommitted(with_includes(objects, policy, tree))
        elif tip:
            policy = policy_at(objects, tip)
        if not policy:
            policy = uncommitted(policy_at(objects, tree) or PolicySource())
    if problem := next((each.problem for each in policy.all if each.problem), ""):  # a run keeps only the texts
        raise GateError(problem)
    fork = forks.fork_point(repository, tip, commit) if tip and commit else None
    run = Run(folder, time.time(), StartPoint(tree, commit, history.current_branch(repository), trunk, fork), policy)
    shutil.rmtree(folder, ignore_errors=True)
    os.makedirs(folder, mode=0o700)
    os.mkdir(run.objects)
    if tree != commit:
        trees.pack(repository, [tree, f"^{commit}^{{tree}}"] if commit else [tree], run.objects)
    return run


def finish(repository: Repository, run: Run, by_agent: bool) -> None:
    """End a run. One that an agent ends holds it until it stops, and the stop hook closes that."""
    if by_agent or not spool.can_write(run.folder):
        state.mark_finished(run)
    else:
        close(repository, run)


def close_if_finished(repository: Repository) -> bool:
    run = state.run_in_force(repository.git_dir)
    if not (run and state.is_finished(run) and spool.can_write(run.folder)):
        return False
    close(repository, run)
    return True


def close(repository: Repository, run: Run) -> None:
    """Delete a run and its restore point. What `restore` saved stays, so it can still be undone."""
    collect(repository, run)
    os.unlink(os.path.join(run.folder, "run.json"))
    shutil.rmtree(run.folder)
    with Repository(run.origin or repository.path) as origin:
        forks.hold(origin, None)


def collect(repository: Repository, run: Run | None) -> None:
    """Take in the notes and saves that commands in a sandbox had to leave in the temporary folder."""
    saves.collect(repository)
    if run:
        state.collect(run)
