"""The gate's answer. Every report renders this and nothing else."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from scopegate.code.changed import ChangedCode
from scopegate.errors import Cause
from scopegate.model.change import FileChange
from scopegate.model.context import Approval
from scopegate.model.definitions import ChangedDefinition
from scopegate.model.drafts import Drafts
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.impact import Support
from scopegate.model.level import Level


class ScoreTerm(NamedTuple):
    """One part of the blast score: its points, out of `most`."""

    name: str
    points: int
    most: int
    why: str


class Score(NamedTuple):
    """The blast score. `hub` is the file whose users it counts, and `lines_to_read` weighs each handwritten file."""

    terms: tuple[ScoreTerm, ...] = ()
    hub: str | None = None
    lines_to_read: Mapping[str, float] = {}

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
    """The findings, worst first, and the facts behind them. `remarks` say what was not checked.

    `covered` are the findings that no report lists, because a more specific one says the same. `outside` holds the
    changed paths that some scope refuses. Reports read `definitions`, and never `facts.code`, which may be gone.
    After a failure, `facts` holds only the context and, if it was read, the policy.
    """

    facts: Facts
    findings: tuple[Finding, ...] = ()
    score: Score = Score()
    failure: Failure | None = None
    remarks: tuple[str, ...] = ()
    covered: tuple[Finding, ...] = ()
    definitions: tuple[ChangedDefinition, ...] = ()
    outside: frozenset[str] = frozenset()

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        return (*self.findings, *self.covered)

    @property
    def files(self) -> tuple[FileChange, ...]:
        return self.facts.change.files

    @property
    def advisory(self) -> bool:
        """Whether nothing can fail the check: the policy only advises, and no enforced layer holds the change."""
        if self.failure:
            return all(policy.mode == "advise" for policy in self.facts.policy.all)
        return self.facts.policy.mode == "advise" and not any(map(self.facts.policy.enforces, self.findings))

    @property
    def blocking(self) -> tuple[Finding, ...]:
        """The findings that wait for a person or an undo, or would if the mode were enforce."""
        if self.advisory:
            return tuple(finding for finding in self.findings if finding.blocks)
        return tuple(filter(self.facts.policy.enforces, self.findings))

    @property
    def outcome(self) -> str:
        """One of pass, warn, blocked and error."""
        if self.failure:
            return "error"
        if self.blocking and not self.advisory:
            return "blocked"
        if any(finding.level >= Level.WARN and not finding.approval for finding in self.findings):
            return "warn"
        return "pass"

    @property
    def exit_code(self) -> int:
        if self.failure:
            return 0 if self.advisory or self.failure.override else 2
        return 1 if self.outcome == "blocked" else 0

    @property
    def conclusion(self) -> str:
        """The conclusion of the check run."""
        if not self.exit_code:
            return "success" if self.outcome == "pass" else "neutral"
        if self.failure or any(finding.level is Level.FORBID for finding in self.blocking):
            return "failure"
        return "action_required"

    def for_reports(self) -> "Verdict":
        """Drop the syntax trees, and the bulky facts that only checks read. What is left is plain data."""
        impact = self.facts.impact._replace(stale=(), users={}, tests_with_new_literals={}, support=Support())
        facts = self.facts._replace(impact=impact, drafts=Drafts(), undoings=(), independent=())
        no_code = cast(ChangedCode, None)  # an empty one would give wrong answers in silence
        return self._replace(facts=facts._replace(code=no_code, unchanged_tooling={}, storage={}, published={}))

    def without_sign_offs(self) -> "Verdict":
        """Drop the findings that only wait for a person. An agent that was told of them would undo good work."""
        return self._replace(findings=tuple(finding for finding in self.findings if not finding.is_sign_off))

    def without_commands(self) -> "Verdict":
        """Drop the commands that undo findings, where running them could lose work that was not judged."""
        return self._replace(findings=tuple(finding._replace(undo="") for finding in self.findings))
