"""Put some lines of a file's old version into its present one, and keep every other byte."""

import codecs
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Span
from scopegate.git.diff import decode
from scopegate.languages import language_of_file


class Version:
    """A file's lines as they are stored, numbered from 0, and its definitions."""

    def __init__(self, path: str, content: bytes) -> None:
        self.path, self.content = path, content
        self.mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        self.lines: list[bytes] = re.findall(rb"[^\n]*\n|[^\n]+", content.removeprefix(self.mark))
        self.line_end = b"\r\n" if 2 * content.count(b"\r\n") > content.count(b"\n") else b"\n"
        text = decode(content) or ""
        self.parsed = ParsedFile(language_of_file(path, text), text)
        self._tops: dict[Definition, int] = {}

    def lines_in(self, span: Span) -> range:
        first, last = self.parsed.line_at(span.start), self.parsed.line_at(max(span.end - 1, span.start))
        return range(first - 1, min(last, len(self.lines)))

    def lines_of(self, definition: Definition) -> range:
        """A definition's lines, with its decorators and the comments above it."""
        lines = self.lines_in(Span(definition.documented.start, max(definition.documented.end, definition.span.end)))
        return range(self._tops.get(definition, lines.start), lines.stop)

    def detach_comments(self, other: "Version", partners: Mapping[Definition, Definition]) -> None:
        """Take from each definition the comments above it that the other version has elsewhere, and a `#!` line.

        So a licence stays when the function that was put right under it goes. `partners` are the other's definitions.
        """
        own, others = (Counter(map(each._text_in, each.parsed.comments)) for each in (self, other))
        shared = {text for text in own if own[text] == others[text] or text.startswith("#!")}
        for definition in self.parsed.definitions:
            partner = partners.get(definition)
            attached = set(map(other._text_in, other._comments_above(partner))) if partner else set()
            for comment in self._comments_above(definition):
                text, below = self._text_in(comment), self.lines_in(comment).stop
                if text not in shared or text in attached or below >= definition.lines.start:
                    break
                self._tops[definition] = below

    def _comments_above(self, definition: Definition) -> list[Span]:
        if definition.file is not self.parsed:
            return []
        return self.parsed.comments.within(Span(definition.documented.start, definition.span.start))

    def _text_in(self, span: Span) -> str:
        return " ".join(self.parsed.text_in(span).split())

    def own_lines(self, holder: Definition) -> list[int]:
        """The lines of a definition that are not blank, and belong to none inside it."""
        inner = {line for child in holder.children for line in self.lines_of(child)}
        return [line for line in self.lines_of(holder) if line not in inner and self.lines[line].strip()]

    def blank_above(self, line: int) -> range:
        first = line
        while first and not self.lines[first - 1].strip():
            first -= 1
        return range(first, line)

    def blank_from(self, line: int) -> range:
        stop = line
        while stop < len(self.lines) and not self.lines[stop].strip():
            stop += 1
        return range(line, stop)

    def indent_of(self, definition: Definition) -> bytes:
        line = self.lines[self.lines_of(definition).start]
        return line[: len(line) - len(line.lstrip())]


class _Piece(NamedTuple):
    """Lines of the result, and the blank ones above them. `first` and `last` are their places in the old version."""

    gap: list[bytes]
    lines: list[bytes]
    first: int | None
    last: int | None
    is_inserted: bool = False


class Splice:
    """Edits to the present version of one file. `successors` gives the present form of each old definition.

    The definitions that are `chosen` go back, so they show nothing of how the file is now laid out.
    """

    def __init__(
        self, old: Version, new: Version, successors: Mapping[Definition, Definition], chosen: Container[Definition]
    ) -> None:
        self.old, self.new, self._successors, self._chosen = old, new, successors, chosen
        self._anchors: dict[Definition, list[int]] = {}
        self._indents: dict[tuple[Definition, bytes], set[bytes]] = {}
        self.removed: set[int] = set()
        self.replaced: set[int] = set()
        self.restored: set[int] = set()  # of the old version
        self._pieces: defaultdict[int, list[_Piece]] = defaultdict(list)  # by the present line that they go before
        self._ends: dict[Definition, dict[int, int]] = {}
        self._origins: dict[int, int] = {}

    def remove(self, lines: range) -> None:
        self.removed.update(lines)
        self._anchors.clear()

    def replace(self, present: range, old: range, holder: Definition) -> None:
        self.replaced.update(present)
        gap = [self.new.lines[line] for line in self.new.blank_above(present.start)]
        self._add(present.start, gap, old, holder, is_inserted=False)

    def insert(self, old: range, holder: Definition) -> None:
        """Insert old lines after the nearest thing above them that their holder still has."""
        ends, present = self.aligned(holder), self._successors[holder]
        if holder not in self._anchors:
            self._anchors[holder] = sorted(line for line in ends if ends[line] not in self.removed)
        above = bisect_left(self._anchors[holder], old.start)
        top = self.new.lines_of(present.children[0]).start if present.parent and present.children else 0
        gap = self._converted(self.old.blank_above(old.start))
        self._add(ends[self._anchors[holder][above - 1]] + 1 if above else top, gap, old, holder, is_inserted=True)

    def aligned(self, holder: Definition) -> dict[int, int]:
        """Map an old definition's own lines, and the last line of each of its members, to the present ones."""
        if holder in self._ends:
            return self._ends[holder]
        present = self._successors[holder]
        old, new = self.old.own_lines(holder), self.new.own_lines(present)
        texts = [self.old.lines[line].strip() for line in old], [self.new.lines[line].strip() for line in new]
        ends = self._ends[holder] = {}
        for _, old_start, old_stop, new_start, new_stop in SequenceMatcher(None, *texts).get_opcodes():
            if old_stop - old_start == new_stop - new_start:
                ends.update(zip(old[old_start:old_stop], new[new_start:new_stop], strict=True))
        for child, successor in self._members(holder):
            before, after = self.old.lines_of(child), self.new.lines_of(successor)
            ends[before[-1]], self._origins[after.start] = after[-1], before.start
        self._origins |= {present_line: old_line for old_line, present_line in ends.items()}
        return ends

    def content(self) -> bytes:
        lines: list[bytes] = []
        previous = _Piece([], [], -1, -1)
        for piece, follows_removal in self._in_order():
            is_seam = follows_removal or piece.is_inserted or previous.is_inserted
            lines += (self._gap_between(previous, piece) if is_seam else piece.gap) + piece.lines
            previous = piece
        ended = [line if line.endswith(b"\n") else line + self.new.line_end for line in lines[:-1]]
        return self.new.mark + b"".join(ended + lines[-1:])

    def _members(self, holder: Definition) -> Iterator[tuple[Definition, Definition]]:
        for child in holder.children:
            successor = self._successors.get(child)
            if successor and successor.parent is self._successors[holder]:
                yield child, successor

    def _add(self, place: int, gap: list[bytes], old: range, holder: Definition, is_inserted: bool) -> None:
        self.aligned(holder)
        self.restored.update(old)
        lines = self._reindented(self._converted(old), holder)
        self._pieces[place].append(_Piece(gap, lines, old.start, old[-1], is_inserted))

    def _converted(self, old: range) -> list[bytes]:
        """Old lines, with the line ends that the file has now."""
        lines = self.old.lines[old.start : old.stop]
        if self.old.line_end == self.new.line_end:
            return lines
        return [re.sub(rb"\r?\n\Z", self.new.line_end, line) for line in lines]

    def _reindented(self, lines: list[bytes], holder: Definition) -> list[bytes]:
        """Indent old lines anew, if all their neighbours have been."""
        indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
        if (holder, indent) not in self._indents:
            others = ((old, new) for old, new in self._members(holder) if old not in self._chosen)
            found = {self.new.indent_of(new) for old, new in others if self.old.indent_of(old) == indent}
            self._indents[holder, indent] = found
        now = self._indents[holder, indent]
        if len(now) != 1 or indent in now:
            return lines
        return [min(now) + line.removeprefix(indent) if line.strip() else line for line in lines]

    def _in_order(self) -> Iterator[tuple[_Piece, bool]]:
        """Yield the pieces of the result, and whether something was removed just above each. The last has no lines."""
        gap: list[bytes] = []
        follows_removal = False
        for number, line in enumerate([*self.new.lines, b""]):
            for piece in sorted(self._pieces.get(number, ()), key=lambda each: each.first or 0):
                yield piece, follows_removal
                follows_removal = False
            if number in self.removed or number in self.replaced:
                gap, follows_removal = [], number in self.removed
            elif not line:
                yield _Piece(gap, [], len(self.old.lines), None), follows_removal
            elif line.strip():
                origin = self._origins.get(number)
                yield _Piece(gap, [line], origin, origin), follows_removal
                gap, follows_removal = [], False
            else:
                gap.append(line)

    def _gap_between(self, above: _Piece, below: _Piece) -> list[bytes]:
        """Choose the blank lines where an edit brings two pieces together. Old neighbours get their old spacing."""
        if above.last is not None:
            old = self.old.blank_from(above.last + 1)
            if old.stop == below.first or (above.is_inserted and below.lines and not below.gap):
                return self._converted(old)
        return below.gap if above.lines else []
