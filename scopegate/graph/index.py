"""Who imports each file: every import of a tree, resolved and turned around."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from scopegate.graph.language import Link, Scan
from scopegate.graph.languages import language_of
from scopegate.graph.origins import Origins
from scopegate.graph.tree import Tree
from scopegate.model.kinds import Kind, kind_of

# A site packs a file's number, a line, and whether the file is source rather than a test, doc or example.
FILE_SHIFT = 25
IN_SOURCE = 1 << 24
LINE_MASK = IN_SOURCE - 1

# Imports that take the same names from a file: whether it defines them, the names, and the sites.
Group = tuple[bool, Sequence[str], Sequence[int]]


class Index(NamedTuple):
    """`fan_in` counts each source file's importers in source, following re-exports. `sources` counts such files."""

    groups: Mapping[str, Sequence[Group]]
    fan_in: Mapping[str, int]
    sources: int


def index_of(tree: Tree) -> Index:
    code = [path for path in tree.paths if language_of(path)]
    sources = {path for path in code if kind_of(path) is Kind.SOURCE}
    origins = Origins(tree)
    groups: dict[str, list[Group]] = defaultdict(list)
    for links, sites in _sites_by_links(tree, tree.scans(code), sources).items():
        for link in links:
            path, names = link
            defining = origins.of(link) if names and origins.forwards[path] else [link]
            is_own = defining == [link]
            groups[path].append((is_own, names, sites))
            for origin in () if is_own else defining:
                groups[origin.path].append((True, origin.names, sites))
    numbers = {path: number for number, path in enumerate(tree.paths)}
    fan_in = {path: _fan_in(own, numbers[path]) for path, own in groups.items() if path in sources}
    return Index(dict(groups), {path: count for path, count in fan_in.items() if count}, len(sources))


def _sites_by_links(tree: Tree, scans: Mapping[str, Scan], sources: set[str]) -> dict[tuple[Link, ...], list[int]]:
    sites = defaultdict(list)
    for number, path in enumerate(tree.paths):
        if (scan := scans.get(path)) and scan.statements:
            file = number << FILE_SHIFT | IN_SOURCE * (path in sources)
            for links, line in zip(tree.reader(path).resolve_all(path, scan.statements), scan.lines, strict=True):
                if links:
                    sites[links].append(file | line)
    return sites


def _fan_in(groups: Sequence[Group], itself: int) -> int:
    sites = chain.from_iterable(sites for defines, _, sites in groups if defines)
    return len({site >> FILE_SHIFT for site in sites if site & IN_SOURCE} - {itself})
