"""check-weakened and workflow-privilege: CI files, task runners and the settings of tools, before and after."""

from collections.abc import Iterator

from scopegate.checks.ci import switches, triage
from scopegate.checks.losses import Loss, findings_of
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding


def check(facts: Facts) -> Iterator[Finding]:
    return findings_of(facts, _losses(facts))


def _losses(facts: Facts) -> Iterator[Loss]:
    yield from switches.losses([file for file in facts.change.files if file.is_handwritten])
    if settings := [file for file in facts.change.files if triage.is_tooling(file)]:
        from scopegate.checks.ci import compare

        yield from compare.losses(facts, settings)
