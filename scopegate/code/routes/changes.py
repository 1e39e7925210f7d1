"""Pair the routes before a change with those after it, across all its files."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scopegate.code.changed import ChangedCode
from scopegate.code.routes import may_hold_routes
from scopegate.code.routes.address import PLACEHOLDER, UNKNOWN, may_be_same
from scopegate.code.routes.declarations import ANY
from scopegate.code.routes.table import Route, routes_in
from scopegate.model.change import FileChange, Side


class RouteChanges(NamedTuple):
    """`kept` pairs each route that still answers with the one that does so now."""

    kept: list[tuple[Route, Route]]
    lost: list[Route]
    gained: list[Route]


def route_changes(files: Sequence[FileChange], code: ChangedCode) -> RouteChanges:
    files = [file for file in files if file.is_handwritten and any(map(may_hold_routes, (file.old, file.new)))]
    before, after = _routes((file.old for file in files), code), _routes((file.new for file in files), code)
    moves = {file.old_path: file.path for file in files if file.old_path}
    now = {_identity(route, {}): route for route in after}
    # Two routes may have one address, if a prefix or a host that was not read tells them apart.
    twins: dict[object, deque[Route]] = defaultdict(deque)
    for route in after:
        twins[_identity(route, {}), route.router, route.target].append(route)
    then = {_identity(route, moves) for route in before}
    gained = [route for route in after if _identity(route, {}) not in then]
    by_ending = defaultdict(list)
    for route in gained:
        by_ending[_ending(route)].append(route)
    vague = [route for route in gained if _has_vague_ending(route)]
    changes = RouteChanges([], [], gained)
    for old in before:
        candidates = gained if _has_vague_ending(old) else [*by_ending[_ending(old)], *vague]
        same = twins[_identity(old, moves), old.router, old.target]
        new = same.popleft() if same else now.get(_identity(old, moves))
        new = new or next((new for new in candidates if _answers(new, old, moves)), None)
        if new:
            changes.kept.append((old, new))
        else:
            changes.lost.append(old)
    return changes


def _routes(sides: Iterable[Side | None], code: ChangedCode) -> list[Route]:
    return routes_in({side.path: parsed for side in sides if side and (parsed := code.parse(side))})


def _identity(route: Route, moves: Mapping[str, str]) -> tuple[object, ...]:
    """Two files may declare the same address under different prefixes, and two routers may share one prefix."""
    return moves.get(route.path, route.path), route.method, route.shape, route.is_mount and route.target


def _ending(route: Route) -> str:
    """The last segment that is no placeholder. Only routes that share it need to be compared."""
    return next((part for part in reversed(route.shape) if part != PLACEHOLDER), UNKNOWN)


def _has_vague_ending(route: Route) -> bool:
    return UNKNOWN in _ending(route)


def _answers(new: Route, old: Route, moves: Mapping[str, str]) -> bool:
    """Whether a new route takes the requests of an old one."""
    if new.is_procedure != old.is_procedure or (new.method != old.method and ANY not in (new.method, old.method)):
        return False
    if may_be_same(old.shape, new.shape):
        return True
    if (moves.get(old.path, old.path), old.router) == (new.path, new.router) or (old.is_whole and new.is_whole):
        return False
    # On another router, it may have a prefix from a file that was not read.
    shorter, longer = sorted((old.shape, new.shape), key=len)
    is_telling = any(part != PLACEHOLDER for part in shorter) or _name(old) == _name(new)
    return is_telling and longer[len(longer) - len(shorter) :] == shorter


def _name(route: Route) -> str:
    return route.handler.own_name if route.handler else route.target
