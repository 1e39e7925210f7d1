"""A tree's files, scans and importers, cached. A new tree starts from the nearest snapshot of its repository."""

import os
from itertools import islice

from scopegate import cache, languages
from scopegate.git.objects import Objects, list_tree
from scopegate.graph import vocabulary
from scopegate.graph.index import index_of, revised
from scopegate.graph.stale import Staleness
from scopegate.graph.stored import Stored, Summary, packed
from scopegate.graph.tree import GitTree
from scopegate.model import kinds

_CANDIDATES = 4
_NEAR = 30  # changed files


def load(objects: Objects, revision: str) -> tuple[GitTree, Summary]:
    family = _family(objects)
    if entry := cache.load(family + revision):
        stored = Stored(entry)
        return GitTree(objects, stored.ids, stored.recall), stored.summary()
    ids = {path: blob_of(*entry) for path, entry in list_tree(objects.repository, revision).items()}
    earlier, changed = _nearest(family, ids)
    tree = GitTree(objects, ids, earlier.recall) if earlier else GitTree(objects, ids)
    summary, data = _built(tree, earlier, changed)
    cache.store(family + revision, data)
    return tree, summary


def blob_of(mode: str, id: str) -> str:
    """Links and submodules have no blob to read."""
    return id if mode.startswith("100") else ""


def _family(objects: Objects) -> str:
    """The prefix of the snapshots that this code made of this repository."""
    code = (cache.stamp(os.path.dirname(source)) for source in (__file__, kinds.__file__, languages.__file__))
    return f"graph-{cache.key(objects.repository.common_dir, *code)}-"


def _nearest(family: str, ids: dict[str, str]) -> tuple[Stored | None, set[str]]:
    """Of the snapshots used last, the one that differs least, and the paths in which it does."""
    found = []
    for stored in map(Stored, islice(filter(None, map(cache.load, cache.names(family))), _CANDIDATES)):
        found.append((stored, {path for path, _ in stored.ids.items() ^ ids.items()}))
        if len(found[-1][1]) <= _NEAR:
            break
    return min(found, key=lambda pair: len(pair[1]), default=(None, set()))


def _built(tree: GitTree, earlier: Stored | None, changed: set[str]) -> tuple[Summary, bytes]:
    known = earlier.summary() if earlier else None
    sampled = vocabulary.sample(tree.ids)
    sample = cache.key(*map(tree.ids.__getitem__, sampled))
    if known and known.sample == sample:
        words = known.vocabulary
    else:
        words = vocabulary.count(content for _, content in tree.contents(sampled) if content is not None)
    if earlier and known:
        before, again = GitTree(tree.objects, earlier.ids, earlier.recall), changed.union(known.unreadable)
        stale = Staleness(known.uses, before, set(known.consulted), earlier.mentioning).files(tree, again)
        if stale is not None:
            index = revised(known.uses, before, tree, stale.union(known.unreadable))
            summary = Summary(index, words, sample, sorted(tree.unreadable), [*{*known.consulted, *tree.consulted}])
            return summary, packed(tree, summary, earlier, again)
    summary = Summary(index_of(tree), words, sample, sorted(tree.unreadable), list(tree.consulted))
    return summary, packed(tree, summary)
