"""Who imports each file: every import of a tree, resolved and turned around."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from scopegate.graph.origins import Origins
from scopegate.graph.tree import GitTree
from scopegate.languages import language_of
from scopegate.languages.imports import Link
from scopegate.model.impact import Importer
from scopegate.model.kinds import Kind, kind_of

# A site packs a file's number, whether the file is source rather than a test, doc or example, and a line.
_FILE_SHIFT = 25
_IN_SOURCE = 1 << 24
_LINE_MASK = _IN_SOURCE - 1

# Imports that take the same names from a file: whether it defines them, the names, and the sites.
Group = tuple[bool, Sequence[str], Sequence[int]]


class Index(NamedTuple):
    """`fan_in` counts each source file's importers in source, following re-exports. `sources` counts such files.

    A file's number is its place in `files`. It keeps it from one tree to the next, so deleted files stay listed.
    """

    files: Sequence[str]
    groups: Mapping[str, Sequence[Group]]
    fan_in: Mapping[str, int]
    sources: int

    def importers(self, path: str, names: Collection[str] | None, everywhere: bool) -> tuple[Importer, ...]:
        """The first line on which each other file imports one of the names. None is any; "" is the whole file."""
        groups, wanted = self.groups.get(path, ()), frozenset(names or ())
        if names is None:
            chosen = (sites for defines, _, sites in groups if defines or everywhere)
        else:
            chosen = (sites for _, own, sites in groups if not wanted.isdisjoint(own or ("",)))
        sites = sorted((site for sites in chosen for site in sites if everywhere or site & _IN_SOURCE), reverse=True)
        first_lines = {self.files[site >> _FILE_SHIFT]: site & _LINE_MASK for site in sites}
        first_lines.pop(path, None)
        return tuple(map(tuple.__new__, repeat(Importer), sorted(first_lines.items())))  # thrice as fast as _make

    def importing_files(self, path: str, names: Collection[str] | None) -> frozenset[str]:
        """As `importers` in source, but only of what the file itself defines, and without lines, which is quicker."""
        wanted = frozenset(names or ())
        groups = (group for group in self.groups.get(path, ()) if group[0])
        chosen = (sites for _, own, sites in groups if names is None or not wanted.isdisjoint(own or ("",)))
        files = self.files
        found = {files[site >> _FILE_SHIFT] for sites in chosen for site in sites if site & _IN_SOURCE}
        found.discard(path)
        return frozenset(found)

    def importers_outside_source(self, path: str) -> list[str]:
        """The tests, docs and examples that import a file."""
        sites = (site for _, _, sites in self.groups.get(path, ()) for site in sites if not site & _IN_SOURCE)
        return sorted({self.files[site >> _FILE_SHIFT] for site in sites} - {path})

    def names_defined_in(self, path: str) -> set[str]:
        """The names that are imported from a file, other than those that it only passes on."""
        return {name for defines, names, _ in self.groups.get(path, ()) if defines for name in names}


def index_of(tree: GitTree, paths: Sequence[str]) -> Index:
    """Index the imports of some of a tree's files. The indexes of files that do not overlap add up."""
    numbers = {path: number for number, path in enumerate(tree.paths)}
    sources = _sources(paths)
    groups = _groups(tree, paths, numbers, sources)
    imported = sources | _sources(groups.keys() - sources)
    return Index(tree.paths, groups, _fan_in(groups, imported, numbers), len(sources))


def revised(index: Index, before: GitTree, after: GitTree, stale: Collection[str]) -> Index:
    """The index of `after`, given that of `before` and all the files whose imports may differ between them.

    Its `groups` hold only the files whose importers may differ.
    """
    numbers = {path: number for number, path in enumerate(index.files)}
    added, deleted = [path for path in stale if path not in before], [path for path in stale if path not in after]
    for path in sorted(added):
        numbers.setdefault(path, len(numbers))
    groups = _groups(after, [path for path in stale if path in after], numbers, _sources(stale))
    outdated = {numbers[path] for path in stale}
    for target in {*groups, *_groups(before, [path for path in stale if path in before], numbers, ())}:
        for defines, names, sites in index.groups.get(target, ()):
            if kept := [site for site in sites if site >> _FILE_SHIFT not in outdated]:
                groups.setdefault(target, []).append((defines, names, kept))
        groups.setdefault(target, [])
    fan_in = {path: count for path, count in index.fan_in.items() if path not in groups}
    fan_in |= _fan_in(groups, _sources(groups), numbers)
    sources = index.sources + len(_sources(added)) - len(_sources(deleted))
    return Index(list(numbers), groups, fan_in, sources)


def _sources(paths: Iterable[str]) -> set[str]:
    return {path for path in paths if language_of(path).resolver and kind_of(path) is Kind.SOURCE}


def _groups(
    tree: GitTree, paths: Sequence[str], numbers: Mapping[str, int], sources: Collection[str]
) -> dict[str, list[Group]]:
    sites_by_links: dict[tuple[Link, ...], list[int]] = defaultdict(list)
    for path, (statements, lines, _) in tree.scans(paths).items():
        if statements:
            file = numbers[path] << _FILE_SHIFT | _IN_SOURCE * (path in sources)
            for links, line in zip(tree.resolver(path).resolve_all(path, statements), lines, strict=True):
                if links:
                    sites_by_links[links].append(file | line)
    origins = Origins(tree)
    groups: dict[str, list[Group]] = defaultdict(list)
    for links, sites in sites_by_links.items():
        for link in links:
            path, names = link
            defining = origins.of(link) if names and origins.forwards[path] else [link]
            is_own = defining == [link]
            groups[path].append((is_own, names, sites))
            for origin in () if is_own else defining:
                groups[origin.path].append((True, origin.names, sites))
    return dict(groups)


def _fan_in(groups: Mapping[str, list[Group]], sources: set[str], numbers: Mapping[str, int]) -> dict[str, int]:
    counts = {}
    for path in sources.intersection(groups):
        sites = chain.from_iterable([sites for defines, _, sites in groups[path] if defines])
        if importers := {site >> _FILE_SHIFT for site in sites if site & _IN_SOURCE} - {numbers[path]}:
            counts[path] = len(importers)
    return counts
