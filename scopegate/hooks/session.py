"""What the hooks remember of one agent session: where it began, and how often it has been sent back."""

import os
from typing import TYPE_CHECKING, NamedTuple

from scopegate.git.location import Location, is_made_since, work_trees
from scopegate.hooks.call import Call
from scopegate.run import records, state
from scopegate.run.state import Run

if TYPE_CHECKING:  # the edit hook needs no verdict
    from scopegate.model.verdict import Verdict

MOST_ROUNDS = 3


class Rounds(NamedTuple):
    """How often the stop hook has sent an agent back.

    `sent` counts the times since the findings last became fewer. `released` holds the findings at which it let go.
    """

    run: float = 0
    sent: int = 0
    fewest: int = 0
    released: list[str] = []
    paths: list[str] = []
    told_of_leftovers: bool = False

    def cleared(self) -> "Rounds":
        """Forget the rounds, once nothing blocks."""
        return Rounds(self.run, told_of_leftovers=self.told_of_leftovers)

    def after(self, verdict: "Verdict") -> "Rounds":
        """Count one more stop that ended in this verdict."""
        blocking = verdict.blocking
        findings = sorted(finding.code if finding.path else finding.rule for finding in blocking)
        blocked = {finding.path for finding in blocking}
        paths = [path for file in verdict.files if not blocked.isdisjoint(file.paths) for path in file.paths]
        if findings == self.released:
            return self
        if self.released or not self.sent or len(findings) < self.fewest:
            return self._replace(sent=1, fewest=len(findings), released=[], paths=paths)
        if self.sent < MOST_ROUNDS:
            return self._replace(sent=self.sent + 1, paths=paths)
        return self._replace(released=findings, paths=paths)


def run_for(call: Call, here: Location) -> Run | None:
    """Return the run that holds a session in a work tree. A worktree that is newer than its run inherits that."""
    if run := state.run_in_force(here.git_dir):
        return run
    for home, run in runs_elsewhere(call, here).items():
        if is_made_since(here, run.started):
            from scopegate.run.worktrees import carried  # most edits do without git

            run = carried(run, home, here)
            state.inherit(here.git_dir, run)
            return run
    return None


def runs_elsewhere(call: Call, here: Location) -> dict[Location, Run]:
    found = {home: state.run_in_force(home.git_dir) for home in visited(call, here)}
    return {home: run for home, run in found.items() if run}


def visited(call: Call, here: Location) -> list[Location]:
    """List the repository's other work trees in which this session has been."""
    others = [other for other in work_trees(here) if other != here]
    named = (call.location, call.project) if others else ()
    return [other for other in others if other in named or os.path.isdir(call.folder_in(other))]


def load_rounds(folder: str, run: float) -> Rounds:
    """Read a session's rounds. `run` is when the run began: rounds from another do not count."""
    record = records.read(os.path.join(folder, "rounds.json"))
    return Rounds(**record) if record and record["run"] == run else Rounds(run)


def store_rounds(folder: str, rounds: Rounds) -> None:
    records.write(os.path.join(folder, "rounds.json"), rounds._asdict())
