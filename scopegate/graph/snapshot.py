"""A tree's files, scans and importers, cached. A new tree starts from the nearest snapshot of its repository."""

import os
from itertools import islice

from scopegate import cache, languages
from scopegate.git.objects import Objects, list_tree
from scopegate.graph import vocabulary
from scopegate.graph.index import revised
from scopegate.graph.stored import About, Rows, Stored, Summary, group_rows, packed, scan_rows
from scopegate.graph.tree import GitTree
from scopegate.model import kinds

_CANDIDATES = 4
_NEAR = 30  # changed files


def load(objects: Objects, revision: str) -> tuple[GitTree, Summary]:
    family = _family(objects)
    data: bytes | memoryview | None = cache.load(family + revision)
    if not data:
        data = _made(objects, revision, family)
        cache.store(family + revision, data)
    stored = Stored(data)
    return GitTree(objects, stored.ids, stored.recall), stored.summary()


def blob_of(mode: str, id: str) -> str:
    """Links and submodules have no blob to read."""
    return id if mode.startswith("100") else ""


def _family(objects: Objects) -> str:
    """The prefix of the snapshots that this code made of this repository."""
    code = (cache.stamp(os.path.dirname(source)) for source in (__file__, kinds.__file__, languages.__file__))
    return f"graph-{cache.key(objects.repository.common_dir, *code)}-"


def _made(objects: Objects, revision: str, family: str) -> bytes:
    entries = list_tree(objects.repository, revision)
    ids = {path: blob_of(*entry) for path, entry in entries.items()}
    earlier, changed = _nearest(family, ids)
    if not earlier and objects.repository.promisor:
        from scopegate.graph.prefetch import prefetch  # only a partial clone's first check needs it

        prefetch(objects.repository, entries)
    tree = GitTree(objects, ids, earlier.recall) if earlier else GitTree(objects, ids)
    sampled = vocabulary.sample(ids)
    sample = cache.key(*map(ids.__getitem__, sampled))
    if earlier and earlier.about.sample == sample:
        words = earlier.summary().vocabulary
    else:
        words = vocabulary.count(content for _, content in tree.contents(sampled) if content is not None)
    if earlier and (differences := _differences(tree, earlier, changed)):
        rows, about = differences
        return packed(ids, rows, about._replace(sample=sample), words, earlier)
    from scopegate.graph.building import built  # only a repository's first check needs it

    rows, about = built(tree)
    return packed(ids, rows, about._replace(sample=sample), words)


def _nearest(family: str, ids: dict[str, str]) -> tuple[Stored | None, set[str]]:
    """Of the snapshots used last, the one that differs least, and the paths in which it does."""
    found = []
    for stored in map(Stored, islice(filter(None, map(cache.load, cache.names(family))), _CANDIDATES)):
        found.append((stored, {path for path, _ in stored.ids.items() ^ ids.items()}))
        if len(found[-1][1]) <= _NEAR:
            break
    return min(found, key=lambda pair: len(pair[1]), default=(None, set()))


def _differences(tree: GitTree, earlier: Stored, changed: set[str]) -> tuple[Rows, About] | None:
    """The rows in which a tree differs from an earlier snapshot, or None if building all of them is cheaper."""
    from scopegate.graph.stale import Staleness  # a check of a known base needs none of it

    known, index = earlier.about, earlier.summary().uses
    before, again = GitTree(tree.objects, earlier.ids, earlier.recall), changed.union(known.unreadable)
    stale = Staleness(index, before, set(known.consulted), earlier.mentioning).files(tree, again)
    if stale is None:
        return None
    index = revised(index, before, tree, stale.union(known.unreadable))
    rows = Rows(index.files, scan_rows(tree, list(again)), group_rows(index.groups))
    return rows, About(index.fan_in, index.sources, sorted(tree.unreadable), [*{*known.consulted, *tree.consulted}])
