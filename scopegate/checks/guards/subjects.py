"""What is guarded: each definition and route that outlives the change, with its guards before and after."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.guards.filters import filters_in
from scopegate.checks.guards.guard import FileSide, Guard, GuardForm
from scopegate.checks.guards.named import NamedGuards
from scopegate.checks.guards.refusals import Refusals
from scopegate.checks.guards.vocabulary import GuardWords, plain, stems
from scopegate.code.definition import FUNCTIONS, VALUES, Definition
from scopegate.code.routes.table import Route
from scopegate.code.spans import Span, Spans
from scopegate.model.change import FileChange, Side
from scopegate.model.facts import Facts
from scopegate.model.similarity import identifiers_in


class GuardedFile:
    """The guards of one side of a file, sorted by what they belong to."""

    def __init__(self, source: FileSide, routes: Sequence[Route]) -> None:
        self.source, self._named = source, NamedGuards(source)
        guards = [*self._named.all(), *Refusals(source).all(), *filters_in(source)]
        ends = {holder: source.flow.end_of(holder) for holder in set(map(holder_of, guards))}
        self.guards = [guard for guard in guards if guard.span.start < ends[holder_of(guard)]]
        middleware = Spans(each.span for route in routes for each in route.guards if each.path == source.path)
        inline = Spans(route.span for route in routes if route.path == source.path and not _is_on_its_handler(route))
        self._by_definition: dict[Definition, list[Guard]] = defaultdict(list)
        self._by_span: dict[Span, list[Guard]] = defaultdict(list)
        self.of_routes: set[Guard] = set()
        for guard in self.guards:
            self._by_definition[owner_of(guard)].append(guard)
            if span := middleware.around(guard.span.start) or inline.around(guard.span.start):
                self._by_span[span].append(guard)
                self.of_routes.add(guard)

    def own(self, definition: Definition) -> list[Guard]:
        return self._by_definition.get(definition, [])

    def in_force(self, definition: Definition) -> list[Guard]:
        """A definition's own guards, and those that a public method has from its class."""
        own = self.own(definition)
        if not (_is_action(definition) and definition.parent and definition.parent.parent):
            return own
        replaced = {guard.setting for guard in own if guard.setting}
        inherited = self.own(definition.parent)
        return own + [each for each in inherited if each.setting not in replaced and each.covers(definition.own_name)]

    def inside(self, span: Span) -> list[Guard]:
        return self._by_span.get(span, [])

    def as_middleware(self, span: Span) -> list[Guard]:
        return self.inside(span) or list(self._named.listed_in(span))


class SubjectSide(NamedTuple):
    """A definition or a route on one side of the change. `definition` is the route's handler, if it has one."""

    source: FileSide
    span: Span
    guards: list[Guard]
    definition: Definition | None


class Subject(NamedTuple):
    """`beside` holds guards that are judged with another subject, and still stand in front of this one.

    `of_class` holds all that its class now has, whether or not they are for this method. A route that `has_moved`
    to another router may have middleware from a file that was not read.
    """

    label: str
    old: SubjectSide
    new: SubjectSide
    beside: list[Guard]
    of_class: Sequence[Guard] = ()
    has_moved: bool = False


def holder_of(guard: Guard) -> Definition:
    return guard.source.file.definition_at(guard.span.start)


def owner_of(guard: Guard) -> Definition:
    """The definition that a guard is for. A class's may be set in a field, or installed by its constructor."""
    holder = holder_of(guard)
    is_installed = holder.kind == "constructor" or plain(holder.own_name) == "middleware"
    is_for_class = (holder.kind in VALUES or is_installed) and guard.form in (GuardForm.DECLARED, GuardForm.EXEMPTION)
    return holder.parent if is_for_class and holder.parent and holder.parent.kind == "class" else holder


def _is_action(definition: Definition) -> bool:
    return definition.kind in FUNCTIONS and definition.kind != "constructor" and definition.is_public


def _is_on_its_handler(route: Route) -> bool:
    handler = route.handler
    return bool(handler and handler.span.start < route.span.end and route.span.start < handler.span.end)


class GuardedChange:
    """The guards of a change. A file is read when it is first asked for."""

    def __init__(self, facts: Facts) -> None:
        self.facts, self.vocabulary = facts, GuardWords(facts.policy.known)
        self._files: dict[tuple[str, bool], GuardedFile | None] = {}
        self._sides: dict[tuple[str, bool], Side] = {
            (side.path, is_new): side
            for file in facts.change.files
            if facts.code.is_read(file)
            for side, is_new in ((file.old, False), (file.new, True))
            if side
        }
        self._successors = {each.old: each.new for each in facts.code.definitions if each.old}
        self._paths = {each.new: each.file.path for each in facts.code.definitions if each.new}

    def before(self, path: str) -> GuardedFile | None:
        return self._read(path, is_new=False)

    def after(self, path: str) -> GuardedFile | None:
        return self._read(path, is_new=True)

    def subjects(self, files: Sequence[FileChange]) -> Iterator[Subject]:
        for file in files:
            yield from self._definitions(file)
        paths = {file.paths[-1] for file in files}
        kept = self.facts.code.routes.kept
        exact = {new for old, new in kept if (old.router, old.target) == (new.router, new.target)}
        for old, new in kept:
            if new in exact and (old.router, old.target) != (new.router, new.target):
                continue  # it is gone, and another route that was there has its address
            if not paths.isdisjoint((old.path, *(each.path for each in old.guards))):
                yield from self._route(old, new)

    def _definitions(self, file: FileChange) -> Iterator[Subject]:
        before, module = self.before(file.paths[-1]), self.facts.code.parse(file.new)
        if not before:
            return
        successors: dict[Definition | None, tuple[str, Definition | None]] = {}
        for old in before.source.file.module.walk():
            path, parent = successors.get(old.parent, (file.path, None))
            if not old.parent:
                new = module.module if module else None
            else:
                new = self._successors[old] if old in self._successors else _namesake(old, parent)
            path = self._paths.get(new, path) if new else path
            successors[old] = path, new
        for old in before.source.file.module.walk():
            path, new = successors[old]
            actions = [each for each in old.children if _is_action(each) and successors[each][1]]
            if not new and old.parent and self._is_hook(old, successors[old.parent][1]):
                guards = before.own(old.parent) + before.own(old)
                old = old.parent
                path, new = successors[old]
            elif actions and old.parent:
                continue  # its guards are judged with each of these
            else:
                guards = before.in_force(old)
            if new and (after := self.after(path)):
                guards = [guard for guard in guards if guard not in before.of_routes]
                now = after.in_force(new)
                own = [guard for guard in now if guard not in after.of_routes]
                beside = [guard for guard in now if guard in after.of_routes and guard.form is not GuardForm.EXEMPTION]
                yield Subject(
                    new.name if new.parent else path.rpartition("/")[2],
                    SubjectSide(before.source, old.span, guards, old),
                    SubjectSide(after.source, new.span, own, new),
                    beside + self._middleware(self._handled.get(new, ()), is_new=True),
                    after.own(new.parent) if new.parent and new.parent.parent else (),
                )

    def _route(self, old: Route, new: Route) -> Iterator[Subject]:
        before, after = self.before(old.path), self.after(new.path)
        if before and after:
            then = [*self._middleware([old], is_new=False), *before.inside(old.span)]
            now = [*self._middleware([new], is_new=True), *after.inside(new.span)]
            yield Subject(
                str(new),
                SubjectSide(before.source, old.span, then, old.handler),
                SubjectSide(after.source, new.span, now, new.handler),
                after.in_force(new.handler) if new.handler else [],
                has_moved=(old.path, old.router) != (new.path, new.router),
            )

    def _middleware(self, routes: Iterable[Route], *, is_new: bool) -> list[Guard]:
        places = (each for route in routes for each in route.guards)
        files = ((self._read(each.path, is_new=is_new), each.span) for each in places)
        return [guard for file, span in files if file for guard in file.as_middleware(span)]

    def _is_hook(self, definition: Definition, owner: Definition | None) -> bool:
        """Whether a framework called a method, and does without it now. `owner` is what its class has become."""
        if definition.kind != "method" or not owner:
            return False
        if self.vocabulary.has("field_hooks", stems(definition.own_name)[:1]):
            field = definition.own_name.partition("_")[2]
            has_field = field in identifiers_in(owner.file.code_in(owner.span))
            return has_field and not definition.file.is_used(definition.own_name)
        is_override = not definition.modifiers.isdisjoint(("override", "Override"))
        return is_override or plain(definition.own_name) in self.vocabulary.names["hooks"]

    @cached_property
    def _handled(self) -> dict[Definition | None, list[Route]]:
        found = defaultdict(list)
        for route in self._routes(is_new=True):
            found[route.handler].append(route)
        return found

    def _routes(self, *, is_new: bool) -> list[Route]:
        routes = self.facts.code.routes
        if is_new:
            return [*(new for _, new in routes.kept), *routes.gained]
        return [*(old for old, _ in routes.kept), *routes.lost]

    def _read(self, path: str, *, is_new: bool) -> GuardedFile | None:
        if (path, is_new) not in self._files:
            parsed = self.facts.code.parse(self._sides.get((path, is_new)))
            routes = self._routes(is_new=is_new)
            self._files[path, is_new] = GuardedFile(FileSide(path, parsed, self.vocabulary), routes) if parsed else None
        return self._files[path, is_new]


def _namesake(old: Definition, parent: Definition | None) -> Definition | None:
    """The counterpart of a definition that did not change."""
    named = [each for each in parent.file.named(old.own_name) if each.parent is parent] if parent else []
    return next((each for each in named if len(named) == 1 or each.signature == old.signature), None)
