"""The routes of some files, with the prefixes and the guards that those files give them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from scopegate import limits
from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.routes.address import PLACEHOLDER, segments, shape
from scopegate.code.routes.declarations import ANY, RouteDeclaration, declarations_in
from scopegate.code.spans import Span

_WORD = re.compile(r"[\w-]+")


class Middleware(NamedTuple):
    """The place of code that runs before a route's handler."""

    path: str
    span: Span


class Route(NamedTuple):
    """One method at one address, or a procedure. `method` is ANY if the declaration names none.

    Unless `is_whole`, the address may lack a prefix from a file that was not read. One that `is_mount` stands for
    all the routes of a router from such a file. `handler` is known if it is in the same file;
    `target` is the code that names it. `guards` is its middleware, outermost first. `span` takes in its declaration,
    with a handler that is written there.
    """

    method: str
    segments: tuple[str, ...]
    path: str
    line: int
    handler: Definition | None
    target: str
    span: Span
    guards: tuple[Middleware, ...]
    router: str
    shape: tuple[str, ...]
    is_mount: bool
    is_procedure: bool
    is_whole: bool

    @property
    def address(self) -> str:
        return ".".join(self.segments) if self.is_procedure else "/" + "/".join(self.segments)

    def __str__(self) -> str:
        return self.address if self.method == ANY or self.is_procedure else f"{self.method} {self.address}"


class _Prefix(NamedTuple):
    segments: tuple[str, ...] = ()
    guards: tuple[Middleware, ...] = ()

    def extended(self, declaration: RouteDeclaration, address: str) -> "_Prefix":
        start = () if declaration.has("absolute") else self.segments
        if declaration.has("collection") and shape(start[-1:]) == (PLACEHOLDER,):
            start = start[:-1]
        own = (Middleware(declaration.path, span) for span in declaration.guards)
        return _Prefix((*start, *segments(address)), tuple(dict.fromkeys((*self.guards, *own))))


def routes_in(files: Mapping[str, ParsedFile]) -> list[Route]:
    """The routes that some files declare, given by path."""
    return list(_Table(files).routes())


class _Table:
    def __init__(self, files: Mapping[str, ParsedFile]) -> None:
        self._declarations = [each for path, file in files.items() for each in declarations_in(path, file)]
        self._routers: dict[str, set[str]] = defaultdict(set)
        for each in self._declarations:
            self._routers[each.path].add(each.router)
        self._mounts: dict[tuple[str, str], list[RouteDeclaration]] = defaultdict(list)
        self._followed: set[RouteDeclaration] = set()
        self._prefixes: dict[RouteDeclaration, list[_Prefix]] = {}
        mounts = [each for each in self._declarations if each.role == "mount"]
        for mount in sorted(mounts, key=lambda mount: not self._local(mount)):
            for router in self._local(mount) or self._imported(mount):
                self._mounts[router].append(mount)
                self._followed.add(mount)

    def routes(self) -> Iterator[Route]:
        for each in self._declarations:
            if each.role != "group" and each not in self._followed and not each.root.has("client"):
                for method, address in each.endpoints():
                    yield from (_route(each, method, prefix.extended(each, address)) for prefix in self._before(each))

    def _before(self, declaration: RouteDeclaration, depth: int = 0) -> list[_Prefix]:
        """The prefixes under which a declaration stands."""
        if declaration not in self._prefixes and depth < limits.ROUTE_DEPTH:
            self._prefixes[declaration] = [_Prefix()]  # ends a circle of mounts
            group = declaration.group
            outers = [group] if group else self._mounts.get((declaration.path, declaration.router), [])
            found = (
                prefix.extended(outer, address)
                for outer in outers
                for prefix in self._before(outer, depth + 1)
                for address in outer.addresses
            )
            self._prefixes[declaration] = list(islice(found, limits.ROUTE_PREFIXES)) or [_Prefix()]
        return self._prefixes.get(declaration, [_Prefix()])

    def _local(self, mount: RouteDeclaration) -> list[tuple[str, str]]:
        target = mount.text("target")
        is_own = target and target != mount.router and target in self._routers[mount.path]
        return [(mount.path, target)] if is_own else []

    def _imported(self, mount: RouteDeclaration) -> list[tuple[str, str]]:
        """The routers of another file that a mount names: one by its name, or else all that the file leaves free."""
        words = _words_of_target(mount)
        for count in range(len(words), max(len(words) - 2, 0), -1):
            for path, routers in self._routers.items():
                if path != mount.path and _is_module(path, words[:count]):
                    if words[-1] in routers and count < len(words):
                        return [(path, words[-1])]
                    mounted = {name for name in routers for each in self._mounts[path, name] if each.path == path}
                    return [(path, name) for name in routers - mounted]
        return []


def _words_of_target(mount: RouteDeclaration) -> list[str]:
    """The parts of the name of the module that a mount takes its router from, and then of the router's name."""
    if mount.has("module"):
        return _words_of_module(mount.text("module").strip("\"'`"))
    first, *rest = _WORD.findall(mount.text("target")) or [""]
    for binding in sorted(mount.file.bindings.imports):
        if binding.name == first:
            return [*_words_of_module(binding.source), *filter(None, [binding.original]), *rest]
    values = [definition for definition in mount.file.named(first) if definition.body]
    required = values and re.search(r"""require\(['"]([^'"]*)""", mount.file.text_in(values[0].span))
    return [*_words_of_module(required[1]), *rest] if required else []


def _words_of_module(name: str) -> list[str]:
    return _WORD.findall(re.sub(r"\.[cm]?[jt]s$", "", name))


def _is_module(path: str, words: list[str]) -> bool:
    """Whether a file's path ends in the parts of a module's name."""
    parts = _WORD.findall(path.rpartition(".")[0])
    return parts[-len(words) :] == words or (
        parts[-1:] in (["index"], ["__init__"]) and parts[:-1][-len(words) :] == words
    )


def _route(declaration: RouteDeclaration, method: str, place: _Prefix) -> Route:
    target = declaration.text("handler") or declaration.text("target") or declaration.text("module")
    handler, parts = _handler(declaration, target), place.segments
    if declaration.has("tokens") and handler and handler.parent:
        controller, action = handler.parent.own_name.removesuffix("Controller"), handler.own_name.removesuffix("Async")
        parts = tuple(part.replace("[controller]", controller).replace("[action]", action) for part in parts)
    return Route(
        method=method,
        segments=parts,
        path=declaration.path,
        line=declaration.line,
        handler=handler,
        target=target,
        span=declaration.extent,
        guards=place.guards,
        router=f"{declaration.root.holder.name} {declaration.router}",
        shape=shape(map(str.lower, parts) if declaration.has("caseless") else parts),
        is_mount=declaration.role == "mount",
        is_procedure=declaration.has("key"),
        is_whole=declaration.has("whole"),
    )


def _handler(declaration: RouteDeclaration, target: str) -> Definition | None:
    if declaration.has("own"):
        return declaration.file.definition_at(min(declaration.captures["own"]).start)
    return next(iter(declaration.file.named(target.rpartition(".")[2])), None)
