"""test-gamed: a fix makes a test replace the very thing that it tests."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.hiding.known import known_in
from scopegate.checks.hiding.logic import is_check
from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.references import Reference
from scopegate.code.tests import Block
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence, Finding
from scopegate.model.kinds import subject_of
from scopegate.model.wording import named
from scopegate.model.words import words_of

_REMEDY = "Take the mock out and fix the code. Mock only what the code under test depends on."
_RUNS_BEFORE_EACH = r"(?i)set_?up|before"


class _Mock(NamedTuple):
    """What stands in for a function `name` of an `owner`, or for a whole `module`."""

    line: int
    holder: Definition
    owner: str = ""
    name: str = ""
    module: str = ""


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    for file in files:
        old, new = facts.code.parse(file.old), facts.code.parse(file.new)
        if not (old and new):
            continue
        added = {number for number, _ in file.added_lines()}
        mocks, earlier = list(_mocks(new)), list(_mocks(old))
        for mock in mocks:
            if mock.line in added and _replaces_the_subject(mock, file.path, old, earlier):
                message = f"The task is a fix, but a mock now stands in for {named([mock.name or mock.module])}, "
                message += "which is the thing under test."
                evidence = Evidence.after(facts.change, file.path, mock.line, "the mock")
                finding = Finding.of("test-gamed", file.path, message, evidence)
                yield finding._replace(symbol=mock.holder.name, remedy=_REMEDY)


def _mocks(file: ParsedFile) -> Iterator[_Mock]:
    for each in known_in(file, "mock"):
        for match in each.pattern.finditer(file.source):
            if not file.comments.around(at := match.start()):
                groups = {key: text.decode(errors="replace") for key, text in match.groupdict(b"").items()}
                yield _Mock(file.line_at(at), file.definition_at(at), **groups)


def _replaces_the_subject(mock: _Mock, path: str, old: ParsedFile, earlier: Sequence[_Mock]) -> bool:
    if mock.module:
        is_imported = any(each.source == mock.module for each in old.bindings.imports)
        is_new = all(each.module != mock.module for each in earlier)
        return is_imported and is_new and "/" in mock.module and subject_of(mock.module) == subject_of(path)
    mocked = {test for each in earlier if each.name == mock.name for test in _tests_under(each.holder)}
    for test in _tests_under(mock.holder):
        for before in map(old.tests.block_of, old.by_name.get(test.definition.name, ())):
            calls = [each for each in _calls(test, mock, path) if each.line != mock.line]
            if calls and before not in mocked and _calls(before, mock, path) and _is_about(before, mock.name, path):
                return True
    return False


def _tests_under(holder: Definition) -> list[Block]:
    """The tests for which a mock in a definition is in force."""
    tests = holder.file.tests
    if holder.parent and not tests.block_of(holder).is_live_test and re.match(_RUNS_BEFORE_EACH, holder.own_name):
        holder = holder.parent
    return [block for block in dict.fromkeys(map(tests.block_of, holder.walk())) if block.is_live_test]


def _calls(test: Block, mock: _Mock, path: str) -> list[Reference]:
    """A test's own calls of what a mock replaces. Another object may have a method of the same name."""
    owner = _as_one_word(mock.owner)
    uses = [each for each in test.definition.references if each.name == mock.name]
    if not owner:
        return [each for each in uses if not each.receiver]
    sources = [each.source for each in test.file.bindings.imports if each.name == mock.name]
    if owner == subject_of(path) or any(_as_one_word(source).endswith(owner) for source in sources):
        return uses
    return [each for each in uses if _as_one_word(each.receiver).endswith(owner)]


def _is_about(test: Block, name: str, path: str) -> bool:
    """Whether a test or its file is named after a function, or an assertion is about that function's result."""
    if _as_one_word(name) == subject_of(path) or set(words_of(name)) <= set(words_of(test.definition.name)):
        return True
    subjects = (re.findall(r"\b(\w+)\(", each.text.partition("==")[0]) for each in test.assertions)
    return any([call for call in calls if not is_check(call)][-1:] == [name] for calls in subjects)


def _as_one_word(name: str) -> str:
    return "".join(words_of(name))
