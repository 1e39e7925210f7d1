"""tests-missing: source gains code, and no test does."""

from collections.abc import Iterator

from scopegate.code.changed import ChangedCode
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.wording import counted


def check(facts: Facts) -> Iterator[Finding]:
    files, code = facts.change.files, facts.code
    if any(_gains_tests(file, code) for file in files):
        return
    if sources := sorted((file for file in files if _gains_code(file, code)), key=lambda file: -file.added):
        evidence = (Evidence.first_change(facts.change, file) for file in sources[:3])
        message = f"{counted(len(sources), 'source file')} gained code, and no test did."
        yield Finding.of("tests-missing", None, message, *evidence)._replace(subject="tests")


def _gains_code(file: FileChange, code: ChangedCode) -> bool:
    after = code.parse(file.new)
    if file.kind is not Kind.SOURCE or not after or after.language.role != "program":
        return False
    return any(after.is_code(line) for line, _ in file.added_lines()) and not code.is_cosmetic(file)


def _gains_tests(file: FileChange, code: ChangedCode) -> bool:
    if file.kind is Kind.TEST:
        return bool(file.added)
    return any(each.new and code.is_test_code(file, each.new) for each in code.definitions_in(file))
