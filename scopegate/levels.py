"""The level of a finding: each policy applies its `levels` and then its `trust`, and the highest level stands."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.model.catalog import CATALOG
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding, PolicyLine
from scopegate.model.level import Level
from scopegate.model.policy import Policy, Trust

MOST_EVIDENCE = 12
# These rules give each end of a rename its own finding. Any other finding is about the file, at both ends.
_RULES_FOR_ONE_END = ("forbidden-path", "protected-path", "out-of-scope", "scope-widened", "gate-config")


class Raised(NamedTuple):
    """A finding, and the policy or layer under whose settings it was found.

    If that layer only requires approvals for the rule, it gives the finding no level.
    """

    finding: Finding
    by: Policy
    has_level: bool = True


class _Vote(NamedTuple):
    level: Level
    finding: Finding
    by: Policy


class Levels:
    """Decides the levels of one change's findings."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def of(self, finding: Finding) -> Level:
        """Give the level of a finding that the repository's own policy raised."""
        return self.settle([Raised(finding, self._facts.policy)])[1].level

    def settle(self, raised: Sequence[Raised]) -> tuple[Finding, Finding]:
        """Choose among findings of one rule and place. Return the strongest as it was found, and as it stands."""
        votes = [_Vote(self._under(by, finding, is_its_own=True), finding, by) for finding, by, _ in raised]
        votes += [
            _Vote(self._under(layer, finding), finding, layer)
            for finding, by, _ in raised
            for layer in self._setting_level.get(finding.rule, ())
            if layer is not by and not by.is_on_trial and self.holds(layer, finding)
        ]
        votes.sort(key=lambda vote: -_counted(vote))
        best, level = votes[0], _counted(votes[0])
        cited = [line for vote in votes if vote.level and vote.by is not self._facts.policy for line in _lines(vote)]
        cited += [line for vote in votes[1:] if vote.level for line in _cited(vote.finding.evidence)]
        enforced = [vote.by for vote in votes if vote.level >= Level.REVIEW and vote.by.mode == "enforce"]
        held_by = dict.fromkeys(policy.name for policy in enforced if policy is not self._facts.policy)
        evidence = with_lines(best.finding.evidence, cited)
        return best.finding, best.finding._replace(level=level, evidence=evidence, held_by=tuple(held_by))

    def holds(self, layer: Policy, finding: Finding) -> bool:
        """Tell whether a finding lies where a layer holds. One about the whole change does if any file does."""
        return layer.holds_on(self._paths(finding) if layer.folder else (), bool(self._facts.author.agent))

    def trusting(self, policy: Policy, finding: Finding) -> list[Trust]:
        """List the entries of a policy's `trust` that lower a finding."""
        author = self._facts.author
        entries = (each for each in policy.trust if finding.rule in each.levels and author.is_surely(each.who))
        return [each for each in entries if self._covers(each, finding)]

    @cached_property
    def _setting_level(self) -> dict[str, list[Policy]]:
        """The policy and the layers that set each rule's level. They raise what any other finds."""
        layers: dict[str, list[Policy]] = {}
        for layer in self._facts.policy.all:
            for rule in layer.levels:
                layers.setdefault(rule, []).append(layer)
        return layers

    def _under(self, policy: Policy, finding: Finding, is_its_own: bool = False) -> Level:
        rule = finding.rule
        usual = Level.NOTE if finding.is_routine else finding.level
        level = _as_set(finding, policy.levels[rule]) if rule in policy.levels else usual
        if policy.for_agents and is_its_own:  # `agents.levels` never lowers
            level = max(level, usual)
        lowest = Level.REVIEW if level is Level.FORBID else Level.OFF
        for trust in self.trusting(policy, finding):
            level = min(level, max(trust.levels[rule], lowest))
        return min(level, Level.NOTE) if is_promoted(self._facts, policy) else level

    def _covers(self, trust: Trust, finding: Finding) -> bool:
        """Tell whether a finding lies within a trust's paths. It must be about some files, and all of them inside."""
        if not trust.paths:
            return True
        paths = self._paths(finding)
        return bool(paths) and all(path in trust.paths for path in paths)

    def _paths(self, finding: Finding) -> list[str]:
        """List the paths that a finding is about, as patterns see them."""
        if not finding.path:
            return [file.as_matched(path) for path, file in self._files.items()]
        file = self._files.get(finding.path)
        if not file:
            return [finding.path]
        ends = (finding.path,) if finding.rule in _RULES_FOR_ONE_END else file.paths
        return [file.as_matched(path) for path in ends]

    @cached_property
    def _files(self) -> dict[str, FileChange]:
        return {path: file for file in self._facts.change.files for path in file.paths}


def is_promotion(facts: Facts) -> bool:
    """Tell whether the change moves work between two gated branches, for the policy and all its layers."""
    return all(is_promoted(facts, policy) for policy in facts.policy.all)


def is_promoted(facts: Facts, policy: Policy) -> bool:
    """Tell whether one policy or layer takes the change for a promotion. A fork can name its branch anything."""
    context = facts.context
    return not context.from_fork and (context.branch, context.base_branch) in policy.promotions


def _counted(vote: _Vote) -> Level:
    return min(vote.level, Level.WARN) if vote.by.is_on_trial else vote.level


def _lines(vote: _Vote) -> list[Evidence]:
    """Point at the lines of a layer that give a finding its level."""
    layer, rule = vote.by, vote.finding.rule
    lines = list(layer.evidence(f"levels.{rule}", f"sets `{rule}` to {layer.levels.get(rule)}"))
    if layer.is_on_trial and vote.level > Level.WARN:
        note = f"{layer.name} only advises; once enforced, it makes this {vote.level}"
        lines.append(layer.source.evidence(layer.lines.get("mode"), note))
    return lines


def _cited(evidence: Sequence[Evidence]) -> list[Evidence]:
    return [each for each in evidence if isinstance(each, PolicyLine)]


def with_lines(evidence: Sequence[Evidence], lines: Sequence[Evidence]) -> tuple[Evidence, ...]:
    """Add the lines of policies to a finding's evidence. They go last, and up to half the places are kept for them."""
    if not lines:
        return tuple(evidence[:MOST_EVIDENCE])
    cited = list(dict.fromkeys([*_cited(evidence), *lines]))[: MOST_EVIDENCE // 2]
    places = [each for each in evidence if not isinstance(each, PolicyLine)]
    return (*places[: MOST_EVIDENCE - len(cited)], *cited)


def _as_set(finding: Finding, level: Level) -> Level:
    """Apply the level that a policy sets. It does not raise a rule's milder cases, such as an addition to a hub."""
    is_milder = finding.rule in CATALOG and finding.level < CATALOG[finding.rule].level
    return min(finding.level, level) if is_milder else level
