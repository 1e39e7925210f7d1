"""A snapshot as bytes: tables of rows, so that a check decodes only what it asks about."""

import json
from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from scopegate.graph.index import Group, Index
from scopegate.graph.table import Table, decoded, encoded, pack
from scopegate.graph.tree import GitTree
from scopegate.languages.imports import Scan
from scopegate.model.memo import Memo

_as_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


class Summary(NamedTuple):
    """What can be known only by reading a whole tree."""

    uses: Index
    vocabulary: str
    unreadable: Sequence[str]


class About(NamedTuple):
    """A snapshot's totals. The text of the `consulted` files went into it, and `sample` identifies its vocabulary."""

    fan_in: Mapping[str, int]
    sources: int
    unreadable: Sequence[str]
    consulted: Sequence[str]
    sample: str = ""


class Rows(NamedTuple):
    """The files in the order of their numbers, and the encoded scans and importers of some of them."""

    files: Sequence[str]
    scans: Mapping[str, tuple[bytes, bytes]]
    groups: Mapping[str, bytes]


class Stored(Mapping[str, Sequence[Group]]):
    """As a mapping, it gives each file's importers."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._parts = Table(data)
        about, deleted = json.loads(self._parts.text(2))
        self.about = About(*about)
        self.files = self._parts.text(0).split("\0") if self._parts[0] else []
        self.ids = dict(zip(self.files, self._parts.text(1).split("\0"), strict=False))
        for path in deleted:
            del self.ids[path]
        self.tables = [Table(self._parts[part]) for part in (4, 5, 6)]
        self._lines, self._words, groups = self.tables
        self._numbers = dict(zip(self.files, count()))
        self._decoded: Memo[str, Sequence[Group]] = Memo(
            lambda path: json.loads(f"[{groups.text(self._numbers[path])}]")
        )

    def summary(self) -> Summary:
        index = Index(self.files, self, self.about.fan_in, self.about.sources)
        return Summary(index, self._parts.text(3), self.about.unreadable)

    def recall(self, path: str, id: str) -> Scan | None:
        if self.ids.get(path) != id:
            return None
        number = self._numbers[path]
        return scan_from(self._lines[number], self._words[number])

    def mentioning(self, words: set[str]) -> set[str]:
        """The files with one of these words in their scan."""
        return {self.files[row] for word in words for row in self._words.holding(encoded(word))} & self.ids.keys()

    def __getitem__(self, path: str) -> Sequence[Group]:
        return self._decoded[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)


def scan_rows(tree: GitTree, paths: Sequence[str]) -> dict[str, tuple[bytes, bytes]]:
    """Scan some files, and encode the lines and the words of each. A file that cannot be read has no words."""
    rows = {}
    for path, scan in tree.scans(paths).items():
        words = "" if path in tree.unreadable else "\0".join(["", *scan.statements, *scan.declares, ""])
        rows[path] = array("I", scan.lines).tobytes(), encoded(words)
    return rows


def scan_from(encoded_lines: bytes | memoryview, encoded_words: bytes | memoryview) -> Scan | None:
    if not encoded_words:
        return None
    lines, words = memoryview(encoded_lines).cast("I").tolist(), decoded(encoded_words).split("\0")
    return Scan(words[1 : len(lines) + 1], lines, words[len(lines) + 1 : -1])


def group_rows(groups: Mapping[str, Sequence[Group]]) -> dict[str, bytes]:
    """Encode each file's importers as the items of a JSON list, so that a comma can join two rows."""
    return {path: _as_json(own)[1:-1].encode() for path, own in groups.items()}


def packed(ids: Mapping[str, str], rows: Rows, about: About, vocabulary: str, earlier: Stored | None = None) -> bytes:
    """Make a snapshot. The rows that are not given are copied from an earlier one, or else are empty."""
    blank: list[bytes | memoryview] = [b""] * (len(rows.files) - len(earlier or ()))
    lines, words, groups = ([*(earlier.tables[n].rows() if earlier else ()), *blank] for n in range(3))
    numbers = dict(zip(rows.files, count()))
    for path, scan in rows.scans.items():
        lines[numbers[path]], words[numbers[path]] = scan
    for path, row in rows.groups.items():
        groups[numbers[path]] = row
    deleted = list(numbers.keys() - ids.keys())
    blobs = "\0".join([ids.get(path, "") for path in rows.files])
    texts = map(encoded, ("\0".join(rows.files), blobs, _as_json([about, deleted]), vocabulary))
    return pack([*texts, pack(lines), pack(words), pack(groups)])
