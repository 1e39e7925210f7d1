"""What the person must hear: where a run's scope does not reach, and all that an agent would not show them."""

import os
from collections.abc import Iterator

from scopegate import cache
from scopegate.git.location import Location, is_made_since, work_trees
from scopegate.git.repository import Repository
from scopegate.hooks.call import Answer, Call
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named
from scopegate.run import judging, records, state, worktrees
from scopegate.run.state import Run

_RELAY = (
    "The person cannot see scopegate's messages here. Change nothing more. "
    "Give your last answer again, and end it with this note, word for word:"
)


def relayed(call: Call, answer: Answer) -> Answer:
    """Have the agent pass a message on. This takes one more turn, so it is done once for each message."""
    here = call.location
    if answer.to_agent or not (here and _is_news(call, here, f"relay {answer.to_person}")):
        return answer
    return answer._replace(to_agent=f"{_RELAY}\n\n{answer.to_person}")


def open_findings(verdict: Verdict) -> str:
    return f"{counted(len(verdict.blocking), 'finding')} ({named([f.path or f.rule for f in verdict.blocking])})"


def at_start(here: Location) -> str:
    """Warn in a worktree that has no run, if it was made while one was open elsewhere, as by `claude --worktree`."""
    for other in work_trees(here):
        run = state.open_run(other.git_dir)
        if run and not run.origin and is_made_since(here, run.started):
            return _not_covered(other, here)
    return ""


def at_stop(call: Call, here: Location, home: Location, run: Run) -> str:
    """Tell, once each, of the work trees in which the agent may have worked outside its run."""
    found = [] if here == home else [_not_covered(home, here)]
    found += _drift_in_new_worktrees(here, home, run)
    return " ".join(text for text in found if _is_news(call, here, text))


def _not_covered(home: Location, here: Location) -> str:
    return f"scopegate has a run open in `{home.work_tree}`, but its scope does not apply in `{here.work_tree}`."


def _drift_in_new_worktrees(here: Location, home: Location, run: Run) -> Iterator[str]:
    """Judge the new worktrees that no hook has seen. They may be the person's, so the agent is not sent there."""
    for other in work_trees(here):
        if is_made_since(other, run.started) and other != here and not os.path.exists(records.home(other.git_dir)):
            with Repository(other.work_tree) as repository:
                verdict = judging.since_start(repository, worktrees.carried(run, home, other))
            new = f"The worktree `{other.work_tree}` was made during scopegate's run"
            if verdict.failure:
                yield f"{new}, and cannot be judged. {verdict.failure.message}"
            elif verdict.blocking:
                yield f"{new}, and would be held for {open_findings(verdict)}. Check whether the agent did that."


def _is_news(call: Call, here: Location, text: str) -> bool:
    """Tell whether a session has not had this text before. If that cannot be remembered, it would come for ever."""
    folder = call.folder_in(here)
    try:
        os.makedirs(folder, mode=0o700, exist_ok=True)
        with open(os.path.join(folder, f"said-{cache.key(text)}"), "xb"):
            return True
    except OSError:
        return False
