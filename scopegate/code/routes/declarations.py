"""What one file says of routes: the matches of its `routes` query, each put under the group that holds it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from scopegate import limits
from scopegate.code.definition import FUNCTIONS, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.routes.address import UNKNOWN, segments, spellings
from scopegate.code.spans import Span
from scopegate.code.syntax import Captures, Node, span_of
from scopegate.tables import load_table

ANY = "ANY"
_ROLES = ("group", "route", "mount")
_METHOD = re.compile(r"(?i)get|post|put|patch|delete|head|options|websocket|query|mutation|subscription")
_METHOD_FIRST = re.compile(r"([A-Z]+) +(\S*)")


def conventions() -> dict[str, Any]:
    return load_table(__package__, "conventions.toml")


class RouteDeclaration:
    """A route, a group that gives routes a prefix, or a mount of a router. `variant` follows the dot of its capture."""

    def __init__(self, path: str, file: ParsedFile, capture: str, node: Node) -> None:
        self.path, self.file, self.span = path, file, span_of(node)
        self.role, _, self.variant = capture.partition(".")
        self.chain = span_of(file.syntax.chain(node))
        self.captures: dict[str, dict[Span, Node]] = defaultdict(dict)
        self.group: RouteDeclaration | None = None
        self.name = ""  # of the variable that holds a group
        self.used: list[Span] = []  # the middleware that its router was given before it

    def add(self, captures: Captures) -> None:
        for capture, nodes in captures.items():
            self.captures[capture].update((span_of(node), node) for node in nodes)

    def has(self, capture: str) -> bool:
        return bool(self.captures.get(capture))

    def texts(self, capture: str) -> list[str]:
        return [self.file.text_in(span) for span in sorted(self.captures.get(capture, ()))]

    def text(self, capture: str) -> str:
        return "".join(self.texts(capture)[-1:])

    @property
    def guards(self) -> list[Span]:
        """Its middleware: what its router uses, what is captured as such, and all between address and handler."""
        arguments = [span_of(each) for node in self.captures["arguments"].values() for each in node.named_children]
        between = (span for span in arguments[:-1] if span not in self.captures["address"])
        return [*self.used, *sorted(self.captures.get("guard", ())), *between]

    @property
    def extent(self) -> Span:
        """Its own code. A call in a chain starts after the calls before it, which may be other routes."""
        starts = [span.start for capture in ("method", "address", "key") for span in self.captures.get(capture, ())]
        return Span(max(min(starts, default=0), self.span.start), self.span.end)

    @property
    def line(self) -> int:
        spans = self.captures.get("address") or self.captures.get("method") or [self.span]
        return self.file.line_at(min(spans).start)

    @property
    def holder(self) -> Definition:
        """The definition that it stands in or decorates."""
        return self.file.definition_at(self.span.start)

    @property
    def root(self) -> "RouteDeclaration":
        found = self
        while found.group:
            found = found.group
        return found

    @property
    def router(self) -> str:
        """The name of the outermost router of its file that it is on."""
        return self.root.name or self.root.text("on")

    @property
    def addresses(self) -> list[str]:
        """Its own part of the address. Most have one."""
        nodes = self.captures.get("path") or self.captures.get("address", {})
        found = [address for node in nodes.values() for address in spellings(self.file, node)]
        found += [self.file.name_in(node) for node in self.captures.get("key", {}).values()]
        if self.has("nests"):
            found = [address.replace(".", "/{id}/") for address in found]
        if self.has("item") and self.role == "group":
            found = [f"{address}/:id" for address in found]
        return found or [UNKNOWN if self.has("inherits") else ""]

    def endpoints(self) -> Iterator[tuple[str, str]]:
        """Each method that a route answers, with its own part of the address."""
        if any(rule["capture"] == self.variant for rule in conventions()["files"]):
            yield from self._of_file()
            return
        for address in self.addresses:
            if actions := conventions()["bundles"].get(self.variant):
                for action in filter(self._is_chosen, actions):
                    method, _, ending = actions[action].partition(" ")
                    yield method, f"{address}/{ending}"
            elif first := _METHOD_FIRST.fullmatch(address):
                yield first[1], first[2]
            else:
                yield from ((method, address) for method in self._methods(self.variant.upper() or ANY))

    def _methods(self, default: str) -> list[str]:
        return list(dict.fromkeys(map(str.upper, _METHOD.findall(" ".join(self.texts("method")))))) or [default]

    def _is_chosen(self, action: str) -> bool:
        only, excepted = (re.findall(r"\w+", " ".join(self.texts(capture))) for capture in ("only", "except"))
        return action not in excepted and (action in only or not self.has("only"))

    def _of_file(self) -> list[tuple[str, str]]:
        """The endpoints of a route whose address is the path of its file."""
        for rule in conventions()["files"]:
            place = rule["capture"] == self.variant and re.search(rule["path"], self.path)
            if place and re.search(rule.get("text", "").encode(), self.file.source):
                address = "/".join(
                    part for part in segments(place["address"]) if not re.fullmatch(rule["silent"], part)
                )
                return [(method, address) for method in self._methods(rule.get("method", ANY))]
        return []


def declarations_in(path: str, file: ParsedFile) -> list[RouteDeclaration]:
    """In the order of nesting. Matches that capture one node in one role add up."""
    syntax = _without_comments(file).syntax
    matches = [captures for _, captures in syntax.matches("routes")]
    found: dict[tuple[Span, str], RouteDeclaration] = {}
    for captures in matches:
        for capture, nodes in captures.items():
            if (role := capture.partition(".")[0]) in _ROLES:
                key = (span_of(nodes[0]), role)
                found.setdefault(key, RouteDeclaration(path, file, capture, nodes[0])).add(captures)
    ordered = sorted(found.values(), key=lambda d: (d.chain.start, -d.chain.end, d.role != "group", d.span.end))
    by_chain = defaultdict(list)
    for declaration in ordered:
        by_chain[declaration.chain].append(declaration)
    for captures in matches:
        for node in captures.get("about", ()):
            for declaration in filter(None, (found.get((span_of(node), role)) for role in _ROLES)):
                declaration.add(captures)
        for node in captures.get("chained", ()):
            for declaration in by_chain[span_of(syntax.chain(node))]:
                declaration.add(captures)
        for node in captures.get("value", ()):
            for group in [each for each in by_chain[span_of(node)] if each.role == "group"][-1:]:
                group.name = file.text_in(span_of(captures["name"][0]))
    _nest(ordered)
    _apply_middleware(file, ordered, [captures for captures in matches if "used" in captures])
    return ordered


def _apply_middleware(file: ParsedFile, ordered: list[RouteDeclaration], uses: list[Captures]) -> None:
    """Give what a router uses to all that is declared on it later in the same block."""
    by_router = defaultdict(list)
    for declaration in ordered:
        by_router[declaration.text("on")].append(declaration)
    for captures in uses[: limits.ROUTE_MIDDLEWARE]:
        used = span_of(captures["used"][0])
        rest = Span(used.end, captures["block"][0].end_byte)
        for declaration in by_router[file.text_in(span_of(captures["on"][0]))]:
            if rest.holds(declaration.span):
                declaration.used.append(used)


def _without_comments(file: ParsedFile) -> ParsedFile:
    """Blank out the comments, which would keep a query from telling which argument is the first. No byte moves."""
    code = bytearray(file.source)
    for start, end in file.comments:
        if code[start] in b"#/":  # a docstring may be all that a function has
            code[start:end] = re.sub(rb"[^\n]", b" ", code[start:end])
    return file if code == file.source else ParsedFile(file.language, code.decode(errors="surrogatepass"))


def _nest(ordered: list[RouteDeclaration]) -> None:
    """Put each under the group around it, or the one that its router's variable holds, whichever is nearer."""
    around: list[RouteDeclaration] = []
    variables: dict[tuple[Definition | None, str], RouteDeclaration] = {}
    for declaration in ordered:
        while around and not around[-1].chain.holds(declaration.chain):
            around.pop()
        holder, router = declaration.holder, declaration.text("on")
        function = holder if holder.kind in FUNCTIONS else None
        outer = next((group for group in reversed(around) if group.span != declaration.span), None)
        variable = variables.get((function, router)) or variables.get((None, router))
        declaration.group = max(filter(None, (outer, variable)), key=lambda group: group.chain.start, default=None)
        if declaration.role == "group":
            around.append(declaration)
            if declaration.name:
                variables[function, declaration.name] = declaration
