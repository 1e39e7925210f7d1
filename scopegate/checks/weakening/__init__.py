"""test-removed, test-skipped and assertion-weakened: the tests before a change, compared with those after it."""

from collections.abc import Iterator

from scopegate.checks.losses import findings_of
from scopegate.checks.reading import swept_tests
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding


def check(facts: Facts) -> Iterator[Finding]:
    files = [file for file in facts.change.files if facts.code.holds_tests(file)]
    if files or facts.impact.support.users:
        from scopegate.checks.weakening.compare import losses  # a change with no tests need not load the rules

        found = list(findings_of(facts, losses(facts, files)))
        swept = swept_tests(facts.change.files) if found else set()
        for finding in found:
            is_doubtful = finding.rule in ("assertion-weakened", "not-scanned") and not finding.confidence
            yield finding._replace(is_routine=True) if is_doubtful and finding.path in swept else finding
