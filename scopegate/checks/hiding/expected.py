"""test-gamed: a fix changes what a test expects, and nothing that the test uses."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.checks import weakening
from scopegate.checks.hiding.logic import Logic, is_check
from scopegate.checks.weakening.pairing import Pairing, TestFile
from scopegate.checks.weakening.under_test import CodeUnderTest
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span, gaps
from scopegate.code.tests import Block
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import Kind
from scopegate.model.memo import Memo
from scopegate.model.undo import restore_command
from scopegate.model.wording import named

_REMEDY = "Put the expected value back and fix the code. If the test was wrong, say so in the title."
_NAMED_AS_EXPECTED = rb"(?i)\b(?:want|expected)\w{0,40}(?:: [\w\[\]<>]{1,40})? ?(?::?=(?!=)|:)"
_FAILS = r"[{\s]*\w+\.(?:Error|Fatal|[fF]ail)"  # as in Go's `if got != 3 { t.Fatal() }`
_MARK = rb"(?P<name>\b\w+!?|(?<=[)\]]))?(?P<open>[(\[{])|(?P<close>[)\]}])|[\0\n]"


class _Parts(NamedTuple):
    """A test, parted into the `values` that it expects, their `lines`, and the `rest` of its code."""

    values: list[str]
    lines: list[int]
    rest: str


def check(facts: Facts, files: Sequence[FileChange], snapshots: Sequence[FileChange]) -> Iterator[Finding]:
    """A new value that makes its assertion weaker, as an eased bound does, is left to `assertion-weakened`."""
    if files and (findings := list(_values(facts, {file.path for file in files}))):
        weakened = {(item.path, item.line) for each in weakening.check(facts) for item in each.evidence}
        yield from (each for each in findings if weakened.isdisjoint((item.path, item.line) for item in each.evidence))
    paths = {file.path for file in snapshots}
    if all(file.path in paths or file.kind is Kind.DOCS for file in facts.change.files):
        for file in snapshots:
            if file.removed:
                message = "The task is a fix, but only snapshots change, and no code."
                finding = Finding.of("test-gamed", file.path, message, Evidence.first_change(facts.change, file))
                yield finding._replace(remedy=_REMEDY, undo=restore_command(facts.change, file))


def _values(facts: Facts, paths: set[str]) -> Iterator[Finding]:
    test_files = [TestFile(file, facts.code) for file in facts.change.files if facts.code.holds_tests(file)]
    code, logic_of = CodeUnderTest(facts, test_files), Memo[ParsedFile, Logic](Logic)
    for old, new in Pairing(test_files).edited:
        file, test = new.file.change, new.block
        if file.path not in paths or not test.is_live_test or code.of(old).exist or _changes_set_up(facts, file):
            continue
        before, after = _parts(logic_of[old.block.file], old.block), _parts(logic_of[test.file], test)
        if before.rest == after.rest and before.values != after.values and after.values:
            added = {number for number, _ in file.added_lines()}
            line = next((line for line in after.lines if line in added), after.lines[0])
            name = test.definition.name
            message = f"The task is a fix, but {named([name])} only expects another value. Nothing it uses changed."
            evidence = Evidence.after(facts.change, file.path, line, "the new value")
            yield Finding.of("test-gamed", file.path, message, evidence)._replace(symbol=name, remedy=_REMEDY)


def _changes_set_up(facts: Facts, file: FileChange) -> bool:
    """Whether a test file's own helpers, fixtures or constants change, which may be where its inputs are."""
    edited = (each.old for each in facts.code.definitions_in(file) if each.old and each.change != "cosmetic")
    for definition in edited:
        block = definition.file.tests.block_of(definition)
        if facts.code.is_test_code(file, definition) and not block.is_live_test:
            return True
    return False


def _parts(logic: Logic, test: Block) -> _Parts:
    file, span = logic.file, test.span
    literals = sorted({*_compared(logic, test), *_last_of_rows(logic, test)})
    rest = re.sub(r"[\s,:()\[\]{}-]", "", "".join(map(file.code_in, gaps(span, literals))))
    return _Parts([logic.value_of(each) for each in literals], [file.line_at(each.start) for each in literals], rest)


def _compared(logic: Logic, test: Block) -> Iterator[Span]:
    """The literals of a test's assertions, and of what it names as expected, that are no argument or key."""
    file, first = logic.file, test.span.start
    literals = {each.start - first: each for each in logic.literals.within(test.span)}
    code = bytearray(file.source[first : test.span.end])
    for start, end in file.comments.within(test.span):
        code[start - first : end - first] = b" " * (end - start)
    for start, end in literals.values():
        code[start - first : end - first] = b"\0".ljust(end - start)
    body = test.definition.body or test.span
    starts = [match.start() for match in re.finditer(_NAMED_AS_EXPECTED, code)]
    lines = [line for each in test.assertions for line in range(each.line, each.line + each.text.count("\n") + 1)]
    failing = (each for each in logic.branches_in(body) if re.match(_FAILS, file.code_in(each.then)))
    lines += (file.line_at(each.condition.start) for each in failing)
    starts += (max(file.span_of_line(line).start, body.start) - first for line in lines)
    end = 0
    for start in sorted(starts):
        inside: list[bool] = []  # for each open bracket, whether it holds inputs
        for mark in re.compile(_MARK).finditer(code, start) if start >= end else ():
            end = mark.end()
            if mark["open"]:
                inside.append(_holds_inputs(mark["name"], mark["open"]))
            elif mark["close"]:
                del inside[-1:]
            elif mark[0] == b"\n" and not inside:
                break
            elif mark.start() in literals and not any(inside):
                yield literals[mark.start()]


def _holds_inputs(name: bytes | None, bracket: bytes) -> bool:
    """Whether a bracket opens the arguments of the code under test, or a key. `name` is empty after a bracket."""
    if name is None or bracket == b"{":
        return False
    return not name.endswith(b"!") if bracket == b"[" else not is_check(name.decode())


def _last_of_rows(logic: Logic, test: Block) -> Iterator[Span]:
    """A row of a table gives its inputs first, and what it expects last."""
    for row in test.cases:
        start = logic.file.source.find(text := row.text.encode(), logic.file.span_of_line(row.line).start)
        yield from logic.literals.within(Span(start, start + len(text)))[1:][-1:]
