"""code-lost: the markers of a merge conflict are left in a file."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from scopegate.checks.lost.lines import is_answered
from scopegate.checks.lost.quoting import Quotations, is_markdown
from scopegate.languages import language_of_file
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind, is_test_data, is_test_or_example, suffix_of
from scopegate.model.level import Level
from scopegate.model.similarity import worded_lines

_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")
_MARKER_LENGTH = 7
_EDIT_BLOCK = "SEARCH"  # the label with which a prompt shows a model how to write an edit
_STRICT_FORMATS = ("json", "jsonc", "yaml", "yml")  # no value in them can start a line with a marker
_REMEDY = "Resolve the conflict: keep what both sides need, and delete the marker lines."


class _Conflict(NamedTuple):
    """The lines of an opening and a closing marker. They are the same for a marker that has lost its partner."""

    first: int
    last: int


class _MarkerPlace(Enum):
    LIVE = auto()  # nothing here could show markers on purpose
    UNKNOWN = auto()
    QUOTED = auto()  # a string, a comment, a block of code in a document, or a test's data


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    for file in files:
        if not (conflicts := _new_conflicts(file)):
            continue
        reader = _ConflictReader(facts, file)
        levels = {conflict.first: level for conflict in conflicts if (level := reader.level_of(conflict))}
        if levels and not is_answered(facts, file, file.hunks):
            level = max(levels.values())
            evidence = [Evidence.after(facts.change, file.path, line, "a conflict marker") for line in levels]
            finding = Finding.of("code-lost", file.path, "Conflict markers are left in it.", *evidence, level=level)
            yield finding._replace(remedy=_REMEDY, confidence=Confidence.certain_if(level is Level.REVIEW))


def _new_conflicts(file: FileChange) -> list[_Conflict]:
    conflicts: list[_Conflict] = []
    is_open = False
    for line, text in file.added_lines():
        if _MARKER.match(text):
            first = conflicts.pop().first if is_open and text[0] == ">" else line
            conflicts.append(_Conflict(first, line))
            is_open = text[0] == "<"
    return conflicts


class _ConflictReader:
    """Tells a real conflict from one that a file shows. One side of a real one is what the base has there."""

    def __init__(self, facts: Facts, file: FileChange) -> None:
        self._file, self._quotations = file, Quotations(facts, file)
        self._lines = file.after.split("\n")
        self._added = {line for line, _ in file.added_lines()}
        self._replacing = {line for hunk in file.hunks if hunk.removed for line in hunk.new_lines}
        self._had_markers = any(map(_MARKER.match, file.before.split("\n")))
        self._is_plain_document = file.kind is Kind.DOCS and not is_markdown(file.path)

    def level_of(self, conflict: _Conflict) -> Level:
        place = self._place_of(conflict)
        if place is _MarkerPlace.LIVE:
            return Level.REVIEW
        label = self._lines[conflict.first - 1][_MARKER_LENGTH:].strip()
        if self._had_markers or not label:  # git labels its markers, and reStructuredText underlines titles so
            return Level.OFF
        inside = range(conflict.first + 1, conflict.last)
        holds_old_lines = bool(worded_lines(self._lines[line - 1] for line in inside if line not in self._added))
        if place is _MarkerPlace.QUOTED or label == _EDIT_BLOCK:
            return Level.WARN if holds_old_lines else Level.OFF
        replaces_old_lines = conflict.first in self._replacing and not self._is_plain_document
        return Level.REVIEW if inside and (holds_old_lines or replaces_old_lines) else Level.WARN

    def _place_of(self, conflict: _Conflict) -> _MarkerPlace:
        file = self._file
        language = language_of_file(file.path, file.after)
        is_sample = is_test_or_example(file.path)
        if is_test_data(file.path) or (is_sample and not language.has_definitions):
            return _MarkerPlace.QUOTED
        if self._quotations.hold(conflict.first):
            return _MarkerPlace.QUOTED
        if is_sample or self._had_markers:
            return _MarkerPlace.UNKNOWN
        is_strict = suffix_of(file.path) in _STRICT_FORMATS or file.kind is Kind.LOCKFILE
        return _MarkerPlace.LIVE if is_strict or self._quotations.are_known else _MarkerPlace.UNKNOWN
