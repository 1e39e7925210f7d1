"""The gate's answer. Every report renders this and nothing else."""

from typing import NamedTuple

from scopegate.errors import Cause
from scopegate.model.change import FileChange
from scopegate.model.context import Approval
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.level import Level


class Term(NamedTuple):
    name: str
    points: int
    most: int
    why: str


class Score(NamedTuple):
    terms: tuple[Term, ...] = ()

    @property
    def value(self) -> int:
        return sum(term.points for term in self.terms)


class Failure(NamedTuple):
    """Why the gate could not evaluate. An override names its code."""

    message: str
    code: str
    override: Approval | None = None
    cause: Cause = Cause.OTHER


class Verdict(NamedTuple):
    """Findings come worst first. After a failure, `facts` holds only the context and, if it was read, the policy."""

    facts: Facts
    findings: tuple[Finding, ...] = ()
    score: Score = Score()
    failure: Failure | None = None

    @property
    def files(self) -> tuple[FileChange, ...]:
        return self.facts.change.files

    @property
    def advisory(self) -> bool:
        return self.facts.policy.mode == "advise"

    @property
    def blocking(self) -> tuple[Finding, ...]:
        """The findings that wait for a person or an undo, or would if the mode were enforce."""
        return tuple(finding for finding in self.findings if finding.blocks)

    @property
    def outcome(self) -> str:
        """One of pass, warn, blocked and error."""
        if self.failure:
            return "error"
        if self.blocking and not self.advisory:
            return "blocked"
        return "warn" if any(f.level >= Level.WARN and not f.approval for f in self.findings) else "pass"

    @property
    def exit_code(self) -> int:
        if self.failure:
            return 0 if self.advisory or self.failure.override else 2
        return int(self.outcome == "blocked")

    @property
    def conclusion(self) -> str:
        """The conclusion of the check run."""
        if not self.exit_code:
            return "success" if self.outcome == "pass" else "neutral"
        return "failure" if self.failure or any(f.level is Level.FORBID for f in self.blocking) else "action_required"
