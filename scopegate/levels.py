"""The level of a finding under a policy: `levels`, then `trust`, then `agents`."""

from functools import cached_property

from scopegate.model.catalog import CATALOG
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.policy import Trust

# These rules give each end of a rename its own finding. Any other finding is about the file, at both ends.
_RULES_FOR_ONE_END = ("forbidden-path", "protected-path", "out-of-scope", "scope-widened", "gate-config")


class Levels:
    """Decides the levels of one change's findings."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def of(self, finding: Finding) -> Level:
        policy, author, rule = self._facts.policy, self._facts.author, finding.rule
        usual = Level.NOTE if finding.is_routine else finding.level
        level = _as_set(finding, policy.levels[rule]) if rule in policy.levels else usual
        floor = Level.REVIEW if level is Level.FORBID else Level.OFF
        for trust in policy.trust:
            if rule in trust.levels and author.is_surely(trust.who) and self._covers(trust, finding):
                level = min(level, max(trust.levels[rule], floor))
        if author.agent:
            if rule in policy.agents.levels:
                level = max(level, _as_set(finding, policy.agents.levels[rule]))
            if rule == "forbidden-path" and self._is_closed_to_agents(finding):
                level = Level.FORBID
        return min(level, Level.NOTE) if is_promotion(self._facts) else level

    def _is_closed_to_agents(self, finding: Finding) -> bool:
        """The finding's subject is the entry that it ran into, which may be from the list for everyone."""
        forbidden = self._facts.policy.agents.forbidden
        is_listed = any(forbidden.match(path, finding.symbol) for path in self._paths(finding))
        return is_listed or finding.subject in forbidden.included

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
    """Tell whether the change moves work between two gated branches. A fork can name its branch anything."""
    context = facts.context
    return not context.from_fork and (context.branch, context.base_branch) in facts.policy.promotions


def _as_set(finding: Finding, level: Level) -> Level:
    """Apply the level that a policy sets. It does not raise a rule's milder cases, such as an addition to a hub."""
    is_milder = finding.rule in CATALOG and finding.level < CATALOG[finding.rule].level
    return min(finding.level, level) if is_milder else level
