"""test-removed, test-skipped and assertion-weakened.

Each compares before with after. The hunks decide first whether anything can have been weakened, and only then is
the code that parses imported.
"""

from collections.abc import Iterator

from scopegate.checks.losses import Loss, findings_of
from scopegate.checks.weakening import triage
from scopegate.checks.weakening.suites import lists
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding


def check(facts: Facts) -> Iterator[Finding]:
    return findings_of(facts, _losses(facts))


def _losses(facts: Facts) -> Iterator[Loss]:
    files = [file for file in facts.change.files if file.is_handwritten]
    tests = [file for file in files if triage.holds_tests(file)]
    if any(map(triage.may_weaken_tests, tests)):
        from scopegate.checks.weakening.suites import compare

        yield from compare.losses(facts.change, tests)
    if edited := [file for file in tests if file.added and file.removed]:
        from scopegate.checks.weakening.suites import bounds

        yield from bounds.losses(facts.change, edited)
    yield from lists.losses(facts.change, files)
    if scripts := list(filter(triage.steers_tests, tests)):
        from scopegate.checks.weakening.suites import runners

        yield from runners.losses(facts.change, scripts)
