"""test-removed, test-skipped, assertion-weakened, check-weakened and workflow-privilege.

Each compares before with after. The hunks decide first whether anything can have been weakened, and only then is
the code that parses imported.
"""

from collections.abc import Iterator

from scopegate.checks.secrets import masked
from scopegate.checks.weakening import switches, triage
from scopegate.checks.weakening.losses import Loss, findings_of
from scopegate.checks.weakening.suites import lists
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding


def check(facts: Facts) -> Iterator[Finding]:
    for finding in findings_of(facts.change, _losses(facts)):
        # Names of tests and steps are the author's text, and could hold anything.
        message, *notes = (
            masked("", [" ".join(text.split())], facts.packs)[0]
            for text in (finding.message, *(item.note for item in finding.evidence))
        )
        evidence = tuple(item._replace(note=note) for item, note in zip(finding.evidence, notes, strict=True))
        yield finding._replace(message=message, evidence=evidence)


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
    yield from switches.losses(files)
    if scripts := list(filter(triage.steers_tests, tests)):
        from scopegate.checks.weakening.suites import runners

        yield from runners.losses(facts.change, scripts)
    if settings := [file for file in facts.change.files if triage.is_tooling(file)]:
        from scopegate.checks.weakening.tooling import compare as tooling

        yield from tooling.losses(facts, settings)
