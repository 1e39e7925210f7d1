"""Where a construct starts and ends, and what stands around it."""

import re
from bisect import bisect_right
from enum import Enum
from typing import NamedTuple, Protocol

DEEPEST = 40


class Span(NamedTuple):
    start: int
    end: int


class Guard(Enum):
    CONDITION = "condition"
    FUNCTION = "function"
    TRY = "try"  # its span holds only the handlers, or the heading of a `with`


class Layout(Protocol):
    def is_code(self, at: int) -> bool:
        """False in a comment or a string."""

    def statement(self, at: int) -> Span:
        """The call, assertion or mark at this offset."""

    def block(self, at: int) -> Span:
        """The definition that starts here, with its decorators."""

    def items(self, at: int) -> list[Span]:
        """The items of the list that opens here."""

    def guards(self, at: int, since: int) -> list[tuple[Guard, Span]]:
        """What encloses this offset and starts no earlier than `since`, innermost first."""


class Indented:
    """The layout of a language with no grammar here. `prose` matches its comments and strings."""

    def __init__(self, text: str, prose: str) -> None:
        # Line ends go too, so that a command with a long string or a continuation is one line.
        blanked = re.sub(prose, lambda found: found[0][0].ljust(len(found[0]), "\0"), text, flags=re.MULTILINE)
        self._code = blanked.replace("\\\n", "  ")
        self._lines = [Span(*found.span(1)) for found in re.finditer(r"(?m)^[ \t]*([^\s].*)", self._code)]
        self._ends, self._parents = self._nest()

    def is_code(self, at: int) -> bool:
        return self._code[at] != "\0"

    def statement(self, at: int) -> Span:
        return Span(at, self._ends[self._line(at)])

    def block(self, at: int) -> Span:
        first = line = self._line(at)
        while (
            first > max(line - DEEPEST, 0)
            and self._is(first - 1, r"@(?!test )|#?\[\w")
            and self._ends[first - 1] <= self._lines[first].start
        ):
            first -= 1
        return Span(min(at, self._lines[first].start), self._ends[line])

    def items(self, at: int) -> list[Span]:
        return []

    def guards(self, at: int, since: int) -> list[tuple[Guard, Span]]:
        line = self._line(at)
        inline = self._is(line, r".*? (?:if|unless|&&|\|\|) ")
        found = [(Guard.CONDITION, self._lines[line])] if inline else []
        for _ in range(DEEPEST):
            if line < 0 or self._lines[line].start < since:
                break
            if self._is(line, r"(?:\} )?(?:if|unless|els|elif|case|when|catch|rescue)"):
                found.append((Guard.CONDITION, Span(self._lines[line].start, self._ends[line])))
            line = self._parents[line]
        return found

    def _line(self, at: int) -> int:
        line = max(bisect_right(self._lines, (at, len(self._code))) - 1, 0)
        return line + 1 if at >= self._lines[line].end and line + 1 < len(self._lines) else line

    def _is(self, line: int, regex: str) -> bool:
        return bool(re.compile(regex).match(self._code, *self._lines[line]))

    def _nest(self) -> tuple[list[int], list[int]]:
        """For each line: where its indented block ends, closing line included, and the line that it stands under."""
        ends, parents = [line.end for line in self._lines], []
        unclosed: list[tuple[int, int]] = []
        for number, line in enumerate(self._lines):
            depth = line.start - self._code.rfind("\n", 0, line.start)
            continues = self._is(number, r"[{})\]]|(?:end|fi|done|esac)\b") or self._is(number, r"[#/]\0*$")
            while unclosed and unclosed[-1][0] >= depth + continues:
                ends[unclosed.pop()[1]] = self._lines[number - 1].end
            parents.append(unclosed[-1][1] if unclosed else -1)
            if not continues:
                unclosed.append((depth, number))
        for _, number in unclosed:
            ends[number] = self._lines[-1].end
        return ends, parents
