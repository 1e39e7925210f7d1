"""Before an edit: deny a path that the gate would certainly block. This runs often, so it rarely starts git."""

import os

from scopegate.git.location import Location, locate
from scopegate.hooks import session
from scopegate.hooks.call import Answer, Call
from scopegate.model.policy import PolicySource
from scopegate.policy.load import load_policy
from scopegate.run import state
from scopegate.run.standing import standing, stopping

_DENIED = ("forbidden-path", "out-of-scope")  # a protected path may be what the task is about
_MOST_REASONS = 10
_ADVICE = "Do the task without it, and do not change it another way. If it cannot be done, stop and say why."


def answer(call: Call) -> Answer:
    reasons = [reason for place in dict.fromkeys(call.edited) if (reason := _objection(call, place))]
    if not reasons:
        return Answer()
    if more := len(reasons[_MOST_REASONS:]):
        reasons[_MOST_REASONS:] = [f"The same goes for {more:,} more of these paths."]
    return Answer(f"scopegate: {' '.join(reasons)} {_ADVICE}")


def _objection(call: Call, place: str) -> str | None:
    """Give the reason to deny an edit to a path, or None if it may go ahead."""
    if not (nearest := locate(os.path.dirname(place))):
        return None
    if _is_own_state(place, nearest):
        return f"`{place}` is scopegate's record of the run."
    project = call.location or nearest
    here = project if nearest.git_dir.startswith(os.path.join(project.git_dir, "modules", "")) else nearest
    path = os.path.relpath(place, here.work_tree).replace(os.sep, "/")
    if ".git" in path.split("/"):
        return None
    folder = call.folder_in(here)
    run = session.run_for(call, here) or state.load(folder)
    policy = load_policy(run.policy if run else _unpinned_policy(here))
    found = [each for each in stopping(standing(path, policy, run, call.agent), policy) if each.rule in _DENIED]
    if not found:
        return None
    is_undoing = path in session.load_rounds(folder, run.started if run else 0).paths  # as the stop hook asked
    return None if is_undoing or _is_ignored(nearest, place) else f"`{path}` is closed to you. {found[0].message}"


def _is_own_state(place: str, here: Location) -> bool:
    """Tell whether a path is among a run's records, of any worktree and wherever its git folder lies."""
    names = place.lower().split(os.sep)
    in_git_folder = ".git" in names and "scopegate" in names[names.index(".git") :]
    return in_git_folder or place.startswith(os.path.join(here.git_dir, "scopegate", ""))


def _unpinned_policy(here: Location) -> PolicySource:
    """Read the trunk's policy. This and `_is_ignored` alone load git's modules, which most edits do without."""
    from scopegate.git.repository import Repository
    from scopegate.policy.source import policy_in_force

    with Repository(here.work_tree) as repository:
        return policy_in_force(repository)


def _is_ignored(here: Location, place: str) -> bool:
    from scopegate.git import worktree

    return worktree.is_ignored(here.work_tree, os.path.relpath(place, here.work_tree))
