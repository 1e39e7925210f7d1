"""What only GitHub knows about the people whom `approvals.require` names: their teams, and whether they are enough."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from scopegate.approvals import Approvals, author_rule, barred_requesters
from scopegate.github.codeowners import CodeOwners
from scopegate.github.people import People
from scopegate.judge import judged_with
from scopegate.model.context import Approval
from scopegate.model.finding import Finding, Quorum
from scopegate.model.verdict import Verdict
from scopegate.model.wording import counted, named


class NamedPeople:
    """Reads a policy's `who` for one verdict. `codeowners` may fetch that file, so it is called only if needed."""

    def __init__(self, people: People, verdict: Verdict, codeowners: Callable[[], CodeOwners]) -> None:
        self._people, self._verdict, self._codeowners = people, verdict, codeowners

    def includes(self, login: str, who: Iterable[str], finding: Finding | None) -> bool:
        """Tell whether a person is named, is in a named team or, for `codeowners`, owns the finding's file."""
        return any(self._people.is_named(login, name) for name in self.spelled_out(who, finding))

    def spelled_out(self, who: Iterable[str], finding: Finding | None) -> list[str]:
        """List people and teams, with a finding's code owners in the place of `codeowners`."""
        names = list(who)
        if finding and "codeowners" in names:
            paths = [finding.path] if finding.path else [file.path for file in self._verdict.files]
            names += sorted({owner for path in paths for owner in self._codeowners().of(path)})
        return [name for name in dict.fromkeys(names) if name != "codeowners"]

    def counted_verdict(self) -> Verdict:
        """Count the approvals with their givers' teams as they are now, and say where a quorum is out of reach."""
        verdict = self._verdict
        if not any(finding.quorums for finding in verdict.findings):
            return verdict
        context, approvals = verdict.facts.context, Approvals(verdict.facts)
        teams: dict[Approval, set[str]] = {approval: set() for approval in context.approvals}
        for finding in verdict.findings:
            groups = {name for quorum in finding.quorums for name in quorum.who if "/" in name or name == "codeowners"}
            for approval in approvals.given_for(finding):
                teams[approval].update(name for name in groups if self._is_in(approval, name, finding))
        known = (
            approval._replace(teams=tuple(sorted(name.removeprefix("@") for name in teams[approval])))
            for approval in context.approvals
        )
        verdict = judged_with(verdict, context._replace(approvals=tuple(known)))
        return verdict._replace(findings=tuple(map(self._with_problems, verdict.findings)))

    def barred(self) -> set[str]:
        """Name, in lower case, those whom the policy lets grant nothing on this pull request."""
        facts = self._verdict.facts
        barred, author = barred_requesters(facts), facts.context.author
        if author and author_rule(self._verdict) == "never":
            barred.add(author.login.lower())
        return barred

    def _is_in(self, approval: Approval, group: str, finding: Finding) -> bool:
        """For a team that this token cannot read, go by what the App found: a private repository's check holds that."""
        if self.includes(approval.by, [group], finding):
            return True
        was_in = group.removeprefix("@") in approval.teams
        return was_in and bool(self._people.unreadable_teams(self.spelled_out([group], finding)))

    def _with_problems(self, finding: Finding) -> Finding:
        if not finding.blocks:
            return finding
        quorums = (quorum._replace(problem=self._problem(quorum, finding)) for quorum in finding.quorums)
        return finding._replace(quorums=tuple(quorums))

    def _problem(self, quorum: Quorum, finding: Finding) -> str:
        """Say why a quorum may never be met, if so."""
        if not (quorum.missing and quorum.who):
            return ""
        names, line = self.spelled_out(quorum.who, finding), quorum.evidence
        place = f"Line {line.line} of `{line.path}`"
        if teams := self._people.unreadable_teams(names):
            return (
                f"{place} names {named(teams, 6)}, whose members the gate's token cannot read, so none of them counts. "
                "Check the team's name, give the gate a token that can read teams, or name the people."
            )
        able = len(list(islice(self._able(names, quorum), quorum.missing)))
        if able == quorum.missing:
            return ""
        return (
            f"{place} needs {counted(quorum.people, 'approval')}, and only {len(quorum.approved) + able} of those it "
            "names can give one here. Change that line, give more of them write access, or ask for an override."
        )

    def _able(self, names: Iterable[str], quorum: Quorum) -> Iterator[str]:
        """Find the further people who could approve. Each costs a request, so callers stop at enough."""
        seen = self.barred() | {login.lower() for login in quorum.approved}
        for login in (login for name in names for login in self._people.members(name)):
            if login.lower() not in seen and self._people.can_write(login):
                yield login
            seen.add(login.lower())
