"""Names and members as a test reads and changes them, and what unknown code may do to what it is handed."""

import re
from typing import Protocol

from scopegate.checks.weakening.claims.frameworks import WORDS
from scopegate.checks.weakening.claims.matchers import LEGACY_LIBRARY, LIBRARY, calls_of
from scopegate.checks.weakening.claims.operations import assuming, choice, mapping, member, operate
from scopegate.checks.weakening.claims.scopes import (
    Builtin,
    Class,
    Function,
    Instance,
    LexicalScope,
    Namespace,
    TestSource,
)
from scopegate.checks.weakening.claims.trace import PathCondition, Trace
from scopegate.checks.weakening.claims.values import (
    CONTAINERS,
    UNDEFINED,
    Value,
    ValueKind,
    named,
    number,
    pair,
    string,
    symbol,
)
from scopegate.code.terms import Form, Term

TAMPERED = symbol("tampered")
_SPY_COUNTS = ("call_count", "callCount", "await_count")


class Modules(Protocol):
    """The other files of test code."""

    def imported(self, source: TestSource, module: str) -> LexicalScope | None: ...

    def shared(self, source: TestSource, name: str) -> Value | None:
        """What a name means, if the file gets it from another without naming it in an import."""


class Variables:
    """Changes are noted, so that `undo` can leave the file's set-up as the next test expects it."""

    def __init__(self, trace: Trace, modules: Modules) -> None:
        self._trace, self._modules = trace, modules
        self._journal: list[tuple[dict[str, Value], str, Value | None]] = []
        self.latest: dict[object, Value] = {}  # by identity, the containers and instances that have changed

    def undo(self) -> None:
        for table, name, value in reversed(self._journal):
            if value is None:
                del table[name]
            else:
                table[name] = value
        self._journal.clear()

    def current(self, value: Value) -> Value:
        if value.kind in CONTAINERS:
            return self.latest.get(value.identity, value)
        if value.is_a("choice"):
            return assuming(value, [guard.condition for guard in self._trace.guards])
        return value

    def replace(self, container: Value, successor: Value) -> None:
        successor = successor.exposed() if container.may_differ or self._trace.is_in_callback() else successor
        successor.identity = container.identity
        self.latest[container.identity] = successor

    def read(self, name: str, scope: LexicalScope) -> Value:
        if holder := scope.holder_of(name):
            if changer := holder.volatile.get(name):
                altered = symbol("altered", holder.variables[name])
                altered.identity, altered.time = changer.identity, self._trace.time
                return altered
            return self.current(holder.variables[name])
        source = scope.source
        if binding := source.imports.get(name):
            if found := self._modules.imported(source, f"{binding.source}.{binding.original}"):
                return Namespace(binding.original, found)
            module = self.module(binding.source, source)
            if binding.original and binding.original != binding.source.partition(".")[0]:
                return self.member(module, string(binding.original), source)
            return (
                self.member(module, string(name), source) if module.scope and name in module.scope.variables else module
            )
        return (
            self._outside(name, source)
            if name in source.forms.functions
            else self._modules.shared(source, name) or named(name)
        )

    def module(self, name: str, source: TestSource) -> Namespace:
        plain = name.removeprefix("node:")
        if plain in WORDS["libraries"] or plain in WORDS["legacy_libraries"]:
            return Namespace(LIBRARY if plain in WORDS["libraries"] else LEGACY_LIBRARY, None)
        return Namespace(plain, self._modules.imported(source, name))

    def member(self, owner: Value, key: Value, source: TestSource) -> Value:
        name = key.text if key.kind is ValueKind.STRING else ""
        if isinstance(owner, Namespace) and name:
            return self._exported(owner, name, source)
        if isinstance(owner, Instance | Class) and name and (found := self._own(owner, name)):
            return found
        if isinstance(owner, Instance) and owner.is_test and name:
            return self._unknown(name)
        if owner.kind is ValueKind.NAME and f"{owner.text}.{name}" in source.forms.functions:
            return self._outside(f"{owner.text}.{name}", source)
        if name in source.forms.properties:
            found = operate(source.forms.properties[name], owner)
        elif name in _SPY_COUNTS:
            found = operate("size", calls_of(owner.parts[0] if owner.name == "mock" else owner))
        elif name == "call_args_list":
            found = calls_of(owner)
        elif name == "called":
            found = operate(">=", operate("size", calls_of(owner)), number(1))
        else:
            found = member(owner, key)
        return self.current(self._trace.seen_now(found, owner))

    def write(self, name: str, value: Value, scope: LexicalScope, form: Form) -> None:
        """Give a variable a value. Under a condition, it keeps the old one as the other choice."""
        if form is Form.ASSIGN or name in scope.function.outer_names:
            *_, outermost = scope.chain()
            scope = scope.holder_of(name) or (outermost if name[:1] == "@" else scope.function)
        elif form is Form.BIND:
            scope = scope.function
        old = scope.variables.get(name)
        if value.is_data and self._trace.is_in_callback(scope.depth):
            value = value.exposed()
        if old and form is not Form.DECLARE and (conditions := self.conditions_since(scope.depth, value)):
            value = choice(operate("and", *conditions), value, UNDEFINED if old == named(name) else old)
        self.store(scope.variables, name, value)

    def write_member(self, owner: Value, key: Value, value: Value) -> None:
        if isinstance(owner, Instance | Class) and key.kind is ValueKind.STRING:
            fields = owner.fields if isinstance(owner, Instance) else owner.members
            self.write(key.text, value, fields, Form.BIND)
            if owner.identity not in self.latest or (isinstance(owner, Instance) and owner.is_test):
                return
        elif owner.kind is ValueKind.MAP and not owner.may_differ and key.is_data:
            conditions = self.conditions_since(0, value)
            entry = pair(key, choice(operate("and", *conditions), value, member(owner, key)))
            self.replace(owner, mapping([*owner.parts, entry]))
            return
        elif owner.kind in CONTAINERS:
            self.replace(owner, owner.exposed())
        if owner.text in (LIBRARY, LEGACY_LIBRARY) or re.match(r"assert[A-Z]", key.text):
            self._trace.guards += (PathCondition(TAMPERED, Form.SUITE),)
        self._trace.act(symbol("=", Value(ValueKind.MEMBER, "", (owner, key)), value))

    def store(self, table: dict[str, Value], name: str, value: Value) -> None:
        self._journal.append((table, name, table.get(name)))
        table[name] = value

    def conditions_since(self, depth: int, value: Value | None = None) -> list[Value]:
        """Those under which a change is made. Only a flag tells whether the code in a `try` came so far."""
        causes = (Form.IF, Form.TRY) if value and value.is_known else (Form.IF,)
        return [guard.condition for guard in self._trace.guards[depth:] if guard.cause in causes]

    def expose(self, value: Value) -> None:
        """Note that unknown code has a value, and so may change it or call it at any time."""
        if isinstance(value, Function):
            self._unsettle(value.term, value.scope, value)
        elif isinstance(value, Instance | Class) and value.identity not in self.latest:
            self.latest[value.identity] = value
            of = value.of if isinstance(value, Instance) else value
            if not (isinstance(value, Instance) and value.is_test):
                self._unsettle(of.term, of.members, value)
            for field in list(value.fields.variables.values()) if isinstance(value, Instance) else ():
                self.expose(field)
        elif value.kind in CONTAINERS and not self.current(value).may_differ:
            self.replace(value, self.current(value).exposed())

    def _unsettle(self, code: Term, scope: LexicalScope, changer: Value) -> None:
        """Make volatile each variable from outside that some code changes."""
        for name, is_whole in scope.source.changed_by(code):
            if (holder := scope.holder_of(name)) and (is_whole or holder.variables[name].kind in CONTAINERS):
                self.store(holder.volatile, name, changer)
                if holder.variables[name].kind in CONTAINERS:  # the test may hold it under another name too
                    self.expose(holder.variables[name])

    def _own(self, owner: Instance | Class, name: str) -> Value | None:
        field = owner.fields.variables.get(name) if isinstance(owner, Instance) else None
        found = field or (owner.of if isinstance(owner, Instance) else owner).find(name)
        if isinstance(found, Function):
            return found.bound_to(owner) if found.term.text and not found.receiver else found
        is_stale = owner.identity in self.latest and found and (found.is_data or found.kind in CONTAINERS)
        return None if is_stale or not found else self.current(found)

    def _exported(self, module: Namespace, name: str, source: TestSource) -> Value:
        if module.scope:
            return self.read(name, module.scope)
        if module.text in (LIBRARY, LEGACY_LIBRARY):
            return Namespace(LIBRARY, None) if name == "strict" else member(module, string(name))
        qualified = f"{module.text}.{name}"
        # Its own name is enough, so that a new style of import changes no claim.
        return self._outside(qualified, source) if qualified in source.forms.functions else self._unknown(name)

    def _unknown(self, name: str) -> Value:
        """A member that goes by its own name, as it is now."""
        value = named(name)
        value.time = self._trace.time
        return value

    @staticmethod
    def _outside(name: str, source: TestSource) -> Value:
        return Builtin(source.forms.functions[name], name)
