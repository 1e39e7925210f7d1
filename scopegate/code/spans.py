"""Places in a file's bytes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Spans:
    """Spans that nest or lie apart, searchable by position."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._spans = sorted(set(spans), key=lambda span: (span.start, -span.end))
        self._starts = [span.start for span in self._spans]
        self._outer: list[int] = []  # for each span, the index of the one around it
        for index, span in enumerate(self._spans):
            self._outer.append(self._holder(index - 1, span.start))

    def __iter__(self) -> Iterator[Span]:
        return iter(self._spans)

    def __bool__(self) -> bool:
        return bool(self._spans)

    def around(self, offset: int) -> Span | None:
        """The innermost span that holds an offset."""
        index = self._holder(bisect_right(self._starts, offset) - 1, offset)
        return self._spans[index] if index >= 0 else None

    def outer(self, span: Span) -> Span | None:
        """The one that lies around one of these spans."""
        index = self._outer[bisect_left(self._spans, (span.start, -span.end), key=lambda each: (each.start, -each.end))]
        return self._spans[index] if index >= 0 else None

    def within(self, span: Span) -> list[Span]:
        """Those that start inside a span, in order."""
        return self._spans[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def any_within(self, span: Span) -> bool:
        return bisect_left(self._starts, span.start) < bisect_left(self._starts, span.end)

    def _holder(self, index: int, offset: int) -> int:
        while index >= 0 and self._spans[index].end <= offset:
            index = self._outer[index]
        return index


def gaps(span: Span, taken: Iterable[Span]) -> Iterator[Span]:
    """What is left of a span without some others, which come in order of their starts."""
    position = span.start
    for start, end in taken:
        if start > position:
            yield Span(position, min(start, span.end))
        position = max(position, end)
    if position < span.end:
        yield Span(position, span.end)


def occurrences(source: bytes, name: str) -> Iterator[int]:
    """The offsets at which a name stands as a whole word."""
    word = name.encode(errors="surrogatepass")
    at = source.find(word) if word else -1
    while at >= 0:
        end = at + len(word)
        if not (_is_letter(source[max(at - 1, 0) : at]) or _is_letter(source[end : end + 1])):
            yield at
        at = source.find(word, end)


def _is_letter(byte: bytes) -> bool:
    return byte.isalnum() or byte == b"_"
