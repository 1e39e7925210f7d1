"""The level of a finding under a policy: `levels`, then `trust`, then `agents`."""

from scopegate.model.catalog import CATALOG
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.policy import Trust


def level_of(finding: Finding, facts: Facts) -> Level:
    policy, rule = facts.policy, finding.rule
    level = _as_set(finding, policy.levels[rule]) if rule in policy.levels else finding.level
    floor = Level.REVIEW if level is Level.FORBID else Level.OFF
    for trust in policy.trust:
        if rule in trust.levels and facts.author.is_surely(trust.who) and _covers(trust, finding, facts):
            level = min(level, max(trust.levels[rule], floor))
    if facts.author.agent:
        if rule in policy.agents.levels:
            level = max(level, _as_set(finding, policy.agents.levels[rule]))
        if rule == "forbidden-path" and finding.path and finding.path in policy.agents.forbidden:
            level = Level.FORBID
    return min(level, Level.NOTE) if is_promotion(facts) else level


def is_promotion(facts: Facts) -> bool:
    """Tell whether the change moves work between two gated branches. A fork can name its branch anything."""
    context = facts.context
    return not context.from_fork and (context.branch, context.base_branch) in facts.policy.promotions


def _covers(trust: Trust, finding: Finding, facts: Facts) -> bool:
    """Tell whether a finding lies within a trust's paths. One about the whole change needs files, and all inside."""
    if not trust.paths:
        return True
    if finding.path:
        return finding.path in trust.paths
    files = facts.change.files
    return bool(files) and all(file.as_matched(path) in trust.paths for file in files for path in file.paths)


def _as_set(finding: Finding, level: Level) -> Level:
    """Apply the level that a policy sets. It does not raise a rule's milder cases, such as an addition to a hub."""
    is_milder = finding.rule in CATALOG and finding.level < CATALOG[finding.rule].level
    return min(finding.level, level) if is_milder else level
