"""Cycles and reach among files that need each other."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

Needs = Mapping[str, Set[str]]


class Need(NamedTuple):
    """That `path` cannot be merged before `needed`. A need that is not firm sets the order, but closes no cycle."""

    path: str
    needed: str
    is_firm: bool = True


def cycles(needs: Needs) -> dict[str, str]:
    """For each path, the first path of its strongly connected component (Kosaraju's method, without recursion)."""
    finished, seen = [], set()
    stack = [(path, False) for path in needs]
    while stack:
        path, done = stack.pop()
        if done:
            finished.append(path)
        elif path not in seen:
            seen.add(path)
            stack += [(path, True), *((needed, False) for needed in needs[path])]
    needed_by: dict[str, set[str]] = {path: set() for path in needs}
    for path, own in needs.items():
        for needed in own:
            needed_by[needed].add(path)
    first: dict[str, str] = {}
    for path in reversed(finished):
        if members := reach([path], needed_by, first.keys()):
            first |= dict.fromkeys(members, min(members))
    return first


def reach(starts: Iterable[str], edges: Needs, avoiding: Set[str] = frozenset()) -> set[str]:
    """The paths that can be reached from `starts`, these included, without entering `avoiding`."""
    reached, waiting = set(), list(starts)
    while waiting:
        if (path := waiting.pop()) not in reached and path not in avoiding:
            reached.add(path)
            waiting += edges[path]
    return reached
