"""What the hooks remember of one agent session: where it began, and how often it has been sent back."""

import os
import re
from typing import NamedTuple

from scopegate.model.verdict import Verdict
from scopegate.run import records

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

    def after(self, verdict: Verdict) -> "Rounds":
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


def folder_of(git_dir: str, session: str) -> str:
    return records.home(git_dir, "sessions", "id-" + re.sub(r"[^A-Za-z0-9-]", "_", session)[-100:])


def load_rounds(folder: str, run: float) -> Rounds:
    """Read a session's rounds. `run` is when the run began: rounds from another do not count."""
    record = records.read(os.path.join(folder, "rounds.json"))
    return Rounds(**record) if record and record["run"] == run else Rounds(run)


def store_rounds(folder: str, rounds: Rounds) -> None:
    records.write(os.path.join(folder, "rounds.json"), rounds._asdict())
