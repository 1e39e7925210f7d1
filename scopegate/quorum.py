"""Hold a change to `approvals.require`: say whose approvals each finding needs, and how many.

The requirements of the policy and of its layers add up. They come after `levels` and `trust`, which cannot lift them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.layers import Place, place_of
from scopegate.levels import Levels, is_promoted, with_lines
from scopegate.model.catalog import CATALOG
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding, Quorum
from scopegate.model.level import Level
from scopegate.model.policy import Policy, Requirement


class Required(NamedTuple):
    """A requirement, and the policy or layer that has it."""

    requirement: Requirement
    by: Policy

    @property
    def level(self) -> Level:
        return Level.WARN if self.by.is_on_trial else Level.REVIEW


def with_quorums(
    facts: Facts, own: Sequence[Finding], layered: Sequence[Finding], levelled: Sequence[Finding]
) -> Sequence[Finding]:
    """Give the findings their quorums, and add what only a requirement holds.

    `own` and `layered` are the findings as the checks made them, under the policy and under its layers. `levelled` are
    those that the levels left.
    """
    policy = facts.policy
    if not (policy.approvals.require or any(each.approvals.require or each.approvals.who for each in policy.layers)):
        return levelled
    requirements = Requirements(facts)
    findings = {place_of(finding): finding for finding in levelled}
    waiting = {place for place, finding in findings.items() if finding.level is Level.REVIEW}

    def hold(finding: Finding, required: Sequence[Required]) -> None:
        standing, level = findings.get(place_of(finding)), max(each.level for each in required)
        if not standing or standing.level < level:
            lines = [each.requirement.evidence for each in required]
            findings[place_of(finding)] = _citing(finding, lines)._replace(level=level)

    for finding in (*own, *layered):
        naming = [each for each in requirements.on_finding(finding) if each.requirement.rules]
        if naming and not _is_mild(finding):
            hold(finding, naming)
    # Only what waits with no layer's help stands for its file, or adding a layer would take the file's finding away.
    alone = _waiting_under_the_policy_alone(facts, own, requirements)
    held = {finding.path for place, finding in findings.items() if place in alone and _stands_for_its_file(finding)}
    for file in facts.change.files:
        for path in file.paths if held.isdisjoint(file.paths) else ():
            if required := [each for each in requirements.on([file.as_matched(path)]) if not each.requirement.rules]:
                hold(_sign_off(facts, file, path), required)
                break
    return [requirements.attached_to(finding, waits_anyway=place in waiting) for place, finding in findings.items()]


class Requirements:
    """Finds the requirements on paths and findings. Both ends of a rename count."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._is_agent = facts, bool(facts.author.agent)
        self._policies = [
            policy
            for policy in facts.policy.all
            if (policy.approvals.require or policy.approvals.who) and not is_promoted(facts, policy)
        ]
        self._ends = {
            path: [file.as_matched(end) for end in file.paths] for file in facts.change.files for path in file.paths
        }

    def on(self, paths: Sequence[str] | None) -> Iterator[Required]:
        """List the requirements that hold on any of these paths, or with None on any path at all."""
        for policy in self._holding(paths):
            for requirement in policy.approvals.require:
                if paths is None or not requirement.paths or any(path in requirement.paths for path in paths):
                    yield Required(requirement, policy)

    def on_finding(self, finding: Finding) -> Iterator[Required]:
        """List a finding's requirements. One that names no rule is about files, and not about the whole change."""
        for each in self.on(self._paths(finding)):
            if finding.rule in each.requirement.rules or (finding.path and not each.requirement.rules):
                yield each

    def naming_approvers(self, paths: Sequence[str] | None) -> list[Policy]:
        """List the policy and the layers whose `approvals.who` holds on any of these paths."""
        return [policy for policy in self._holding(paths) if policy.approvals.who and not policy.is_on_trial]

    def attached_to(self, finding: Finding, *, waits_anyway: bool) -> Finding:
        """Give a finding its quorums. One that `waits_anyway` also needs someone from each `approvals.who`."""
        if finding.level < Level.REVIEW:
            return finding
        required = [each for each in self.on_finding(finding) if not each.by.is_on_trial]
        layers = (each.by.name for each in required if each.by is not self._facts.policy and each.by.mode == "enforce")
        finding = finding._replace(held_by=tuple(dict.fromkeys((*finding.held_by, *layers))))
        narrowing = self.naming_approvers(self._paths(finding)) if waits_anyway else []
        if finding.level is Level.FORBID or not (required or any(each is not self._facts.policy for each in narrowing)):
            return finding
        quorums = [Quorum(each.who, each.people, each.evidence) for each, _ in required]
        for policy in narrowing:
            lines = policy.evidence("approvals.who", "says who may approve")
            quorums += [Quorum(policy.approvals.who, 1, line, is_requested=False) for line in lines]
        largest: dict[frozenset[str], Quorum] = {}  # of those that name the same people
        for quorum in sorted(quorums, key=lambda quorum: -quorum.people):
            largest.setdefault(frozenset(quorum.who), quorum)
        kept = tuple(largest.values())
        return _citing(finding, [quorum.evidence for quorum in kept])._replace(quorums=kept)

    def _holding(self, paths: Sequence[str] | None) -> Iterator[Policy]:
        for policy in self._policies:
            if policy.holds_on([f"{policy.folder}/"] if paths is None else paths, self._is_agent):
                yield policy

    def _paths(self, finding: Finding) -> list[str]:
        if finding.path:
            return self._ends.get(finding.path, [finding.path])
        return [file.as_matched(path) for file in self._facts.change.files for path in file.paths]


def _waiting_under_the_policy_alone(facts: Facts, own: Sequence[Finding], requirements: Requirements) -> set[Place]:
    levels = Levels(facts._replace(policy=facts.policy._replace(layers=())))

    def is_required(finding: Finding) -> bool:
        naming = (each.by for each in requirements.on_finding(finding) if each.requirement.rules)
        return not _is_mild(finding) and any(policy is facts.policy for policy in naming)

    return {place_of(finding) for finding in own if levels.of(finding) is Level.REVIEW or is_required(finding)}


def _sign_off(facts: Facts, file: FileChange, path: str) -> Finding:
    message = "The policy requires an approval of every change here."
    finding = Finding.of("protected-path", path, message, Evidence.first_change(facts.change, file, path))
    return finding._replace(remedy="Ask for the approvals that are still needed.", is_sign_off=True)


def _citing(finding: Finding, lines: Sequence[Evidence]) -> Finding:
    return finding._replace(evidence=with_lines(finding.evidence, lines))


def _is_mild(finding: Finding) -> bool:
    """Tell whether a finding is a mere note of a rule that usually says more, as an addition to a hub is."""
    return finding.rule in CATALOG and finding.level <= Level.NOTE and finding.level < CATALOG[finding.rule].level


def _stands_for_its_file(finding: Finding) -> bool:
    """Tell whether a finding can be approved, and only until its file's edit changes. A secret's can last longer."""
    return finding.level is Level.REVIEW and finding.rule != "secret" and not finding.figures
