"""A snapshot as bytes: tables of rows, so that a check decodes only what it asks about."""

import json
from array import array
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from scopegate.graph.index import Group, Index
from scopegate.graph.table import Table, encoded, pack
from scopegate.graph.tree import GitTree
from scopegate.languages.imports import Scan
from scopegate.model.memo import Memo


class Summary(NamedTuple):
    """What can be known only by reading a whole tree. `sample` identifies the files behind the `vocabulary`."""

    uses: Index
    vocabulary: str
    sample: str
    unreadable: Sequence[str]
    consulted: Sequence[str]


class Stored(Mapping[str, Sequence[Group]]):
    """As a mapping, it gives each file's importers."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._parts = Table(data)
        self._about = json.loads(self._parts.text(2))
        self.files = self._parts.text(0).split("\0") if self._parts[0] else []
        self.ids = dict(zip(self.files, self._parts.text(1).split("\0"), strict=False))
        for path in self._about["deleted"]:
            del self.ids[path]
        self.tables = [Table(self._parts[part]) for part in (4, 5, 6)]
        self._lines, self._words, groups = self.tables
        self._numbers = dict(zip(self.files, count()))
        self._decoded: Memo[str, Sequence[Group]] = Memo(
            lambda path: json.loads(groups.text(self._numbers[path]) or "[]")
        )

    def summary(self) -> Summary:
        about = self._about
        index = Index(self.files, self, about["fan_in"], about["sources"])
        return Summary(index, self._parts.text(3), about["sample"], about["unreadable"], about["consulted"])

    def recall(self, path: str, id: str) -> Scan | None:
        if self.ids.get(path) != id or not (words := self._words.text(self._numbers[path]).split("\0")[:-1]):
            return None
        lines = self._lines[self._numbers[path]].cast("I").tolist()
        return Scan(words[1 : len(lines) + 1], lines, words[len(lines) + 1 :])

    def mentioning(self, words: set[str]) -> set[str]:
        """The files with one of these words in their scan."""
        return {self.files[row] for word in words for row in self._words.holding(encoded(word))} & self.ids.keys()

    def __getitem__(self, path: str) -> Sequence[Group]:
        return self._decoded[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)


def packed(tree: GitTree, summary: Summary, earlier: Stored | None = None, changed: Collection[str] = ()) -> bytes:
    """With `earlier`, the summary's index revises that snapshot's, and all rows but the changed ones are copied."""
    index = summary.uses
    blank: list[bytes | memoryview] = [b""] * (len(index.files) - len(earlier or ()))
    lines, words, groups = ([*(earlier.tables[n].rows() if earlier else ()), *blank] for n in range(3))
    numbers = dict(zip(index.files, count()))
    for path, scan in tree.scans(list(changed) if earlier else tree.paths).items():
        number, is_read = numbers[path], path not in tree.unreadable
        lines[number] = array("I", scan.lines).tobytes()
        words[number] = encoded("\0".join(["", *scan.statements, *scan.declares, ""])) if is_read else b""
    encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
    for path, own in (index.groups.maps[0] if isinstance(index.groups, ChainMap) else index.groups).items():
        groups[numbers[path]] = encode(own).encode()
    about = {"fan_in": index.fan_in, "sources": index.sources, "deleted": list(numbers.keys() - tree.ids.keys())}
    about |= {"sample": summary.sample, "unreadable": summary.unreadable, "consulted": summary.consulted}
    ids = "\0".join([tree.ids.get(path, "") for path in index.files])
    texts = map(encoded, ("\0".join(index.files), ids, encode(about), summary.vocabulary))
    return pack([*texts, pack(lines), pack(words), pack(groups)])
