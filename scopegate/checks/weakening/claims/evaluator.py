"""Follow test code: its variables, helpers, loops and handlers. Whatever it does not define stays unknown."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from scopegate.checks.weakening.claims import matchers
from scopegate.checks.weakening.claims.claim import MUTED, Site
from scopegate.checks.weakening.claims.frameworks import WORDS
from scopegate.checks.weakening.claims.operations import (
    EQUALITIES,
    choice,
    collected,
    entries_of,
    items_of,
    mapping,
    member,
    negation,
    operate,
    truth_of,
    when,
)
from scopegate.checks.weakening.claims.scopes import (
    Builtin,
    Class,
    Function,
    Instance,
    LexicalScope,
    Namespace,
    PendingResult,
    TestSource,
)
from scopegate.checks.weakening.claims.trace import UNAWAITED, PathCondition, Trace
from scopegate.checks.weakening.claims.values import (
    CONTAINERS,
    NULL,
    UNDEFINED,
    Value,
    ValueKind,
    listed,
    named,
    number,
    pair,
    split_arguments,
    string,
    symbol,
)
from scopegate.checks.weakening.claims.variables import TAMPERED, Modules, Variables
from scopegate.code.terms import NOTHING, Form, Term

_DEEPEST = 90  # terms within terms, through all calls
_GUARDS_PER_STEP = 16  # each claim carries all the conditions so far
BLOCKS = (Form.BLOCK, Form.BODY, Form.GROUP)
_ASSIGNMENTS = (Form.DECLARE, Form.BIND, Form.ASSIGN)
_ITERATORS = ("zip", "enumerate", "reversed")
_CHAINS = (Form.CALL, Form.MEMBER, Form.INDEX)
CAUGHT = symbol("caught")


class TooLongError(Exception):
    """The code takes more steps to follow than it is allowed."""


class Budget:
    """The steps that are left. One that `is_brief` takes a table for an unknown one, and so follows its loop once."""

    def __init__(self, steps: int, is_brief: bool = False) -> None:
        self.steps, self.is_brief = steps, is_brief

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooLongError


class Frame:
    """One call of a function. `arguments` is None for the test itself, and `on_yield` takes what it yields."""

    def __init__(self, term: Term, depth: int, arguments: Sequence[Value] | None) -> None:
        self.term, self.depth, self.arguments = term, depth, arguments
        self.returns: list[tuple[list[Value], Value]] = []
        self.yields: list[Value] = []
        self.on_yield: Callable[[Value], object] | None = None


class Evaluator:
    """Follows calls and assertions. Its subclasses give the value of each other form of term, in a method `_NAME`."""

    def __init__(self, modules: Modules, budget: Budget) -> None:
        self.trace = Trace()
        self.variables = Variables(self.trace, modules)
        self.custom_matchers: dict[str, Value] = {}
        self.entered: set[Term] = set()  # the functions that were followed
        self._budget, self._depth, self._frames = budget, 0, [Frame(NOTHING, 0, None)]
        self._assertions: dict[object, Value] = {}  # by identity, the chains that are still to be read
        self._is_describing = self._is_attempting = False
        self._thrown: list[Value] = []  # the errors that the test code throws
        self._iterators: set[object] = set()  # by identity, the lists that a loop uses up

    def evaluate(self, term: Term, scope: LexicalScope) -> Value:
        value = self._link(term, scope, term.is_assertion)
        if value.identity in self._assertions and term.form in _CHAINS:
            return self._assert(value, Site(scope.source.file, term.span))
        return value

    def describe(self, term: Term, scope: LexicalScope) -> Value:
        """Evaluate what only tells the runner something, such as a table. No unknown code is handed its values."""
        outer, self._is_describing = self._is_describing, True
        value = self.evaluate(term, scope)
        self._is_describing = outer
        return value

    def run(self, statements: Sequence[Term], scope: LexicalScope, keeps_last: bool = False) -> Value:
        """Follow some statements in a scope, and give the value of the last if that is kept."""
        value, muted = UNDEFINED, scope.source.file.tests.muted
        for statement in statements:
            if statement.form is Form.FUNCTION and statement.text:
                self._define(statement, scope)
        for statement in statements:
            self.discard(value)
            if muted and muted.around(statement.span.start) and MUTED not in self.trace.conditions:
                start, value = len(self.trace.claims), self.evaluate(statement, scope)
                self.trace.restrict(self.trace.since(start), MUTED)
            else:
                value = self.evaluate(statement, scope)
            value = UNDEFINED if statement.form in _ASSIGNMENTS else value
            if self.trace.exit:
                break
        return value if keeps_last else self.discard(value)

    def discard(self, value: Value) -> Value:
        """Drop a result. A call whose result is dropped was made for what it does."""
        if value.is_a("choice", "and", "or"):
            for part in value.parts[1:]:
                self.discard(part)
        elif value.kind is ValueKind.CALL:
            for call in self.trace.calls[-3:]:
                is_new = not self.trace.actions or self.trace.actions[-1] is not call
                if is_new and call.identity is value.identity:
                    self.trace.act(call)
        return UNDEFINED

    def apply(self, function: Value, arguments: Sequence[Value]) -> Value:
        """Call any value."""
        if isinstance(function, Function):
            return self.invoke(function, arguments)
        if isinstance(function, Class) and function.is_plain:
            return self._construct(function, arguments)
        if isinstance(function, Builtin):
            given = [self.trace.settle(each) for each in arguments]
            if function.operation in ("resolve", "require"):
                return self.trace.wait((*given, UNDEFINED)[0])
            result = self._operate(function.operation, given)
            return self._iterator(result) if function.operation in _ITERATORS else result
        return self._call_unknown(function, arguments)

    def invoke(
        self,
        function: Function,
        arguments: Sequence[Value],
        on_yield: Callable[[Value], object] | None = None,
        is_helper: bool = True,
    ) -> Value:
        """Follow a call of a function that the test code defines."""
        while function.overload and len(function.parameters) != len(arguments):
            function = function.overload
        if function.is_decorated and (wrapped := self._decorated(function)):
            receiver = [function.receiver] if function.receiver else []
            return self.apply(wrapped, [*receiver, *arguments])
        term, trace = function.term, self.trace
        if sum(frame.term is term for frame in self._frames) > 1 or term.parts[1] is NOTHING:
            return Value(ValueKind.CALL, "", [named(term.text), *arguments])
        self.entered.add(term)
        scope, outer, start = (
            LexicalScope(function.scope.source, function.scope, len(trace.guards)),
            trace.guards,
            len(trace.claims),
        )
        self._pass(function, arguments, scope)
        self._frames.append(frame := Frame(term, len(outer), arguments if is_helper and term.text else None))
        frame.on_yield = on_yield
        body = term.parts[1]
        value = (
            self.run(body.parts, scope, body.form is Form.BODY) if body.form in BLOCKS else self.evaluate(body, scope)
        )
        self._frames.pop()
        trace.guards = outer + tuple(guard for guard in trace.guards[len(outer) :] if guard.cause is Form.SUITE)
        returns = frame.returns if trace.exit is Form.RETURN else [*frame.returns, ([], value)]
        trace.exit = trace.exit if trace.exit is Form.THROW else None
        *others, (_, value) = sorted(returns, key=lambda each: not each[0]) or [([], value)]
        for conditions, result in reversed(others):
            value = choice(operate("and", *conditions), result, value)
        if frame.yields:
            return trace.promise(collected(frame.yields), trace.since(start))
        return trace.promise(value, trace.since(start)) if term.is_async else value

    def attempt(self, code: Value, arguments: Sequence[Value]) -> Value:
        if isinstance(code, EnclosedCode):
            return self._attempted(code.run)
        if code.kind is ValueKind.CALL and not arguments:  # a promise
            return code
        return self._attempted(lambda: self.trace.settle(self.apply(code, arguments)))

    def hand_over(self, value: Value, callee: str = "") -> Value:
        """Give a value to unknown code, which may change it, or call it. The result stands for it in claims."""
        is_deferred = callee in WORDS["deferrers"]
        if isinstance(value, EnclosedCode):
            return self._attempted(value.run)
        if isinstance(value, PendingResult):
            return value.result if is_deferred else self.trace.settle(value)
        self.variables.expose(value.root)  # a method brings its receiver along
        if isinstance(value, Function):
            return self._call_back(value, callee, is_deferred)
        self._call_checks_of(value, callee)
        if value.kind in (*CONTAINERS, ValueKind.PAIR) and value.depth > 1 and not (value.is_data and value.may_differ):
            self._budget.spend(1 + len(value.parts) // 8)
            parts = [self.hand_over(self.variables.current(part), callee) for part in value.parts]
            if tuple(parts) != value.parts:
                shown = Value(value.kind, "", parts)
                shown.identity = value.identity
                return shown
        return value

    def custom_matcher(self, name: str) -> Value | None:
        return self.custom_matchers.get(name)

    def bind(self, target: Term, value: Value, scope: LexicalScope, form: Form) -> None:
        """Give a value to a variable, a member, or the parts of a pattern."""
        if target.form in (Form.NAME, Form.WORD):
            self.variables.write(target.text, value, scope, form)
        elif target.form in (Form.MEMBER, Form.INDEX):
            key = string(target.text) if target.form is Form.MEMBER else self.evaluate(target.parts[1], scope)
            owner = self._link(target.parts[0], scope)
            self.variables.write_member(
                owner, key, value if owner.kind in (ValueKind.OBJECT, ValueKind.MAP) else self.hand_over(value)
            )
        elif target.form is Form.DECLARE:  # with a default
            name, default = target.parts
            self.bind(name, self.evaluate(default, scope) if value == UNDEFINED else value, scope, form)
        elif target.form is Form.PAIR:
            key = self.evaluate(target.parts[0], scope)
            self.bind(target.parts[1], self.variables.member(value, key, scope.source), scope, form)
        elif target.form is Form.MAP:
            for part in target.parts:
                if part.form is Form.DECLARE and part.parts[0].form is Form.PAIR:
                    field, name = part.parts[0].parts
                    part = Term(
                        Form.PAIR, part.span, "", [field, Term(Form.DECLARE, part.span, "", [name, part.parts[1]])]
                    )
                is_rest = part.form is Form.SPREAD
                self.bind(
                    part.parts[0] if is_rest else part, self._rest(value, target) if is_rest else value, scope, form
                )
        elif target.form is Form.LIST:
            self._unpack(target.parts, value, scope, form)

    def rows(self, table: Value) -> Sequence[Value]:
        is_left_out = self._budget.is_brief and table.kind in CONTAINERS and table.parts
        return items_of(named("rows") if is_left_out else table)

    def for_each(self, items: Value, step: Callable[[Value, Value], object]) -> None:
        """Follow a loop. `step` takes an item and its number."""
        trace = self.trace
        for at, item in enumerate(self.rows(trace.settle(items))):
            value, *conditions = item.parts if item.is_a("when") else [item]
            start, before, position = (
                len(trace.claims),
                len(trace.guards),
                symbol("position", items) if conditions else number(at),
            )
            trace.perhaps(conditions, partial(self._round, step, self.variables.current(value), position))
            if conditions and len(trace.guards) > before:  # it may end at any item
                trace.restrict(trace.since(start), symbol("first", items))
            if trace.exit:
                break
        if items.identity in self._iterators and not trace.exit:
            self.variables.replace(items, listed([]))

    def _iterator(self, items: Value) -> Value:
        if items.kind is ValueKind.LIST:
            self._iterators.add(items.identity)
        return items

    def _round(self, step: Callable[[Value, Value], object], item: Value, position: Value) -> Value:
        step(item, position)
        self.trace.arrive(Form.CONTINUE)
        return UNDEFINED

    def declared(self, term: Term, scope: LexicalScope, value: Value) -> None:
        """Called for each function, class, test and suite that the code declares."""

    def takes_call(self, callee: Value, arguments: Sequence[Value], scope: LexicalScope) -> bool:
        """Whether a call only tells the runner something, and was dealt with."""
        return False

    def _link(self, term: Term, scope: LexicalScope, asserts: bool = False) -> Value:
        """Evaluate a term that may be the start of a chain. `asserts` says that the chain is an assertion."""
        self._budget.spend(1 + len(self.trace.guards) // _GUARDS_PER_STEP)
        if self._depth > _DEEPEST:
            raise TooLongError
        self._depth += 1
        if term.form in _CHAINS:
            value = self._chain(term, scope, asserts or term.is_assertion)
        else:
            value = getattr(self, f"_{term.form.name.lower()}")(term, scope)
        self._depth -= 1
        return value

    def _chain(self, term: Term, scope: LexicalScope, asserts: bool) -> Value:
        source, first = scope.source, term.parts[0]
        if term.form is not Form.CALL:
            owner = self._link(first, scope, asserts)
            key = string(term.text) if term.form is Form.MEMBER else self.evaluate(term.parts[1], scope)
            if owner.identity in self._assertions:
                return self._opened(Value(ValueKind.MEMBER, "", (owner, key)))
            value = self.variables.member(owner, key, source)
            if isinstance(value, Function) and value.is_marked("property"):
                return self.invoke(value, ())
            return self._opened(value) if asserts and term.text == "should" else value
        if first.form is Form.MEMBER:
            owner = self._link(first.parts[0], scope, asserts)
            arguments = self._arguments(term.parts[1:], scope)
            if owner.identity in self._assertions:
                callee = self._opened(Value(ValueKind.MEMBER, "", (owner, string(first.text))))
            elif not (asserts and term.is_assertion) and (result := self._method(owner, first.text, arguments, source)):
                return result
            else:
                callee = self.variables.member(owner, string(first.text), source)
                callee = Value(ValueKind.MEMBER, "", (owner, string(first.text))) if callee.is_data else callee
                if callee.is_a("size") and not arguments:
                    return callee
        else:
            callee = (
                self.variables.read(first.text, scope) if first.form is Form.WORD else self._link(first, scope, asserts)
            )
            arguments = self._arguments(term.parts[1:], scope)
        if isinstance(callee, Builtin) and callee.operation == "require" and arguments:
            return self.variables.module(arguments[0].text, source)
        if isinstance(callee, Function | Class | Builtin):
            if term.is_assertion:
                self.trace.visited.add(Site(source.file, term.span))
            return self.apply(callee, arguments)
        if self.takes_call(callee, arguments, scope):
            return UNDEFINED
        is_verb = asserts and (
            term.is_assertion or re.match(r"(?i)_?(assert|expect|should|must|verify|that)", callee.name)
        )
        if is_verb or callee.identity in self._assertions or matchers.is_assertion(callee):
            return self._opened(Value(ValueKind.CALL, "", [callee, *arguments]))
        return self._call_unknown(callee, arguments)

    def _opened(self, chain: Value) -> Value:
        self._assertions[chain.identity] = chain
        return chain

    def _assert(self, chain: Value, site: Site, block: Value | None = None) -> Value:
        trace, start = self.trace, len(self.trace.claims)
        outer = trace.guards
        read = matchers.asserted(chain, self, block)
        if read.is_async:
            trace.wait(listed(each.root for each in read.condition.walk()))
        trace.claim(self._compared(read.condition), site, self._frames[-1].arguments)
        trace.guards = outer
        if chain.name in WORDS["openers"]:  # its matcher may come later
            return chain
        return (
            trace.promise(UNDEFINED, trace.since(start)) if read.is_async else read.result or symbol("checked", chain)
        )

    def _compared(self, condition: Value) -> Value:
        """A condition, with each equality left to the class of the test code that defines it."""
        if condition.is_a("and", "not"):
            return operate(condition.text, *map(self._compared, condition.parts))
        if condition.is_a(*EQUALITIES[1:]) and len(condition.parts) == 2:
            for one, other in (condition.parts[::-1], condition.parts):
                if isinstance(one, Instance) and isinstance(method := one.of.find("__eq__"), Function):
                    return self.invoke(method.bound_to(one), [other])
        return condition

    def _arguments(self, terms: Sequence[Term], scope: LexicalScope) -> list[Value]:
        values: list[Value] = []
        for term in terms:
            if term.form is not Form.SPREAD:
                values.append(self.evaluate(term, scope))
            elif (spread := self.evaluate(term.parts[0], scope)).kind is ValueKind.MAP or term.text == "**":
                values += entries_of(spread)
            else:
                values += items_of(spread)
        self._budget.spend(len(values) // 8)
        return values

    def _shown(self, value: Value) -> Value:
        return self.hand_over(value) if isinstance(value, Function) else value

    def _call_unknown(self, callee: Value, arguments: Sequence[Value]) -> Value:
        name, trace = callee.name, self.trace
        if self._is_describing:
            return Value(ValueKind.CALL, "", [callee, *arguments])
        if name in WORDS["counters"] and callee.root.text in ("expect", "t"):
            trace.counts_assertions = True
            return UNDEFINED
        if name == "extend" and callee.root.text == "expect" and arguments:
            self.custom_matchers |= split_arguments(arguments[0].parts)[1]
            return UNDEFINED
        if name in WORDS["tamperers"] or any(map(_names_assertions, arguments[:2])):
            trace.guards += (PathCondition(TAMPERED, Form.SUITE),)
        if name not in WORDS["bystanders"]:
            if isinstance(callee, Class):
                self._call_checks_of(callee, name)
            self.variables.expose(callee.root)
            arguments = [self.hand_over(each, name) for each in arguments]
        call = Value(ValueKind.CALL, "", [callee, *arguments])
        trace.calls.append(call)
        call.time = trace.time
        return call

    def _call_back(self, function: Function, callee: str, is_deferred: bool) -> Value:
        """Follow a function that unknown code will call, and give what it does in a form without names."""
        trace, start = self.trace, len(self.trace.claims)
        acted, thrown = len(trace.actions), len(self._thrown)
        parameters = [symbol("parameter", number(at)) for at in range(len(function.parameters))]
        run = partial(self.invoke, function, parameters)
        result = returned = trace.settle(trace.branch([symbol("called", string(callee))], run, Form.FUNCTION).value)
        if is_deferred:
            trace.restrict(trace.since(start), UNAWAITED)
        if result == UNDEFINED or result.is_a("checked"):
            result = trace.actions[-1] if len(trace.actions) > acted else UNDEFINED
        shown = symbol("function", result, *self._thrown[thrown:])
        shown.identity = function.identity
        for each in returned.walk() if returned.kind in CONTAINERS else [returned]:
            self._call_checks_of(each, callee)
        return shown

    def _call_checks_of(self, value: Value, callee: str) -> None:
        """Follow a function, or each method of a fake, if it asserts. Unknown code has it, and is taken to call it."""
        functions = [value] if isinstance(value, Function) else []
        if isinstance(value, Class) or (isinstance(value, Instance) and not value.is_test):
            lineage = (value if isinstance(value, Class) else value.of).lineage()
            scopes = [*(each.members for each in lineage), *([value.fields] if isinstance(value, Instance) else ())]
            functions = [
                each.bound_to(value) if each.term.text else each
                for scope in scopes
                for each in scope.variables.values()
                if isinstance(each, Function)
            ]
        for function in functions:
            assertions = function.scope.source.file.tests.spans("assertion")
            if function.term not in self.entered and assertions.any_within(function.term.span):
                self._call_back(function, callee, is_deferred=False)

    def _attempted(self, run: Callable[[], object]) -> Value:
        """The last call that some code makes. Its earlier actions become conditions, since they may raise instead."""
        trace, made, acted = self.trace, len(self.trace.calls), len(self.trace.actions)
        start, outer, self._is_attempting = len(trace.claims), self._is_attempting, True
        result = trace.branch([], lambda: result if isinstance(result := run(), Value) else UNDEFINED).value
        self._is_attempting = outer
        trace.restrict(trace.since(start), CAUGHT)  # what follows the call that raises is never reached
        if len(trace.calls) == made:
            return result
        call = trace.calls[-1]
        trace.guards += tuple(
            PathCondition(negation(symbol("raises", each))) for each in trace.actions[acted:] if each is not call
        )
        self.discard(call)
        return call

    def _method(self, owner: Value, name: str, arguments: Sequence[Value], source: TestSource) -> Value | None:
        """The result of a method that the language gives its strings, lists, maps and promises."""
        operation, first = source.forms.methods.get(name), arguments[0] if arguments else None
        is_own = owner.kind is ValueKind.MAP and member(owner, string(name)).kind is ValueKind.OBJECT
        is_builtin = f"{owner.text}.{name}" in source.forms.functions
        if (
            not operation
            or is_own
            or is_builtin
            or owner.text == "expect"
            or isinstance(owner, Instance | Class | Namespace)
        ):
            return None
        if operation in ("then", "catch"):
            return self._then(owner, arguments if operation == "then" else [UNDEFINED, *arguments])
        if operation in ("each", "map", "filter", "all", "any"):
            is_function = first and first.kind in (ValueKind.OBJECT, ValueKind.NAME) and len(arguments) == 1
            return self._iterate(operation, owner, first) if first and is_function else None
        if operation in ("append", "extend"):
            if owner.kind is not ValueKind.LIST or owner.may_differ or not first:
                return None
            if self.trace.is_in_callback():
                self.variables.expose(owner)
                return UNDEFINED
            conditions = self.variables.conditions_since(0, first)
            items = arguments if operation == "append" else items_of(first)
            self.variables.replace(owner, listed([*owner.parts, *(when(each, conditions) for each in items)]))
            return UNDEFINED
        if operation == "get" and owner.kind is not ValueKind.MAP:
            return None
        return self._operate(operation, [owner, *arguments])

    def _operate(self, operation: str, operands: Sequence[Value]) -> Value:
        result = operate(operation, *map(self._shown, operands))
        return self.trace.seen_now(result, operands[0]) if operands else result

    def _iterate(self, operation: str, items: Value, function: Value) -> Value:
        results: list[Value] = []
        depth = len(self.trace.guards)

        def step(item: Value, position: Value) -> None:
            count = len(function.parameters) if isinstance(function, Function) else 1
            result = self.apply(function, [item, position, items][: max(count, 1)])
            conditions = self.variables.conditions_since(depth)
            if operation == "each":
                self.discard(result)
            elif operation != "filter":
                results.append(when(result, conditions))
            elif truth_of(result) is not False:
                results.append(when(item, conditions if truth_of(result) else [*conditions, result]))

        self.for_each(items, step)
        if operation in ("all", "any"):
            return operate(operation, listed(results))
        return UNDEFINED if operation == "each" else collected(results)

    def _then(self, promise: Value, handlers: Sequence[Value]) -> Value:
        trace = self.trace
        start = promise.claims.start if isinstance(promise, PendingResult) else len(trace.claims)
        value = call = trace.wait(promise)
        fulfilled, rejected = (*handlers, UNDEFINED, UNDEFINED)[:2]
        earlier, raises = trace.since(start), symbol("raises", call)
        if isinstance(fulfilled, Function):
            conditions = [negation(raises)] if isinstance(rejected, Function) else []
            value = trace.branch(conditions, lambda: trace.settle(self.invoke(fulfilled, [call]))).value
        if isinstance(rejected, Function):
            branch = trace.branch([raises], lambda: trace.settle(self.invoke(rejected, [symbol("thrown", call)])))
            if branch.exit is not Form.THROW:
                trace.restrict(earlier, CAUGHT)
                value = choice(raises, branch.value, NULL if branch.value.root.is_a("thrown") else value)
        return trace.promise(value, trace.since(start))

    def _pass(self, function: Function, arguments: Sequence[Value], scope: LexicalScope) -> None:
        positional, keywords = split_arguments(arguments)
        calls = scope.source.calls
        if function.receiver and calls.has_explicit_self and not function.is_marked("staticmethod"):
            positional.insert(0, function.receiver)
        elif function.receiver:
            scope.variables.update(dict.fromkeys(calls.selves.split(), function.receiver))
        for parameter in function.parameters:
            target = parameter.parts[0] if parameter.form is Form.DECLARE else parameter
            if target.form is Form.SPREAD and target.text == "**":
                value, keywords = mapping(pair(string(key), each) for key, each in keywords.items()), {}
                parameter = target.parts[0]
            elif target.form is Form.SPREAD:
                parameter, value, positional = target.parts[0], listed(positional), []
            elif target.text in keywords:
                value = keywords.pop(target.text)
            else:
                value = positional.pop(0) if positional else UNDEFINED
            self.bind(parameter, value, scope, Form.DECLARE)

    def _unpack(self, targets: Sequence[Term], value: Value, scope: LexicalScope, form: Form) -> None:
        for at, target in enumerate(targets):
            if target.form is Form.SPREAD:
                self.bind(target.parts[0], member(value, symbol(":", number(at), UNDEFINED)), scope, form)
            else:
                is_past = value.kind is ValueKind.LIST and value.is_known and at >= len(value.parts)
                self.bind(
                    target, UNDEFINED if is_past else self.variables.current(member(value, number(at))), scope, form
                )
        if form is Form.BIND and not value.is_data and all(each.form is not Form.SPREAD for each in targets):
            self.trace.assume(operate("==", operate("size", value), number(len(targets))))  # or unpacking fails

    @staticmethod
    def _rest(value: Value, pattern: Term) -> Value:
        taken = [string(each.parts[0].text) for each in pattern.parts if each.form is Form.PAIR]
        if value.kind is ValueKind.MAP:
            return mapping(each for each in value.parts if each.parts[0] not in taken)
        return symbol("without", value, *taken)

    def _construct(self, of: Class, arguments: Sequence[Value]) -> Value:
        instance = Instance(of, arguments, LexicalScope(of.members.source, None, len(self.trace.guards)))
        constructor = of.find(of.members.source.calls.constructor) or of.find("constructor")
        if isinstance(constructor, Function):
            self.invoke(constructor.bound_to(instance), arguments)
        else:
            positional, keywords = split_arguments(arguments)
            instance.fields.variables.update(zip(of.members.variables, positional, strict=False), **keywords)
        return instance

    def _decorated(self, function: Function) -> Value | None:
        """A function inside those of its decorators that the test code defines."""
        function.is_decorated = False
        bare = Function(function.term, function.scope)
        bare.is_decorated = False
        wrapped: Value = bare
        for term in reversed(function.decorators):
            name = term.parts[0] if term.form is Form.CALL else term
            is_own = name.form is Form.NAME and isinstance(self.variables.read(name.text, function.scope), Function)
            if is_own and isinstance(decorator := self.describe(term, function.scope), Function):
                wrapped = self.invoke(decorator, [wrapped])
        function.is_decorated = wrapped is not bare
        return wrapped if function.is_decorated and isinstance(wrapped, Function) else None

    def _define(self, term: Term, scope: LexicalScope) -> Function:
        function, earlier = Function(term, scope), scope.variables.get(term.text)
        if isinstance(earlier, Function) and scope.source.file.language.has_overloads:
            function.overload = earlier
        self.variables.store(scope.variables, term.text, function)
        self.declared(term, scope, function)
        return function


class EnclosedCode(Value):
    """The statements that an assertion encloses."""

    def __init__(self, run: Callable[[], Value]) -> None:
        super().__init__(ValueKind.OBJECT)
        self.run = run


def _names_assertions(value: Value) -> bool:
    """Whether an argument is the means of asserting, as that of a call which replaces them is."""
    is_method = value.kind is ValueKind.STRING and re.fullmatch(r"(?:[\w.]+\.)?assert[A-Z]\w+", value.text)
    return bool(is_method) or (
        value.kind is ValueKind.NAME and value.text in (matchers.LIBRARY, matchers.LEGACY_LIBRARY)
    )
