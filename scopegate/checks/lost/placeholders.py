"""code-lost: a remark such as "the rest is unchanged" stands in place of lines that arrive nowhere else."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.ask import is_named_by_person, sentences_of
from scopegate.checks.lost import LEAST_LOST
from scopegate.checks.lost.intent import Intent
from scopegate.checks.lost.lines import (
    Arrivals,
    is_answered,
    passages_of,
    removed_code,
    symbol_of,
    with_lost_lines,
    with_way_back,
)
from scopegate.checks.lost.phrases import Remark, Resemblance, plain_words
from scopegate.checks.lost.quoting import Quotations
from scopegate.code.parsed import ParsedFile
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Confidence, Evidence, Finding
from scopegate.model.kinds import Kind, is_markup, suffix_of
from scopegate.model.level import Level
from scopegate.model.wording import counted

# How a remark starts where the model of code knows no comments: in templates, a page's markup, or an unknown format.
# Some marks also start code, as in `--keep-existing` and `(rest lines)`, so a space or more words must follow them.
_OPENER = r"//|/\*|<!--|\{[#/!*]|\{\{!|<%#|@\*|\(\*|(?:#+|--|;+|%+|'|::|(?i:rem))[ .]|\((?:\.|\w+ \w+ \w)|\.\.\. |…"
_OPENER_IN_CODE = r"<!--|\.\.\. [^#/]|…"
_LONGEST = 200  # characters
_MANY_LINES = 8


class _Placeholder(NamedTuple):
    """A remark, with the passage that it stands in and the number of lines that are lost there."""

    line: int
    hunks: Sequence[Hunk]
    lost: int
    confidence: Confidence


def check(facts: Facts, files: Sequence[FileChange]) -> Iterator[Finding]:
    arrivals = Arrivals(facts.change.files)
    for file in files:
        if not (new := facts.code.parse(file.new)):
            continue
        remarks = _AddedRemarks(facts, file, new)
        if not remarks.by_line:
            continue
        if old := facts.code.parse(file.old):
            if found := [each for hunks in passages_of(file) for each in remarks.in_place_of(old, hunks, arrivals)]:
                yield _finding(facts, file, found)
        elif not file.old and (line := remarks.first_in_new_file()):
            evidence = Evidence.after(facts.change, file.path, line, "the placeholder")
            message = "A placeholder stands for code that this new file does not have."
            finding = Finding.of("code-lost", file.path, message, evidence, level=Level.WARN)
            yield finding._replace(remedy="Write the code out, or delete the comment.", confidence=Confidence.LIKELY)


class _AddedRemarks:
    """The comments, or the lines of prose, that a file gains and that hold some cue of a placeholder."""

    def __init__(self, facts: Facts, file: FileChange, new: ParsedFile) -> None:
        self._facts, self._file, self._new = facts, file, new
        self._quotations = Quotations(facts, file)
        is_plain_text = file.kind is Kind.DOCS and suffix_of(file.path) in ("", "txt")
        self._is_prose = is_plain_text or new.language.role == "prose"
        known = {text.strip() for _, text in file.removed_lines()}
        self._added = {line: text.strip() for line, text in file.added_lines() if text.strip() not in known}
        remarks = ((line, self._remark_on(line, text)) for line, text in self._added.items() if len(text) <= _LONGEST)
        self.by_line = {line: remark for line, remark in remarks if remark and remark.cues}

    def in_place_of(self, old: ParsedFile, hunks: Sequence[Hunk], arrivals: Arrivals) -> Iterator[_Placeholder]:
        """Find the placeholders in one passage of the change."""
        added = [line for hunk in hunks for line in hunk.new_lines]
        if not (lines := [line for line in added if line in self.by_line]):
            return
        lost, written = removed_code(old, hunks), sum(map(self._is_written, added))
        if len(lost) <= written:
            return
        lost_words = set(plain_words("\n".join(lost)))
        alike = {line: likeness for line in lines if (likeness := self.by_line[line].likeness(lost_words))}
        if not alike or arrivals.hold_most_of(lost) or is_answered(self._facts, self._file, hunks):
            return
        for line, likeness in alike.items():
            confidence = self._confidence(line, likeness, len(lost), written)
            if confidence is not None and not self._quotations.hold(line):
                yield _Placeholder(line, hunks, len(lost), confidence)

    def first_in_new_file(self) -> int | None:
        """A new file has lost nothing for certain, but its writer may have thought that it was editing another."""
        if is_named_by_person(self._facts, self._file.path):
            return None
        lines = (line for line, remark in self.by_line.items() if remark.is_stock_phrase)
        return next((line for line in lines if not (self._is_in_comment(line) or self._quotations.hold(line))), None)

    def _confidence(self, line: int, likeness: Resemblance, lost: int, written: int) -> Confidence | None:
        """Weigh the words against the loss: the less the one proves, the more the other must. None is no finding."""
        remark, is_plain = self.by_line[line], likeness is Resemblance.PLAIN
        stands_alone, is_large = 3 * written <= lost, lost - written >= _MANY_LINES
        is_narrative = self._is_in_comment(line) or (remark.continues_a_sentence and self._is_written(line + 1))
        if is_plain and remark.has_ellipsis and not is_narrative:
            is_certain = is_large or ((remark.cues > 1 or lost - written >= LEAST_LOST) and not self._is_excerpt)
        elif stands_alone and is_large and not self._is_asked:
            is_certain = likeness >= Resemblance.CLOSE and not self._explains(line)
            is_certain = is_certain or (self._is_prose and is_plain and remark.cues > 1)
        elif is_plain and stands_alone and not self._explains(line):
            is_certain = is_large or (lost > 1 and not (self._is_asked or self._is_excerpt))
        else:
            return None
        return Confidence.certain_if(is_certain and not self._may_mark_an_asked_cut(remark))

    def _may_mark_an_asked_cut(self, remark: Remark) -> bool:
        """Whether the ask is for less, and the remark has one cue. An ellipsis in a program is wrong even then."""
        is_gap_in_program = remark.has_ellipsis and self._file.kind in (Kind.SOURCE, Kind.TEST)
        return self._is_asked and remark.cues == 1 and not is_gap_in_program

    @cached_property
    def _is_asked(self) -> bool:
        return Intent(sentences_of(self._facts)).takes_away

    @property
    def _is_excerpt(self) -> bool:
        """Whether the file is sample code, which may leave parts out on purpose."""
        return self._file.kind in (Kind.EXAMPLE, Kind.DOCS) and not self._is_prose

    def _explains(self, line: int) -> bool:
        """Whether a remark is a sentence of a text, a line of a longer comment, or the heading of some code."""
        if self._is_prose:
            return not re.match(r"[*_> ]*[\[(<]", self.by_line[line].text)
        if self.by_line[line].may_be_a_heading:
            below = range(line + 1, min(line + 2, self._last_line) + 1)
            if any(map(self._does_something, below)):
                return True
        return self._is_in_comment(line) or self._is_written(line + 1)

    @cached_property
    def _last_line(self) -> int:
        return self._file.after.rstrip("\n").count("\n") + 1

    def _is_in_comment(self, line: int) -> bool:
        """Whether a remark is one line of a longer new comment."""
        neighbours = (each for each in (line - 1, line + 1) if each in self._added and each not in self.by_line)
        return any(plain_words(self._added[each]) and not self._new.is_code(each) for each in neighbours)

    def _is_written(self, line: int) -> bool:
        """Whether a line is new, and holds real code or prose."""
        return line in self._added and line not in self.by_line and self._does_something(line)

    def _does_something(self, line: int) -> bool:
        return plain_words(self._new.code_in(self._new.span_of_line(line))) not in ([], ["pass"])

    def _remark_on(self, line: int, text: str) -> Remark | None:
        span = self._new.span_of_line(line)
        if comments := self._new.comments.within(span):
            last = comments[-1]
            if last.end - last.start > 2 * _LONGEST:
                return None
            remark = Remark(self._new.text_in(last))
            is_about_its_line = last.end >= span.end and not remark.has_ellipsis and self._does_something(line)
            return None if is_about_its_line else remark
        if self._is_prose:
            return None if text.startswith(("#", "|")) else Remark(text)
        if not re.match(_OPENER_IN_CODE if self._quotations.are_known else _OPENER, text):
            return None
        remark = Remark(text)
        is_shown_on_a_page = is_markup(self._file.path) and remark.text.startswith("...") and remark.cues == 1
        return None if is_shown_on_a_page else remark


def _finding(facts: Facts, file: FileChange, found: Sequence[_Placeholder]) -> Finding:
    confidence = max(each.confidence for each in found)
    passages = {each.hunks[0]: each for each in found}.values()
    hunks = [hunk for each in passages for hunk in each.hunks]
    lost = counted(sum(each.lost for each in passages), "line")
    evidence = [Evidence.after(facts.change, file.path, each.line, "the placeholder") for each in found]
    message = f"A placeholder {'takes' if confidence else 'seems to take'} the place of {lost}."
    finding = Finding.of("code-lost", file.path, message, *evidence, level=None if confidence else Level.WARN)
    finding = finding._replace(confidence=confidence, symbol=symbol_of(facts, file, hunks))
    if Intent(sentences_of(facts)).takes_away:  # some of the lines may be meant to go
        return with_lost_lines(finding, file, hunks)
    return with_way_back(finding, facts, file, hunks, own=len(found))
