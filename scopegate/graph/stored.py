"""A snapshot as bytes: tables of rows, so that a check decodes only what it asks about."""

import json
from array import array
from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from scopegate.graph.index import Group, Index
from scopegate.graph.language import Scan
from scopegate.graph.memo import Memo
from scopegate.graph.table import Table, encoded, pack
from scopegate.graph.tree import Tree


class Summary(NamedTuple):
    """What can be known only by reading a whole tree. `sample` identifies the files behind the `vocabulary`."""

    uses: Index
    vocabulary: str
    sample: str
    unreadable: Sequence[str]
    consulted: Sequence[str]


class Stored(Mapping[str, Sequence[Group]]):
    """As a mapping, it gives each file's importers. A scan's row holds its count, lines, statements and declares."""

    def __init__(self, data: bytes) -> None:
        self._parts = Table(data)
        self._about = json.loads(self._parts.text(2))
        self.files = self._parts.text(0).split("\0") if self._parts[0] else []
        self.ids = dict(zip(self.files, self._parts.text(1).split("\0"), strict=False))
        for path in self._about["deleted"]:
            del self.ids[path]
        self.scans, self.groups, self.strings = (Table(self._parts[part]) for part in (4, 5, 6))
        self._numbers = dict(zip(self.files, count()))
        self._string = Memo(self.strings.text)
        self._decoded: Memo[str, Sequence[Group]] = Memo(
            lambda path: json.loads(self.groups.text(self._numbers[path]) or "[]")
        )

    def summary(self) -> Summary:
        about = self._about
        index = Index(self.files, self, about["fan_in"], about["sources"])
        return Summary(index, self._parts.text(3), about["sample"], about["unreadable"], about["consulted"])

    def recall(self, path: str, id: str) -> Scan | None:
        if self.ids.get(path) != id or not (row := self.scans[self._numbers[path]]):
            return None
        imports, *numbers = row.cast("I")
        strings = list(map(self._string.__getitem__, numbers[imports:]))
        return Scan(strings[:imports], numbers[:imports], strings[imports:])

    def mentioning(self, words: set[str]) -> Iterator[str]:
        """The files with one of these words in an import."""
        if strings := {row for word in words for row in self.strings.holding(encoded(word))}:
            for path, row in zip(self.files, self.scans.rows(), strict=True):
                if row and not strings.isdisjoint((numbers := row.cast("I"))[1 + numbers[0] :]) and path in self.ids:
                    yield path

    def __getitem__(self, path: str) -> Sequence[Group]:
        return self._decoded[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)


def packed(tree: Tree, summary: Summary, earlier: Stored | None = None, changed: Collection[str] = ()) -> bytes:
    """With `earlier`, the summary's index revises that snapshot's, and all rows but the changed ones are copied."""
    index = summary.uses
    blank: list[bytes | memoryview] = [b""] * (len(index.files) - len(earlier or ()))
    scans = [*earlier.scans.rows(), *blank] if earlier else blank.copy()
    groups = [*earlier.groups.rows(), *blank] if earlier else blank
    old_strings = earlier.strings.rows() if earlier else []
    strings: dict[str, int] = defaultdict(count(len(old_strings)).__next__)  # most statements occur many times
    number, numbers = strings.__getitem__, dict(zip(index.files, count()))
    for path, (statements, lines, declares) in tree.scans(list(changed) if earlier else tree.paths).items():
        row = array("I", [len(lines), *lines, *map(number, statements), *map(number, declares)])
        scans[numbers[path]] = b"" if path in tree.unreadable else row.tobytes()
    encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
    for path, own in (index.groups.maps[0] if isinstance(index.groups, ChainMap) else index.groups).items():
        groups[numbers[path]] = encode(own).encode()
    about = {"fan_in": index.fan_in, "sources": index.sources, "deleted": list(numbers.keys() - tree.ids.keys())}
    about |= {"sample": summary.sample, "unreadable": summary.unreadable, "consulted": summary.consulted}
    ids = "\0".join([tree.ids.get(path, "") for path in index.files])
    texts = map(encoded, ("\0".join(index.files), ids, encode(about), summary.vocabulary))
    return pack([*texts, pack(scans), pack(groups), pack([*old_strings, *map(encoded, strings)])])
