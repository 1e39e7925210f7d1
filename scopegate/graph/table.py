"""Rows of bytes packed into one, so that a reader decodes only the rows that it needs."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise


def pack(rows: Sequence[bytes | memoryview]) -> bytes:
    """Join rows, after a header of 64-bit offsets: where the first starts, and where each ends."""
    ends = array("Q", accumulate(map(len, rows), initial=8 * (len(rows) + 1)))
    return b"".join([ends.tobytes(), *rows])


class Table:
    """Reads what `pack` wrote, without copying it."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._data = memoryview(data)
        self._ends = self._data[: self._data[:8].cast("Q")[0]].cast("Q")

    def __getitem__(self, row: int) -> memoryview:
        return self._data[self._ends[row] : self._ends[row + 1]]

    def rows(self) -> list[memoryview]:
        return [self._data[start:end] for start, end in pairwise(self._ends)]

    def holding(self, part: bytes) -> Iterator[int]:
        """The rows that contain some bytes, which must not be empty."""
        pattern, position = re.compile(re.escape(part)), self._ends[0]
        while found := pattern.search(self._data, position):
            row = bisect_right(self._ends, found.start())
            yield row - 1
            position = self._ends[row]

    def text(self, row: int) -> str:
        return decoded(self[row])


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def decoded(data: bytes | memoryview) -> str:
    return str(data, "utf-8", "surrogatepass")
