"""Follow each test as its runner would: with its set-up, its fixtures, and each row of its table."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice, product
from typing import NamedTuple

from scopegate import limits
from scopegate.checks.weakening.claims.claim import MUTED, Claim, Relation, Site
from scopegate.checks.weakening.claims.evaluator import Budget, Evaluator, TooLongError
from scopegate.checks.weakening.claims.frameworks import WORDS
from scopegate.checks.weakening.claims.operations import mapping, member
from scopegate.checks.weakening.claims.scopes import Class, Function, Instance, Lazy, LexicalScope, TestSource
from scopegate.checks.weakening.claims.statements import StatementEvaluator
from scopegate.checks.weakening.claims.trace import PathCondition
from scopegate.checks.weakening.claims.values import (
    UNDEFINED,
    Value,
    ValueKind,
    named,
    number,
    pair,
    split_arguments,
    string,
    symbol,
)
from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import Spans
from scopegate.code.terms import NOTHING, Form, Term, command_of, terms_of
from scopegate.code.tests import Block, Role
from scopegate.model.kinds import module_name
from scopegate.model.paths import name_of

_UNREACHED = symbol("unreached")


class Execution(NamedTuple):
    """What a test was seen to do. `idle` assertions claim nothing, and `helpers` are the functions that it ran.

    `calls` are those of unknown code whose failure would fail the test. `used` are those whose result it kept.
    """

    claims: Sequence[Claim] = ()
    idle: Sequence[Site] = ()
    calls: frozenset[Value] = frozenset()
    used: frozenset[Value] = frozenset()
    helpers: frozenset[Definition] = frozenset()
    is_whole: bool = True  # it was followed to its end
    may_miss_code: bool = False  # so an assertion that was not reached may still run


def claims_of(test: Block, is_brief: bool = False) -> Sequence[Claim]:
    """The claims of a test, as far as its own file tells them."""
    return TestCode({"": lambda: test.file}).run("", test, is_brief).claims


class _Suite:
    """`class_` is the class that holds its tests, if one does."""

    def __init__(self, parent: "_Suite | None", class_: Class | None = None) -> None:
        self.parent, self.class_ = parent, class_
        self.before: list[Function] = []
        self.after: list[Function] = []

    def chain(self) -> list["_Suite"]:
        """From the outermost."""
        return [*(self.parent.chain() if self.parent else ()), self]


class _Entry(NamedTuple):
    """A test or a helper as it was declared. A loop may declare one several times."""

    term: Term
    scope: LexicalScope
    suite: _Suite
    guards: tuple[PathCondition, ...] = ()


class _Row(NamedTuple):
    """The arguments for one run of a test, and the conditions under which there is such a row."""

    arguments: Sequence[Value] = ()
    conditions: Sequence[Value] = ()


class TestCode:
    """The files of test code on one side of a change. `imports` says which of them each one uses."""

    __test__ = False  # for pytest, which goes by the name

    def __init__(
        self,
        files: Mapping[str, Callable[[], ParsedFile | None]],
        imports: Mapping[str, Sequence[str]] = {},
        changed: Sequence[str] = (),
    ) -> None:
        self._files, self._imports, self._changed = files, imports, changed
        self.budget = Budget(limits.STEPS_PER_SIDE)
        self._modules: dict[str, _Module | None] = {}
        self._runs: dict[tuple[Block, bool], Execution] = {}

    def run(self, path: str, block: Block, is_brief: bool = False) -> Execution:
        """Follow a test, or a helper with its parameters unknown, or the statements of a suite.

        A run that `is_brief` tells which assertions count, but not what they claim for each row of a table.
        """
        if (block, is_brief) not in self._runs:
            module = self._module(path)
            self._runs[block, is_brief] = module.run(block, is_brief) if module else as_written(block)
        return self._runs[block, is_brief]

    def imported(self, source: TestSource, module: str) -> LexicalScope | None:
        name = re.split(r"[./\\:]", re.sub(r"\.[cm]?[jt]sx?$|/index$", "", module))[-1]
        paths = (path for path in self._imports.get(source.path, ()) if name in (module_name(path), _stem(path)))
        return next((found.scope for path in paths if (found := self._module(path))), None)

    def shared(self, source: TestSource, name: str) -> Value | None:
        is_open = source.calls.scope != "file" or "" in source.imports  # as after `import *`
        paths = (*self._imports.get(source.path, ()), *(self._changed if source.calls.scope != "file" else ()))
        return next(self._found_in(source, paths, name), None) if is_open else None

    def fixture(self, source: TestSource, name: str) -> Value | None:
        """A fixture from the set-up that the runner loads for a file."""
        loaded = source.file.language.folder_files
        paths = [path for path in self._imports.get(source.path, ()) if name_of(path) in loaded]
        return next(self._found_in(source, paths, name), None)

    def set_ups(self, source: TestSource) -> Iterator["_Module"]:
        """The files that may change how a file's tests go without being asked for a name."""
        for path in self._imports.get(source.path, ()):
            file = self._files[path]() if path in self._files else None
            is_felt = path in self._changed or (file and b"expect.extend" in file.source)
            if is_felt and (module := self._module(path)):
                yield module

    def _found_in(self, source: TestSource, paths: Sequence[str], name: str) -> Iterator[Value]:
        for path in paths:
            file = self._files[path]() if path in self._files and path != source.path else None
            is_likely = file and file.language.syntax == source.file.language.syntax and name.encode() in file.source
            if file and is_likely and file.named(name) and (module := self._module(path)):
                holders = (each.members for each in module.scope.variables.values() if isinstance(each, Class))
                scopes = [module.scope, *(holders if source.calls.has_implicit_self else ())]
                yield from (scope.variables[name] for scope in scopes if name in scope.variables)

    def _module(self, path: str) -> "_Module | None":
        if path not in self._modules:
            file = self._files[path]() if path in self._files else None
            self._modules[path] = module = _Module(TestSource(path, file), self) if file else None
            if module:
                module.load()
        return self._modules[path]


def as_written(block: Block, visited: Spans | None = None) -> Execution:
    """Take the assertions of a block, other than some that were followed, for their text."""
    inner = [block.tests.block_of(each) for each in block.definition.walk()] if block.role is Role.TEST else [block]
    claims = [
        Claim(
            string(each.key),
            Relation.WRITTEN,
            conditions=(MUTED,) if each.is_muted else (),
            site=Site(block.file, each.span),
        )
        for holder in dict.fromkeys(inner)
        for each in holder.assertions
        if not (visited and (visited.around(each.span.start) or visited.any_within(each.span)))
    ]
    return Execution(claims, is_whole=visited is not None)


def _stem(path: str) -> str:
    return name_of(path).rpartition(".")[0].rpartition(".")[2]


class _Collector(StatementEvaluator):
    """Loads a file as a runner does: it notes the tests and their hooks, and runs none."""

    def __init__(self, code: TestCode, budget: Budget) -> None:
        super().__init__(code, budget)
        self.entries: dict[Definition, list[_Entry]] = defaultdict(list)
        self.root = self._suite_now = _Suite(None)
        self._classes: dict[int, _Suite] = {}

    def declared(self, term: Term, scope: LexicalScope, value: Value) -> None:
        suite = self._classes.get(id(scope), self._suite_now)
        if isinstance(value, Class):
            self._classes[id(value.members)] = _Suite(suite, value)
        elif term.form is Form.SUITE:
            outer = self._suite_now
            for row in rows_of(self, term, scope):
                self._suite_now = _Suite(suite)
                self.trace.branch(row.conditions, partial(run_declared, self, term, scope, row.arguments))
            self._suite_now = outer
        elif term.definition:
            self.entries[term.definition].append(_Entry(term, scope, suite, self.trace.guards))
            marks = {
                term.text,
                *re.findall(r"\w+", " ".join(each.partition("(")[0] for each in term.definition.decorators)),
            }
            if isinstance(value, Function) and not value.is_marked("fixture"):
                if not marks.isdisjoint(WORDS["before"]) or term.definition.kind == "constructor":
                    suite.before.append(value)
                elif not marks.isdisjoint(WORDS["after"]):
                    suite.after.append(value)

    def takes_call(self, callee: Value, arguments: Sequence[Value], scope: LexicalScope) -> bool:
        function = next((each for each in arguments if isinstance(each, Function)), None)
        suite = self._classes.get(id(scope), self._suite_now)
        if function and callee.name in WORDS["definers"]:
            scope.variables[arguments[0].text] = Lazy(function)
        elif function and callee.name in WORDS["before"]:
            suite.before.append(function)
        elif function and callee.name in WORDS["after"]:
            suite.after.append(function)
        else:
            return False
        return True


class _Follower(StatementEvaluator):
    """Follows one test. A test inside it is a part of it."""

    def declared(self, term: Term, scope: LexicalScope, value: Value) -> None:
        if term.form in (Form.TEST, Form.SUITE) and term.definition:
            is_off = term.definition.file.tests.block_of(term.definition).is_off
            for row in () if is_off else rows_of(self, term, scope):
                self.trace.branch(row.conditions, partial(run_declared, self, term, scope, row.arguments))


def run_declared(evaluator: Evaluator, term: Term, scope: LexicalScope, arguments: Sequence[Value]) -> Value:
    """Follow the function, or the statements, of a test or a suite that a call declares."""
    body = evaluator.evaluate(term.parts[1], LexicalScope(scope.source, scope, len(evaluator.trace.guards)))
    if isinstance(body, Function):
        given = [*arguments, *(_unknown(each) for each in body.parameters[len(arguments) :])]
        body = evaluator.invoke(body, given, is_helper=False)
    evaluator.trace.exit = None
    return evaluator.discard(evaluator.trace.settle(body))


def _unknown(parameter: Term) -> Value:
    """What the runner passes for a parameter. Those that it takes apart keep the names of their parts."""
    target = parameter.parts[0] if parameter.form is Form.DECLARE else parameter
    return named(target.text or "context")


def rows_of(evaluator: Evaluator, term: Term, scope: LexicalScope) -> list[_Row]:
    """The rows of `it.each(table)`, or one with no arguments."""
    runner = term.parts[0]
    if not (runner.form is Form.CALL and runner.parts[0].text in WORDS["tables"] and len(runner.parts) == 2):
        return [_Row()]
    table = runner.parts[1]
    if table.form is Form.TEMPLATE:  # its first line names the columns
        names = list(map(string, re.findall(r"\w+", table.parts[0].text))) or [UNDEFINED]
        cells = [evaluator.describe(each, scope) for each in table.parts[1::2]]
        return [
            _Row([mapping(map(pair, names, cells[at : at + len(names)]))]) for at in range(0, len(cells), len(names))
        ]
    rows = _rows_in(evaluator, evaluator.describe(table, scope))
    is_spread = runner.parts[0].text == "each"
    return [
        row._replace(arguments=row.arguments[0].parts) if is_spread and row.arguments[0].kind is ValueKind.LIST else row
        for row in rows
    ]


def _rows_in(evaluator: Evaluator, table: Value) -> list[_Row]:
    return [
        _Row(each.parts[:1], each.parts[1:]) if each.is_a("when") else _Row([each]) for each in evaluator.rows(table)
    ]


def _decorator_rows(evaluator: Evaluator, mark: Value) -> Iterator[_Row]:
    """The rows that a decorator such as `parametrize("a, b", rows)` gives, with their arguments by name."""
    given, options = split_arguments(mark.parts[1:])
    heading, table, *_ = (*given, *options.values(), UNDEFINED, UNDEFINED)
    if mark.name != "parametrize":
        yield from (
            row._replace(arguments=row.arguments[0].parts or row.arguments) for row in _rows_in(evaluator, heading)
        )
        return
    names = [each.text for each in heading.parts] or re.findall(r"\w+", heading.text)
    for (row,), conditions in _rows_in(evaluator, table):
        cells = (
            [row] if len(names) == 1 and not heading.parts else [member(row, number(at)) for at in range(len(names))]
        )
        if row.kind is ValueKind.CALL and row.name == "param":
            cells, more = split_arguments(row.parts[1:])
            if any(re.match("skip|xfail", each.name) for each in more.get("marks", UNDEFINED).walk()):
                conditions = [*conditions, symbol("marked")]
        if "indirect" in options and len(names) == 1:  # the row goes to the fixture of that name
            yield _Row([_request(cells[0])] if cells else [], conditions)
        else:
            yield _Row(list(map(pair, map(string, names), cells)), conditions)


def _request(parameter: Value) -> Value:
    """What pytest gives a fixture that is run for each row."""
    return pair(string("request"), mapping([pair(string("param"), parameter)]))


class _Module:
    """One file, loaded."""

    def __init__(self, source: TestSource, code: TestCode) -> None:
        self.source, self.scope, self._code = source, LexicalScope(source), code
        self._budget = code.budget
        self.loader = _Collector(code, self._budget)
        self._is_loaded = False

    def load(self) -> None:
        if not self.source.has_grammar:
            return
        try:
            self.loader.run(terms_of(self.source.file).parts, self.scope)
        except (TooLongError, RecursionError):
            return
        self._is_loaded = True
        self.scope.variables.update(
            {name: self.loader.variables.current(each) for name, each in self.scope.variables.items()}
        )

    def run(self, block: Block, is_brief: bool) -> Execution:
        if not self.source.has_grammar:
            return self._commands(block)
        if not self._is_loaded or self._budget.steps < 0:
            return as_written(block)
        if block.role is Role.SUITE:
            claims = [each for each in self.loader.trace.finish() if each.site and each.site.block is block]
            return self._completed(block, [self.loader], claims)
        budget, followers, claims = Budget(min(limits.STEPS_PER_TEST, self._budget.steps), is_brief), [], []
        allowed = budget.steps
        try:
            for entry in self.loader.entries.get(block.definition) or self._stray_entries.get(block.definition, []):
                for row in self._rows(entry, _Follower(self._code, budget)):
                    followers.append(follower := _Follower(self._code, budget))
                    try:
                        claims += self._follow(follower, entry, row, block.role is Role.TEST)
                    finally:
                        follower.variables.undo()
        except (TooLongError, RecursionError):
            return as_written(block)
        finally:
            self._budget.steps -= allowed - budget.steps
        return self._completed(block, followers, claims)

    @cached_property
    def _set_ups(self) -> list["_Module"]:
        return [*self._code.set_ups(self.source), self]

    @cached_property
    def _stray_entries(self) -> dict[Definition, list[_Entry]]:
        """The tests that loading the file does not come to."""
        terms = (term for term in terms_of(self.source.file).walk() if term.form in (Form.TEST, Form.FUNCTION))
        guards = (PathCondition(_UNREACHED),)
        return {
            term.definition: [_Entry(term, self.scope, self.loader.root, guards)] for term in terms if term.definition
        }

    def _commands(self, block: Block) -> Execution:
        follower = _Follower(self._code, Budget(2 * len(block.text)))
        for each in block.assertions:
            if not each.text.startswith(("fail ", "exit ", "[")) and "|" not in each.text:
                condition = block.tests.spans("condition").around(each.span.start)
                is_conditional = condition and condition.start >= block.span.start
                conditions = [MUTED] if each.is_muted else [symbol("case")] if is_conditional else []
                follower.trace.branch(
                    conditions, partial(follower.evaluate, command_of(each.text, each.span), self.scope)
                )
        return self._completed(block, [follower], follower.trace.claims)

    def _completed(self, block: Block, evaluators: Sequence[Evaluator], claims: Sequence[Claim]) -> Execution:
        traces = [each.trace for each in evaluators]
        visited = Spans(site.span for trace in traces for site in trace.visited if site.file is block.file)
        calls = frozenset(call for trace in traces for call in trace.calls if call not in trace.swallowed)
        acted = {id(action) for trace in traces for action in trace.actions}
        live = {claim.site for claim in claims}
        return Execution(
            [*claims, *as_written(block, visited).claims],
            list(dict.fromkeys(site for trace in traces for site in trace.idle if site not in live)),
            calls,
            frozenset(call for trace in traces for call in trace.calls if id(call) not in acted),
            frozenset(term.definition for each in evaluators for term in each.entered if term.definition),
            may_miss_code=not self.source.forms.is_complete or any(trace.is_misread for trace in traces),
        )

    def _rows(self, entry: _Entry, evaluator: Evaluator) -> Iterator[_Row]:
        evaluator.variables.latest = dict(self.loader.variables.latest)
        term, scope = entry.term, entry.scope
        if term.form is Form.TEST:
            yield from rows_of(evaluator, term, scope)
            return
        classes = [suite.class_ for suite in entry.suite.chain() if suite.class_]
        decorators = [*term.parts[2:], *(each for holder in classes for each in holder.term.parts[2:])]
        marks = (each for each in decorators if each.form is Form.CALL and each.parts[0].text in WORDS["tables"])
        tables = [list(_decorator_rows(evaluator, evaluator.describe(mark, scope))) for mark in marks]
        for fixture in filter(None, (self._fixture(each, entry) for each in _parameter_names(term))):
            for mark in fixture.decorators if fixture.is_marked("params") else ():
                if table := split_arguments(evaluator.describe(mark, fixture.scope).parts[1:])[1].get("params"):
                    tables.append(
                        [row._replace(arguments=[_request(*row.arguments)]) for row in _rows_in(evaluator, table)]
                    )
        for rows in islice(product(*tables), limits.STEPS_PER_TEST):
            yield _Row(
                [each for row in rows for each in row.arguments], [each for row in rows for each in row.conditions]
            )

    def _follow(self, follower: Evaluator, entry: _Entry, row: _Row, is_test: bool) -> list[Claim]:
        trace, set_ups = follower.trace, self._set_ups
        follower.variables.latest = dict(self.loader.variables.latest)
        for module in set_ups:
            follower.custom_matchers |= module.loader.custom_matchers
            trace.guards += tuple(guard for guard in module.loader.trace.guards if guard.cause is Form.SUITE)
        trace.guards += (
            *(each for each in entry.guards if each.cause is not Form.FUNCTION),
            *map(PathCondition, row.conditions),
        )
        suites = entry.suite.chain() if is_test else []
        holder = entry.suite.class_
        instance = Instance(holder, (), holder.members, is_test=True) if holder else None
        hooks = [*self._inherited(holder), *(each for suite in suites for each in suite.before)]
        given, fixtures = split_arguments(row.arguments) if entry.term.form is Form.FUNCTION else ([], {})
        arguments = partial(self._fixture_arguments, follower, entry, instance, fixtures)
        for name in self._automatic(entry, set_ups) if is_test else ():
            self._fixture_value(follower, entry, instance, fixtures, name)
        for hook in hooks if is_test else ():
            self._run_hook(follower, hook, instance)
        if entry.term.form is Form.TEST:
            run_declared(follower, entry.term, entry.scope, row.arguments)
        else:
            function = Function(
                entry.term,
                holder.members if holder and self.source.calls.has_implicit_self else self._outside(entry),
                instance,
            )
            unknowns = [named(f"parameter {at}") for at in range(len(function.parameters))]
            result = follower.invoke(
                function, [*given, *arguments(function, len(given))] if is_test else unknowns, is_helper=not is_test
            )
            is_generator = is_test and not entry.term.is_async
            follower.discard(result if is_generator else trace.settle(result))
        for hook in (each for suite in reversed(suites) for each in suite.after):
            self._run_hook(follower, hook, instance)
        names = _parameter_names(entry.term.parts[1] if entry.term.form is Form.TEST else entry.term)
        return trace.finish(waits="done" in names)

    def _outside(self, entry: _Entry) -> LexicalScope:
        """The scope in which a function's names are looked up, which is not that of its class."""
        holder = entry.suite.class_
        return entry.scope.parent or entry.scope if holder and entry.scope is holder.members else entry.scope

    @staticmethod
    def _inherited(holder: Class | None) -> Iterator[Function]:
        for base in reversed(holder.lineage()[1:]) if holder else ():
            yield from (
                each
                for name, each in base.members.variables.items()
                if name in WORDS["before"] and isinstance(each, Function)
            )

    @staticmethod
    def _run_hook(follower: Evaluator, hook: Function, instance: Instance | None) -> None:
        follower.trace.exit = None
        bound = hook.bound_to(instance) if instance and hook.term.text else hook
        follower.discard(follower.trace.settle(follower.invoke(bound, [named("context")] * len(hook.parameters))))

    def _automatic(self, entry: _Entry, set_ups: Sequence["_Module"]) -> list[str]:
        scopes = [
            *(module.scope for module in set_ups),
            *(suite.class_.members for suite in entry.suite.chain() if suite.class_),
        ]
        return [name for scope in scopes for name in self._automatic_in(scope)]

    def _automatic_in(self, scope: LexicalScope) -> list[str]:
        if b"autouse" not in scope.source.file.source:
            return []
        return [
            name
            for name, each in scope.variables.items()
            if isinstance(each, Function) and each.is_marked("autouse=True")
        ]

    def _fixture(self, name: str, entry: _Entry) -> Function | None:
        holder = entry.suite.class_
        own = entry.scope.holder_of(name)
        found = (holder and holder.find(name)) or (own and own.variables[name])
        if not (isinstance(found, Function) and found.is_marked("fixture")):
            binding = self.source.imports.get(name)
            module = binding and self._code.imported(self.source, binding.source)
            found = module.variables.get(name) if module else self._code.fixture(self.source, name)
        return found if isinstance(found, Function) and found.is_marked("fixture") else None

    def _fixture_arguments(
        self,
        follower: Evaluator,
        entry: _Entry,
        instance: Instance | None,
        known: dict[str, Value],
        function: Function,
        skipped: int = 0,
    ) -> list[Value]:
        """The named arguments that the runner gives a test or a fixture."""
        names = _parameter_names(function.term)
        names = names[bool(function.receiver and self.source.calls.has_explicit_self) + skipped :]
        defaults = {
            each.parts[0].text
            for each in function.parameters
            if each.form is Form.DECLARE and each.parts[1] is not NOTHING
        }
        wanted = (name for name in names if name and (name in known or name not in defaults))
        return [pair(string(name), self._fixture_value(follower, entry, instance, known, name)) for name in wanted]

    def _fixture_value(
        self, follower: Evaluator, entry: _Entry, instance: Instance | None, known: dict[str, Value], name: str
    ) -> Value:
        if name not in known:
            known[name] = named(name)
            if fixture := self._fixture(name, entry):
                is_method = instance and _parameter_names(fixture.term)[:1] == ["self"]
                fixture = fixture.bound_to(instance) if instance and is_method else fixture
                yielded: list[Value] = []

                def pause(value: Value) -> None:
                    yielded.append(value)
                    follower.trace.is_tearing_down = True

                arguments = self._fixture_arguments(follower, entry, instance, known, fixture)
                result = follower.trace.settle(follower.invoke(fixture, arguments, pause))
                follower.trace.is_tearing_down, follower.trace.exit = False, None
                known[name] = yielded[0] if yielded else result
        return known[name]


def _parameter_names(function: Term) -> list[str]:
    parameters = function.parts[0].parts if function.form is Form.FUNCTION else ()
    targets = (each.parts[0] if each.form is Form.DECLARE else each for each in parameters)
    return [each.text if each.form in (Form.NAME, Form.WORD) else "" for each in targets]
