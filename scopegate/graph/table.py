"""Rows of bytes packed into one, so that a reader decodes only the rows that it needs."""

from array import array
from collections.abc import Sequence
from itertools import accumulate


def pack(rows: Sequence[bytes]) -> bytes:
    ends = array("Q", accumulate(map(len, rows), initial=8 * (len(rows) + 1)))
    return b"".join([ends.tobytes(), *rows])


class Table:
    def __init__(self, data: bytes | memoryview) -> None:
        self._data = memoryview(data)
        self._ends = self._data[: self._data[:8].cast("Q")[0]].cast("Q")

    def __getitem__(self, row: int) -> memoryview:
        return self._data[self._ends[row] : self._ends[row + 1]]

    def text(self, row: int) -> str:
        return str(self[row], "utf-8", "surrogatepass")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
