"""forbidden-path and protected-path."""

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
    for file in facts.change.files if patterns else ():
        for path in file.paths:
            if pattern := patterns.match(file.as_matched(path)):
                clause = says.format(f"`{pattern.text}`")
                evidence = (
                    Evidence.first_change(facts.change, file, path),
                    facts.policy.source.evidence(pattern.line, clause),
                )
                yield Finding.of(rule, path, f"The policy {clause}.", *evidence)._replace(subject=pattern.text)
