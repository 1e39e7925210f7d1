"""Group a change's files into pull requests, in an order in which they can be merged."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from graphlib import TopologicalSorter
from typing import NamedTuple

from scopegate.checks.size import size_of
from scopegate.model.change import Change, FileChange
from scopegate.model.policy import Size
from scopegate.split.cycles import Needs, cycles, reach

HUBS, WORK, DRIFT = "hubs", "work", "drift"


class Piece(NamedTuple):
    """One pull request. `after` holds the numbers of those that it builds on directly, and `below` all of them."""

    number: int
    role: str
    files: tuple[FileChange, ...]
    after: tuple[int, ...]
    below: frozenset[int]

    @property
    def size(self) -> Size:
        return _size(self.files)


def cut(files: Sequence[FileChange], needs: Needs, hubs: Set[str], drift: Set[str], bound: Size) -> list[Piece]:
    """Cut a change into pieces. Hubs and what they need come first, and drift stands apart.

    A unit is a set of files that need each other. It is never cut, so only a unit can exceed the bound.
    """
    unit_of = cycles(needs)
    units: dict[str, list[FileChange]] = defaultdict(list)
    unit_needs: dict[str, set[str]] = {unit: set() for unit in unit_of.values()}
    for file in files:
        units[unit_of[file.path]].append(file)
        unit_needs[unit_of[file.path]] |= {unit_of[path] for path in needs[file.path]} - {unit_of[file.path]}
    roles = dict.fromkeys(units, WORK)
    roles |= dict.fromkeys(reach((unit_of[path] for path in hubs - drift), unit_needs), HUBS)
    roles |= {unit_of[path]: DRIFT for path in drift}
    cluster_of = _clusters(unit_needs, roles)
    clusters: dict[str, list[FileChange]] = defaultdict(list)
    for unit, own in units.items():
        clusters[cluster_of[unit]] += own
    groups: list[tuple[str, list[FileChange]]] = []
    for unit in _in_order(unit_needs, roles, cluster_of):
        coming = clusters.pop(cluster_of[unit], units[unit])  # a cluster joins others only if all of it fits
        if not (groups and groups[-1][0] == roles[unit] and _fits([*groups[-1][1], *coming], bound)):
            groups.append((roles[unit], []))
        groups[-1][1].extend(units[unit])
    return _linked(groups, needs)


def longest_chain(pieces: Sequence[Piece]) -> list[int]:
    """The most pull requests that have to be merged one after another."""
    chains: dict[int, list[int]] = {}
    for piece in pieces:
        chains[piece.number] = [*max((chains[number] for number in piece.after), key=len, default=[]), piece.number]
    return max(chains.values(), key=len, default=[])


def _size(files: Sequence[FileChange]) -> Size:
    return size_of(Change("", "", None, tuple(files)))


def _fits(files: Sequence[FileChange], bound: Size) -> bool:
    size = _size(files)
    return size.files <= bound.files and size.lines <= bound.lines


def _linked(groups: Sequence[tuple[str, list[FileChange]]], needs: Needs) -> list[Piece]:
    """Number the groups, and work out which each builds on."""
    number_of = {file.path: number for number, (_, files) in enumerate(groups, 1) for file in files}
    pieces: list[Piece] = []
    for number, (role, files) in enumerate(groups, 1):
        direct = {number_of[path] for file in files for path in needs[file.path]} - {number}
        implied = frozenset[int]().union(*(pieces[other - 1].below for other in direct))
        ordered = tuple(sorted(files, key=lambda file: file.path))
        pieces.append(Piece(number, role, ordered, tuple(sorted(direct - implied)), implied | direct))
    return pieces


def _in_order(needs: Needs, roles: Mapping[str, str], cluster_of: Mapping[str, str]) -> Iterator[str]:
    """Each unit after all that it needs. Drift comes last, unless the work builds on it."""
    wanted = reach((unit for unit in needs if roles[unit] != DRIFT), needs)
    ranks = {unit: {HUBS: 0, WORK: 2, DRIFT: 1 if unit in wanted else 3}[roles[unit]] for unit in needs}
    ready: list[tuple[int, str, str]] = []
    sorter = TopologicalSorter(needs)
    sorter.prepare()
    while sorter.is_active():
        for unit in sorter.get_ready():
            heapq.heappush(ready, (ranks[unit], cluster_of[unit], unit))
        _, _, unit = heapq.heappop(ready)
        yield unit
        sorter.done(unit)


def _clusters(needs: Needs, roles: Mapping[str, str]) -> dict[str, str]:
    """Units of one role that imports join, each named by the first of them."""
    both_ways: dict[str, set[str]] = {unit: set() for unit in needs}
    for unit, own in needs.items():
        for other in own:
            if roles[unit] == roles[other]:
                both_ways[unit].add(other)
                both_ways[other].add(unit)
    return cycles(both_ways)
