"""Rows of bytes packed into one, so that a reader decodes only the rows that it needs."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise


def pack(rows: Sequence[bytes | memoryview]) -> bytes:
    ends = array("Q", accumulate(map(len, rows), initial=8 * (len(rows) + 1)))
    return b"".join([ends.tobytes(), *rows])


class Table:
    def __init__(self, data: bytes | memoryview) -> None:
        self._data = memoryview(data)
        self._ends = self._data[: self._data[:8].cast("Q")[0]].cast("Q")

    def __getitem__(self, row: int) -> memoryview:
        return self._data[self._ends[row] : self._ends[row + 1]]

    def rows(self) -> list[memoryview]:
        return [self._data[start:end] for start, end in pairwise(self._ends)]

    def holding(self, part: bytes) -> Iterator[int]:
        """The rows that contain some bytes, and those in which a match that spans two rows begins."""
        data, position = bytes(self._data), self._ends[0]
        while 0 <= (position := data.find(part, position)) < len(data):
            row = bisect_right(self._ends, position)
            yield row - 1
            position = self._ends[row]

    def text(self, row: int) -> str:
        return str(self[row], "utf-8", "surrogatepass")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
