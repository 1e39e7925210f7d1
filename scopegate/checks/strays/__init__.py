"""stray-file: a file with no tie to the ask, nor to the files that answer it."""

from collections.abc import Iterator

from scopegate.checks.strays.findings import strays
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding

MOST_FILES = 100  # a larger change is a sweep, and `oversized` speaks for it


def check(facts: Facts) -> Iterator[Finding]:
    files = [file for file in facts.change.files if file.is_handwritten]
    if 0 < len(files) <= MOST_FILES and not any(scope.by_person for scope in facts.scopes.all):
        yield from strays(facts, files)
