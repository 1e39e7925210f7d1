"""The guards that a change adds elsewhere, and which of them may stand in front of a subject."""

from collections import Counter, defaultdict
from functools import cache, cached_property

from scopegate.checks.guards import comes_to_speak_of_auth, may_gain_guards
from scopegate.checks.guards.guard import Guard, GuardForm
from scopegate.checks.guards.subjects import GuardedChange, Subject, SubjectSide, owner_of
from scopegate.code.definition import FUNCTIONS, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.routes import is_served
from scopegate.code.spans import Span
from scopegate.model.kinds import Kind
from scopegate.model.similarity import identifiers_in

_DEPTH = 3
_OWN_RECEIVERS = ("", "self", "this", "$this")


def spans_of(version: SubjectSide) -> list[Span]:
    """A subject's code, the heading of its class, and what its class says before its first method."""
    if version.definition and (parent := version.definition.parent) and parent.parent:
        first = next((each for each in parent.children if each.kind in FUNCTIONS), version.definition)
        return [version.span, Span(parent.span.start, first.span.start)]
    return [version.span]


def names_in(version: SubjectSide) -> set[str]:
    return {name for span in spans_of(version) for name in identifiers_in(version.source.file.code_in(span))}


def _code_behind(guard: Guard) -> Span:
    owner = owner_of(guard)
    return owner.span if owner.parent else guard.source.flow.statements.around(guard.span.start) or guard.extent


def _names_around(file: ParsedFile, span: Span) -> frozenset[str]:
    return identifiers_in(file.code_in(span))


class Reach:
    """Nothing is read until a guard is found to be missing."""

    def __init__(self, change: GuardedChange) -> None:
        self._change, self._facts = change, change.facts
        self._names_around = cache(_names_around)

    def is_fresh(self, guard: Guard) -> bool:
        """Whether the change adds a guard. A route's middleware counts if its line is new."""
        return guard in self._fresh or guard.source.file.line_at(guard.span.start) in self._added[guard.source.path]

    def gains_near(self, subject: Subject) -> list[Guard]:
        """The guards of what a subject newly uses or inherits, and new ones in what it uses or is used by."""
        new_names = names_in(subject.new)
        found = self._guards_of(new_names - names_in(subject.old), subject)
        own = subject.new.definition
        own_names = {each.own_name for each in (own, *own.ancestors)} if own and own.parent else set()
        for guard in (guard for guard, is_extra in self._fresh.items() if is_extra):
            owner = owner_of(guard)
            if own and owner in (own, own.parent):
                continue  # the subject's own guards, or its class's for other methods
            if owner.own_name in new_names or not own_names.isdisjoint(
                self._names_around(guard.source.file, _code_behind(guard)) - {owner.own_name}
            ):
                found.append(guard)
        return found

    def is_repeated(self, subject: Subject, guard: Guard) -> bool:
        """Whether a function of the same file that the subject calls, or all that call it, make the same check."""
        own, file = subject.new.definition, self._change.after(subject.new.source.path)
        if not own or not file or own.kind not in FUNCTIONS or guard.form not in (GuardForm.CALL, GuardForm.REFUSAL):
            return False

        def checks(definition: Definition) -> bool:
            return definition is not own and any(
                each.protects and each.key == guard.key for each in file.own(definition)
            )

        callers = own.file.users_of(own.own_name)
        calls = (each for each in subject.new.source.references_in(own.span) if each.receiver in _OWN_RECEIVERS)
        callees = (callee for call in calls if call.positional is not None for callee in own.file.named(call.name))
        return any(map(checks, callees)) or (own.is_private and bool(callers) and all(map(checks, callers)))

    def has_taken_in(self, guard: Guard) -> bool:
        """Whether the same check is new in a place that may serve many: a helper, a base class, a global list."""
        return any(self._is_shared(each, guard) for each in self._fresh_by_key.get(guard.key, ()))

    def may_replace(self, guard: Guard) -> bool:
        """Whether the change adds any guard that is not plainly for a new route of its own."""
        if guard.key in self._fresh_by_key or self._gains_guards_for_old_code:
            return True
        return any(path != guard.source.path for path in self._paths_with_unread_guards)

    def _is_shared(self, fresh: Guard, lost: Guard) -> bool:
        owner, file = owner_of(fresh), self._change.after(fresh.source.path)
        if (file and fresh in file.of_routes) or owner in self._handlers:
            return False
        if fresh.form is GuardForm.DECLARED:
            is_decorator = fresh.source.file.decorators.around(fresh.span.start)
            return not is_decorator and (fresh.source.path, owner.name) != (lost.source.path, owner_of(lost).name)
        return fresh.form is not GuardForm.FILTER

    def _guards_of(self, names: set[str], subject: Subject) -> list[Guard]:
        """Those of the changed files' definitions of some names, and of the definitions that these use in turn."""
        found: list[Guard] = []
        seen = set(names)
        for _ in range(_DEPTH):
            named = [each for name in names for each in self._definitions.get(name, ())]
            names = set()
            for path, definition in named:
                if definition is not subject.new.definition or definition.span != subject.new.span:
                    file = self._change.after(path)
                    found += (guard for each in definition.walk() if file for guard in file.own(each) if guard.protects)
                    names |= identifiers_in(definition.file.code_in(definition.span)) - seen
            seen |= names
        return found

    @cached_property
    def _fresh(self) -> dict[Guard, bool]:
        """The guards that their definitions did not have. Each maps to whether it is extra, and no mere rewrite."""
        found: dict[Guard, bool] = {}
        for file in self._facts.change.files:
            if is_served(file.path) and may_gain_guards(file, self._facts.policy.known):
                sides = self._change.before(file.paths[-1]), self._change.after(file.path)
                before, after = ([each for each in side.guards if each.protects] if side else [] for side in sides)
                had = Counter((owner_of(each).name, each.key) for each in before)
                growth = Counter(owner_of(each).name for each in after) - Counter(name for name, _ in had.elements())
                for guard in after:
                    name = owner_of(guard).name
                    had[name, guard.key] -= 1
                    if had[name, guard.key] < 0:
                        found[guard] = name in growth or guard.form is GuardForm.DECLARED
        return found

    @cached_property
    def _gains_guards_for_old_code(self) -> bool:
        handlers = {route.handler for route in self._facts.code.routes.gained}
        return any(owner_of(each) not in handlers for each in self._fresh)

    @cached_property
    def _paths_with_unread_guards(self) -> list[str]:
        """The files that may gain a guard in a form that is not known, as a gateway's settings or a re-export do."""
        read = {guard.source.path for guard in self._fresh}
        files = (file for file in self._facts.change.files if file.is_handwritten and file.kind is not Kind.DOCS)
        paths = (file.path for file in files if is_served(file.path) and comes_to_speak_of_auth(file))
        return [path for path in paths if path not in read]

    @cached_property
    def _fresh_by_key(self) -> dict[object, list[Guard]]:
        found: dict[object, list[Guard]] = defaultdict(list)
        for guard in self._fresh:
            found[guard.key].append(guard)
        return found

    @cached_property
    def _added(self) -> dict[str, set[int]]:
        return {file.path: {line for line, _ in file.added_lines()} for file in self._facts.change.files}

    @cached_property
    def _handlers(self) -> set[Definition | None]:
        routes = self._facts.code.routes
        return {route.handler for route in (*routes.gained, *(new for _, new in routes.kept))}

    @cached_property
    def _definitions(self) -> dict[str, list[tuple[str, Definition]]]:
        found = defaultdict(list)
        for file in self._facts.change.files:
            parsed = (
                self._facts.code.parse(file.new) if is_served(file.path) and self._facts.code.is_read(file) else None
            )
            for definition in parsed.definitions if parsed else ():
                found[definition.own_name].append((file.path, definition))
        return found
