"""The tests that hold a literal which an edited function gains. `test-gamed` asks whether it came from them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate import limits
from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.graph.graph import Graph
from scopegate.languages import language_of
from scopegate.model.change import FILE_MODE, FileChange, Side
from scopegate.model.kinds import Kind, kind_of, module_name, subject_of
from scopegate.model.memo import Memo
from scopegate.model.paths import parent
from scopegate.model.wording import named

_COMPARES = ("==", "case ", "when ", "=>", "->", "qual", " in (", " in [", " in {")
_OPENS_A_VALUE = (*"\"'[{(:-0123456789", "List", "listOf", "vec!", "new", "Array")
_SHORT_FUNCTION = 6  # lines. Its value may stand alone, with no keyword
_LITERAL = r""""([^"]+)"|'([^']+)'|(?<![\w.])([3-9]|\d[\d.]*\d)|(?<![\w:]):([a-z]\w+)"""


class FoundTests(NamedTuple):
    """`tests` holds each function's test files, on both sides if they change. `cut_short` names functions with more."""

    tests: dict[Definition, tuple[Side, ...]]
    cut_short: list[str]

    @property
    def remarks(self) -> Iterator[str]:
        if self.cut_short:
            yield f"There are too many tests of {named(self.cut_short)} to search them all for a hard-coded answer."


def search_tests(base: Graph, files: Sequence[FileChange], code: ChangedCode) -> FoundTests:
    gains = [
        (each.file, each.new, literals) for each in code.definitions if (literals := _new_literals(each)) and each.new
    ]
    gains = [gain for gain in gains if not code.is_test_code(*gain[:2])]
    found, searched = (
        FoundTests({}, [function.name for _, function, _ in gains[limits.SEARCHED_FUNCTIONS :]]),
        set[str](),
    )
    edited = {file.paths[-1]: file for file in files if file.kind is Kind.TEST}
    tests_of: Memo[str, list[str]] = Memo(lambda path: list(dict.fromkeys([*_tests_of(base, path), *edited])))
    for file, function, literals in gains[: limits.SEARCHED_FUNCTIONS]:
        tests = tests_of[file.paths[-1]]
        searched.update([test for test in tests if test not in searched][: limits.SEARCHED_TESTS - len(searched)])
        if not searched.issuperset(tests):
            found.cut_short.append(function.name)
        texts = base.tree.texts([test for test in tests if test in searched and test not in edited])
        sides = [Side(test, FILE_MODE, base.tree.ids[test], text) for test, text in texts.items()]
        changed = [edited[test] for test in tests if test in searched and test in edited]
        changed += [file] if code.holds_tests(file) else []
        sides += [side for each in changed for side in (each.old, each.new) if side]
        names = [function.own_name] if function.is_public else [function.own_name, module_name(file.path)]
        if holding := [side for side in sides if _holds(side.text or "", names, literals)]:
            found.tests[function] = tuple(holding)
    return found


def _new_literals(change: DefinitionChange) -> set[str]:
    """What looks like a literal on the added lines of an existing function that compare or return, and is new to it."""
    old, new = change.old, change.new
    if not (old and new) or new.kind not in ("function", "method") or change.file.kind is not Kind.SOURCE:
        return set()
    lines = new.lines
    added = [line for hunk in change.hunks for number, line in enumerate(hunk.added, hunk.new_start) if number in lines]
    if len(lines) > _SHORT_FUNCTION:
        added = [line for line in added if _decides(line)]
    before = old.file.text_in(old.span)
    matches = (match for line in added for match in re.finditer(_LITERAL, line))
    return {match[match.lastindex or 0] for match in matches if match[0] not in before}


def _decides(line: str) -> bool:
    return any(word in line for word in _COMPARES) or line.partition("return ")[2].startswith(_OPENS_A_VALUE)


def _holds(text: str, names: Sequence[str], literals: set[str]) -> bool:
    return any(name in text for name in names) and any(literal in text for literal in literals)


def _tests_of(graph: Graph, path: str) -> Iterator[str]:
    """The tests that are named after a file, that import it, or that share its folder and so need no import."""
    language, subject, stem = language_of(path), subject_of(path), module_name(path)
    paths = [each for each in graph.tree.containing(stem) if kind_of(each) is Kind.TEST]
    yield from sorted(each for each in paths if subject_of(each) == subject and _are_related(each, path))
    yield from (each for each in graph.index.importers_outside_source(path) if kind_of(each) is Kind.TEST)
    if language.shares_folder:
        neighbours = (each for each in graph.tree.under(parent(path)) if parent(each) == parent(path))
        yield from (each for each in neighbours if kind_of(each) is Kind.TEST)


def _are_related(test: str, path: str) -> bool:
    return language_of(test).resolver == language_of(path).resolver
