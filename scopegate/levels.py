"""The level of a finding under a policy: `levels`, then `trust`, then `agents`."""

from scopegate.model.catalog import CATALOG
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.level import Level


def level_of(finding: Finding, facts: Facts) -> Level:
    policy, rule = facts.policy, finding.rule
    level = _as_set(finding, policy.levels[rule]) if rule in policy.levels else finding.level
    floor = Level.REVIEW if level is Level.FORBID else Level.OFF
    for trust in policy.trust:
        if rule in trust.levels and facts.author.is_surely(trust.who):
            paths = [finding.path] if finding.path else [path for file in facts.change.files for path in file.paths]
            if not trust.paths or all(path in trust.paths for path in paths):
                level = min(level, max(trust.levels[rule], floor))
    if facts.author.agent:
        if rule in policy.agents.levels:
            level = max(level, _as_set(finding, policy.agents.levels[rule]))
        if rule == "forbidden-path" and finding.path and finding.path in policy.agents.forbidden:
            level = Level.FORBID
    return min(level, Level.NOTE) if is_promotion(facts) else level


def is_promotion(facts: Facts) -> bool:
    """A fork can name its branch anything, so only this repository's branches count."""
    context = facts.context
    return not context.from_fork and (context.branch, context.base_branch) in facts.policy.promotions


def _as_set(finding: Finding, level: Level) -> Level:
    """Raising a rule does not raise its milder cases, such as an addition to a hub or a secret in a test fixture."""
    is_milder = finding.rule in CATALOG and finding.level < CATALOG[finding.rule].level
    return min(finding.level, level) if is_milder else level
