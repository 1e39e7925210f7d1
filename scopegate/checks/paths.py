"""forbidden-path and protected-path: a change touches a path that the policy lists."""

from collections.abc import Iterator

from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.patterns import Patterns


def check(facts: Facts) -> Iterator[Finding]:
    policy = facts.policy
    yield from _matches(facts, "forbidden-path", policy.forbidden, "forbids {}")
    if facts.author.agent:
        yield from _matches(facts, "forbidden-path", policy.agents.forbidden, "forbids {} to agents")
    yield from _matches(facts, "protected-path", policy.protected, "protects {}")


def _matches(facts: Facts, rule: str, patterns: Patterns, says: str) -> Iterator[Finding]:
    """Report each changed path that the patterns match. `says` is the policy's clause, with a gap for the pattern."""
    if not patterns:
        return
    for file in facts.change.files:
        for path in file.paths:
            if pattern := patterns.match(file.as_matched(path)):
                clause = says.format(f"`{pattern.text}`")
                evidence = (
                    Evidence.first_change(facts.change, file, path),
                    facts.policy.source.evidence(pattern.line, clause),
                )
                yield Finding.of(rule, path, f"The policy {clause}.", *evidence)._replace(subject=pattern.text)
