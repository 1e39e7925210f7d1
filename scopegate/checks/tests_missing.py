"""tests-missing: source gains code, and no test does."""

from collections.abc import Iterator

from scopegate.checks.weakening import triage
from scopegate.model.change import FileChange, is_code
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind, suffix_of
from scopegate.model.wording import counted

_SELDOM_TESTED = ("css", "scss", "sass", "less", "html", "pyi")


def check(facts: Facts) -> Iterator[Finding]:
    files = facts.change.files
    sources = [file for file in files if _gains_code(file)]
    if sources and not any(map(_gains_tests, files)):
        sources.sort(key=lambda file: -file.added)
        evidence = (Evidence.first_change(facts.change, file) for file in sources[:3])
        message = f"{counted(len(sources), 'source file')} changed, and no test did."
        yield Finding.of("tests-missing", None, message, *evidence)._replace(subject="tests")


def _gains_code(file: FileChange) -> bool:
    if file.kind is not Kind.SOURCE or suffix_of(file.path) in _SELDOM_TESTED:
        return False
    return any(is_code(line) for _, line in file.added_lines())


def _gains_tests(file: FileChange) -> bool:
    return bool(file.added) and (file.kind is Kind.TEST or (triage.holds_tests(file) and any(triage.test_hunks(file))))
