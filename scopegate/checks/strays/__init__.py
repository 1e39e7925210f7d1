"""The stray rules: a file, a definition or a line with no tie to the ask, nor to the edits that answer it."""

from collections.abc import Iterator

from scopegate.checks.strays import edits, files, in_passing
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding


def check(facts: Facts) -> Iterator[Finding]:
    found = list(files.check(facts))
    for finer in (edits, in_passing):
        found += finer.check(facts, reported={finding.path for finding in found})
    yield from found


def remarks(facts: Facts) -> Iterator[str]:
    """Say so if the change is too large for these rules."""
    yield from files.remarks(facts)
    yield from edits.remarks(facts)
