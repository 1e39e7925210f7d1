"""Scan and resolve a whole tree. A large one is cut into parts, one for each core."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from scopegate.git.cores import forked, usable_cores
from scopegate.git.objects import Objects, fetch_missing
from scopegate.graph.index import index_of
from scopegate.graph.stored import About, Rows, group_rows, scan_from, scan_rows
from scopegate.graph.tree import GitTree, resolver_class
from scopegate.languages import language_of

T = TypeVar("T")

_LEAST_FILES_IN_A_PART = 400  # fewer are scanned sooner than a process starts
_MOST_PARTS = 8  # each part resolves the common imports again


def built(tree: GitTree) -> tuple[Rows, About]:
    """Make the rows of a tree's snapshot. All scans come first, since an import may depend on any of them."""
    resolvers = {path: resolver for path in tree.paths if (resolver := language_of(path).resolver)}
    paths = list(resolvers)
    for resolver in set(resolvers.values()):
        resolver_class(resolver)  # or each part would import it
    repository = tree.objects.repository
    parts = min(len(paths) // _LEAST_FILES_IN_A_PART, _MOST_PARTS)
    if parts > 1:
        parts = min(parts, usable_cores())
        fetch_missing(repository, [id for path in paths if (id := tree.ids[path])])
    scans = {path: row for rows in _in_parts(scan_rows, tree, paths, parts) for path, row in rows.items()}

    scanned = GitTree(tree.objects, tree.ids, lambda path, _: scan_from(*scans[path]) if path in scans else None)
    if parts > 1 and repository.promisor:
        parts = 1  # resolving reads manifests, which each part would fetch for itself
    groups: dict[str, list[bytes]] = defaultdict(list)
    fan_in, sources, consulted = Counter[str](), 0, set[str]()
    for own_groups, own_fan_in, own_sources, own_consulted in _in_parts(_resolved, scanned, paths, parts):
        for path, row in own_groups.items():
            groups[path].append(row)
        fan_in.update(own_fan_in)
        sources += own_sources
        consulted.update(own_consulted)
    rows = Rows(tree.paths, scans, {path: b",".join(own) for path, own in groups.items()})
    unreadable = [path for path, (_, words) in scans.items() if not words]
    return rows, About(fan_in, sources, unreadable, sorted(consulted))


def _resolved(tree: GitTree, paths: Sequence[str]) -> tuple[dict[str, bytes], dict[str, int], int, list[str]]:
    index = index_of(tree, paths)
    return group_rows(index.groups), dict(index.fan_in), index.sources, list(tree.consulted)


def _in_parts(work: Callable[[GitTree, Sequence[str]], T], tree: GitTree, paths: Sequence[str], parts: int) -> list[T]:
    """Share some files among processes. Neighbours stay together, since they import much the same."""
    if parts < 2:
        return [work(tree, paths)]

    def do_part(number: int) -> T:
        own = paths[len(paths) * number // parts : len(paths) * (number + 1) // parts]
        with Objects(tree.objects.repository) as objects:
            return work(tree.read_by(objects), own)

    with ExitStack() as processes:
        results = [processes.enter_context(forked(partial(do_part, number))) for number in range(parts)]
        return [result() for result in results]
