"""stray-file and stray-edit: a file or a definition with no tie to the ask, nor to the edits that answer it."""

from collections.abc import Iterator

from scopegate import limits
from scopegate.checks.strays import edits
from scopegate.checks.strays.findings import strays
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding


def check(facts: Facts) -> Iterator[Finding]:
    files = _candidates(facts)
    found = list(strays(facts, files)) if 0 < len(files) <= limits.STRAY_FILES else []
    yield from found
    yield from edits.check(facts, reported={finding.path for finding in found})


def remarks(facts: Facts) -> Iterator[str]:
    """Say so if the change is too large for these rules."""
    count = len(_candidates(facts))
    if count > limits.STRAY_FILES:
        yield (
            f"The change has {count:,} handwritten files, over the limit of {limits.STRAY_FILES} for `stray-file`, "
            "so they were not compared with the ask."
        )
    yield from edits.remarks(facts)


def _candidates(facts: Facts) -> list[FileChange]:
    """The files that could be strays. Once a person has set a scope, that decides instead."""
    if any(scope.by_person for scope in facts.scopes.all):
        return []
    return [file for file in facts.change.files if file.is_handwritten]
