"""The variables, functions, classes and modules of test code."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module

from scopegate.checks.weakening.claims.values import Value, ValueKind
from scopegate.code.bindings import Binding
from scopegate.code.parsed import ParsedFile
from scopegate.code.terms import Form, Term, forms_of
from scopegate.languages.calls import Calls
from scopegate.languages.forms import Forms
from scopegate.languages.language import Grammar

_DECLARING = (Form.DECLARE, Form.BIND, Form.FUNCTION, Form.FOR)


class TestSource:
    """A file of test code, with what is known of its language."""

    def __init__(self, path: str, file: ParsedFile) -> None:
        self.path, self.file = path, file
        self._changes: dict[Term, Sequence[tuple[str, bool]]] = {}
        syntax = file.language.syntax
        self.has_grammar = isinstance(syntax, Grammar)
        self.forms, self.calls = Forms({}), Calls("", "", "file")
        if isinstance(syntax, Grammar):
            self.forms, self.calls = forms_of(syntax.package), import_module(f"{syntax.package}.calls").CALLS

    @cached_property
    def imports(self) -> dict[str, Binding]:
        return {binding.name: binding for binding, _ in self.file.bindings.places if binding.source}

    def changed_by(self, code: Term) -> Sequence[tuple[str, bool]]:
        """The variables from outside that some code may change, each with whether it is given a whole new value."""
        if code not in self._changes:
            terms = list(code.walk())
            declared = (term.parts[0] for term in terms if term.form in _DECLARING)
            own = {each.text for target in declared for each in _targets(target)}
            own -= {each.text for term in terms if term.form is Form.OUTER for each in term.parts}
            targets = (target for term in terms for target in self._changed_in(term))
            found = ((_root(target).text, _root(target) is target) for target in targets)
            self._changes[code] = [each for each in dict.fromkeys(found) if each[0] not in own]
        return self._changes[code]

    def _changed_in(self, term: Term) -> Sequence[Term]:
        if term.form is Form.CALL and term.parts[0].form is Form.MEMBER:
            return (
                term.parts[:1] if self.forms.methods.get(term.parts[0].text, "append") in ("append", "extend") else ()
            )
        if term.form in (Form.ASSIGN, Form.BIND):
            return term.parts[0].parts if term.parts[0].form is Form.LIST else term.parts[:1]
        return ()


class LexicalScope:
    """`depth` is the number of conditions under which it began. `volatile` variables may change at any time."""

    __slots__ = ("depth", "is_function", "outer_names", "parent", "source", "variables", "volatile")

    def __init__(
        self, source: TestSource, parent: "LexicalScope | None" = None, depth: int = 0, is_function: bool = True
    ) -> None:
        self.source, self.parent, self.depth, self.is_function = source, parent, depth, is_function
        self.variables: dict[str, Value] = {}
        self.volatile: dict[str, Value] = {}  # each with the function that changes it
        self.outer_names: set[str] = set()

    def chain(self) -> Iterator["LexicalScope"]:
        scope: LexicalScope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def holder_of(self, name: str) -> "LexicalScope | None":
        scope: LexicalScope | None = self
        while scope and name not in scope.variables:
            scope = scope.parent
        return scope

    @property
    def function(self) -> "LexicalScope":
        return next(scope for scope in self.chain() if scope.is_function)


class Function(Value):
    """`receiver` is the instance of a method. `overload` is an earlier function of its name."""

    def __init__(self, term: Term, scope: LexicalScope, receiver: Value | None = None) -> None:
        super().__init__(ValueKind.OBJECT, term.text)
        self.term, self.scope, self.receiver = term, scope, receiver
        self.overload: Function | None = None
        self.is_decorated = len(term.parts) > 2  # and its decorators are still to be applied

    @property
    def parameters(self) -> Sequence[Term]:
        return self.term.parts[0].parts

    @property
    def decorators(self) -> Sequence[Term]:
        return self.term.parts[2:]

    def is_marked(self, word: str) -> bool:
        """Whether one of its decorators has a word in it."""
        return any(word in self.scope.source.file.text_in(each.span) for each in self.decorators)

    def bound_to(self, receiver: Value) -> "Function":
        method = Function(self.term, self.scope, receiver)
        method.overload = self.overload and self.overload.bound_to(receiver)
        return method


class Class(Value):
    """It `is_plain` if all that its instances do is in the test code. `text` stands for it in a claim."""

    def __init__(self, text: str, term: Term, members: LexicalScope, bases: Sequence[Value], is_plain: bool) -> None:
        super().__init__(ValueKind.OBJECT, text)
        self.term, self.members, self.bases, self.is_plain = term, members, bases, is_plain

    def lineage(self) -> list["Class"]:
        found = [self]
        for each in found:
            found += [
                base for base in each.bases if isinstance(base, Class) and all(base is not seen for seen in found)
            ]
        return found

    def find(self, name: str) -> Value | None:
        return next((each.members.variables[name] for each in self.lineage() if name in each.members.variables), None)


class Instance(Value):
    """It `is_test` if a test is its method. What such an instance lacks comes from the framework."""

    def __init__(self, of: Class, arguments: Sequence[Value], fields: LexicalScope, is_test: bool = False) -> None:
        super().__init__(ValueKind.OBJECT, "" if is_test else of.text, arguments)
        self.of, self.fields, self.is_test = of, fields, is_test


class Namespace(Value):
    """An imported module. `scope` holds what it defines, if it is test code."""

    def __init__(self, name: str, scope: LexicalScope | None) -> None:
        super().__init__(ValueKind.NAME, name)
        self.scope = scope


class Builtin(Value):
    """A function of the language, which stands for the operation `text`."""

    def __init__(self, operation: str, name: str) -> None:
        super().__init__(ValueKind.NAME, name)
        self.operation = operation


class Lazy(Value):
    """A variable that a function gives when it is first read, as RSpec's `let` does."""

    def __init__(self, function: Function) -> None:
        super().__init__(ValueKind.OBJECT)
        self.function = function


class PendingResult(Value):
    """A result, and the range of a trace's claims that count only once it is awaited."""

    def __init__(self, result: Value, claims: range) -> None:
        super().__init__(ValueKind.OBJECT, "promise", [result])
        self.result, self.claims = result, claims


def _root(term: Term) -> Term:
    while term.form in (Form.MEMBER, Form.INDEX):
        term = term.parts[0]
    return term


def _targets(pattern: Term) -> Sequence[Term]:
    """The names that a pattern, or a list of parameters, declares."""
    return (
        []
        if pattern.form in (Form.MEMBER, Form.INDEX)
        else [each for each in pattern.walk() if each.form in (Form.NAME, Form.WORD)]
    )
