"""A tree's files, scans and importers, cached. A new tree takes its scans from the repository's latest snapshot."""

import json
import os
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from scopegate import cache
from scopegate.git.objects import Objects, list_tree
from scopegate.graph import vocabulary
from scopegate.graph.index import Group, Index, index_of
from scopegate.graph.language import Scan
from scopegate.graph.memo import Memo
from scopegate.graph.table import Table, encoded, pack
from scopegate.graph.tree import Tree


class Summary(NamedTuple):
    """What can be known only by reading a whole tree."""

    uses: Index
    vocabulary: str
    unreadable: Sequence[str]


def load(objects: Objects, revision: str) -> tuple[Tree, Summary]:
    family = f"graph-{cache.key(objects.repository.common_dir, cache.stamp(os.path.dirname(__file__)))}-"
    if data := cache.load(family + revision):
        stored = _Stored(data)
        return Tree(objects, stored.ids, stored.recall), stored.summary()
    ids = {path: blob_of(*entry) for path, entry in list_tree(objects.repository, revision).items()}
    nearest = next(filter(None, map(cache.load, cache.names(family))), None)
    tree = Tree(objects, ids, _Stored(nearest).recall) if nearest else Tree(objects, ids)
    index = index_of(tree)
    words = vocabulary.count(content for _, content in tree.contents(vocabulary.sample(ids)) if content is not None)
    summary = Summary(index, words, sorted(tree.unreadable))
    cache.store(family + revision, _packed(tree, summary))
    return tree, summary


def blob_of(mode: str, id: str) -> str:
    return id if mode.startswith("100") else ""


def _packed(tree: Tree, summary: Summary) -> bytes:
    index, paths = summary.uses, tree.paths
    strings: dict[str, int] = defaultdict(count().__next__)  # most statements occur many times
    number = strings.__getitem__
    scans = [
        array("I", [len(lines), *lines, *map(number, statements), *map(number, declares)]).tobytes()
        if path not in tree.unreadable
        else b""
        for path, (statements, lines, declares) in tree.scans(paths).items()
    ]
    encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
    groups = [encode(index.groups[path]).encode() if path in index.groups else b"" for path in paths]
    about = encode([index.fan_in, index.sources, summary.unreadable])
    texts = ("\0".join(paths), "\0".join(map(tree.ids.__getitem__, paths)), about, summary.vocabulary)
    return pack([*map(encoded, texts), pack(scans), pack(groups), pack(list(map(encoded, strings)))])


class _Stored(Mapping[str, Sequence[Group]]):
    """A snapshot as read back. As a mapping, it gives each file's importers."""

    def __init__(self, data: bytes) -> None:
        self._parts = Table(data)
        self._paths = self._parts.text(0).split("\0") if self._parts[0] else []
        self.ids = dict(zip(self._paths, self._parts.text(1).split("\0"), strict=False))
        self._scans, self._groups = Table(self._parts[4]), Table(self._parts[5])
        self._strings = Memo(Table(self._parts[6]).text)
        self._decoded: dict[str, Sequence[Group]] = {}

    def summary(self) -> Summary:
        fan_in, sources, unreadable = json.loads(self._parts.text(2))
        return Summary(Index(self, fan_in, sources), self._parts.text(3), unreadable)

    def recall(self, path: str, id: str) -> Scan | None:
        if self.ids.get(path) != id or not (row := self._scans[bisect_left(self._paths, path)]):
            return None
        imports, *numbers = row.cast("I")
        strings = list(map(self._strings.__getitem__, numbers[imports:]))
        return Scan(strings[:imports], numbers[:imports], strings[imports:])

    def __getitem__(self, path: str) -> Sequence[Group]:
        if path not in self._decoded and path in self.ids:
            self._decoded[path] = json.loads(self._groups.text(bisect_left(self._paths, path)) or "[]")
        return self._decoded[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)
