"""Switches that stand in no tool's settings: Rust's lint attributes, variables in CI, and tests named in data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.losses import Loss
from scopegate.languages import language_of
from scopegate.model.change import Change, FileChange
from scopegate.model.finding import Confidence
from scopegate.model.kinds import Kind
from scopegate.model.paths import name_of

RULE = "check-weakened"

_CRATE_ATTRIBUTE = r"(?m)^#!\[(deny|forbid|allow|warn)\(([\w:,\s]+)\)\]"
_DENYING = ("deny", "forbid")
_VARIABLE = r"\s*(?:export )?([A-Z][A-Z_\d]*) ?[:?]?[:=] ?[\"']?(true|false|\d+(?:\.\d+)?)[\"']?\s*(?:#|$)"
_COVERAGE_FLOOR = r"(?=.*COV)(?=.*(?:MIN|THRESHOLD|FLOOR|TARGET|REQUIRED))"
_RUNS_TESTS = r"(?:RUN|ENABLE)_\w*(?:TESTS?|E2E)$"
_SKIPS_TESTS = r"(?:SKIP|DISABLE)_\w*(?:TESTS?|E2E)$"
_MARKERS = r"\s*(?:export )?[A-Z_]*MARK(?:ERS?|S|EXPR) ?[:?+]?[:=]"
_TEST_KEY = r"[\"']?tests?[\"']? ?[=:] ?\S"

Lines = Iterable[tuple[int, str]]


class _Assignment(NamedTuple):
    value: float = 0
    line: int | None = None


def in_crates(change: Change) -> Iterator[Loss]:
    """Find the lints that a crate no longer denies."""
    for file in change.files:
        if not (file.new and file.is_handwritten and "#![" in file.before):
            continue
        before, after = _lint_levels(file.before), _lint_levels(file.after)
        for lint, level in before.items():
            if level not in _DENYING or after.get(lint) in _DENYING:
                continue
            line = next((number for number, text in file.added_lines() if lint in text), None)
            if lint in after:
                yield Loss(RULE, Confidence.CERTAIN, file, "Turned down or off: {}.", lint, line)
            elif not _is_denied_elsewhere(lint, change):
                yield Loss(RULE, Confidence.LIKELY, file, "No longer switched on: {}.", lint, line)


def in_variables(files: Sequence[FileChange]) -> Iterator[Loss]:
    """Find the variables that, by their names, now ask for less."""
    for file in files:
        if file.old and file.new and file.is_handwritten and file.kind is not Kind.TEST:
            yield from _values(file)
            yield from _markers(file)


def in_tables(files: Sequence[FileChange]) -> Iterator[Loss]:
    """Find a `test` key of a data file that is commented out, as in a registry whose entries each name their test."""
    for file in files:
        if file.kind is not Kind.CONFIG:
            continue
        gone = {text.strip() for _, text in file.removed_lines() if re.match(_TEST_KEY, text.strip())}
        if not (gone := gone - {text.strip() for _, text in file.added_lines()}):
            continue
        from scopegate.code.parsed import ParsedFile  # few changes get this far

        after = ParsedFile(language_of(file.path), file.after)
        for number, text in file.added_lines():
            if text.strip().lstrip("#/").strip() in gone and not after.is_code(number):
                says = "A case was commented out in {}."
                yield Loss("test-skipped", Confidence.LIKELY, file, says, name_of(file.path), number)


def _lint_levels(source: str) -> dict[str, str]:
    attributes = re.findall(_CRATE_ATTRIBUTE, source)
    return {lint: level for level, lints in attributes for lint in lints.replace(",", " ").split()}


def _is_denied_elsewhere(lint: str, change: Change) -> bool:
    name = lint.rpartition(":")[2]
    added = (text for file in change.files for _, text in file.added_lines())
    return any(name in text and re.search("deny|forbid|-D", text) for text in added)


def _values(file: FileChange) -> Iterator[Loss]:
    before, after = _assignments(file.removed_lines()), _assignments(file.added_lines())
    for name in before | after:
        was, (now, line) = before.get(name, _Assignment()).value, after.get(name, _Assignment())
        if line and now < was and re.match(_COVERAGE_FLOOR, name):
            yield Loss(RULE, Confidence.CERTAIN, file, f"{{}} falls from {was:g} to {now:g}.", name, line)
        elif (now < was and re.match(_RUNS_TESTS, name)) or (now > was and re.match(_SKIPS_TESTS, name)):
            yield Loss(RULE, Confidence.LIKELY, file, "Fewer tests may run, by a change to {}.", name, line)


def _assignments(lines: Lines) -> dict[str, _Assignment]:
    found = {}
    for number, text in lines:
        if match := re.match(_VARIABLE, text):
            found[match[1]] = _Assignment(float({"true": "1", "false": "0"}.get(match[2], match[2])), number)
    return found


def _markers(file: FileChange) -> Iterator[Loss]:
    before, after = _deselected(file.removed_lines()), _deselected(file.added_lines())
    for name in sorted(after.keys() - before.keys()):
        yield Loss(RULE, Confidence.LIKELY, file, "Now left out of a check: {}.", name, after[name])


def _deselected(lines: Lines) -> dict[str, int]:
    return {
        name: number for number, text in lines if re.match(_MARKERS, text) for name in re.findall(r"\bnot (\w+)", text)
    }
