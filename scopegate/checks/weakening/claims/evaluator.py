"""Follow test code: its variables, helpers, loops and handlers. Whatever it does not define stays unknown."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from scopegate.checks.weakening.claims import matchers
from scopegate.checks.weakening.claims.claim import MUTED, Relation, Site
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
    Lazy,
    Namespace,
    Promise,
    Scope,
    Source,
)
from scopegate.checks.weakening.claims.trace import UNAWAITED, Branch, Guard, Trace
from scopegate.checks.weakening.claims.values import (
    CONTAINERS,
    FALSE,
    NULL,
    TRUE,
    UNDEFINED,
    Kind,
    Value,
    listed,
    named,
    number,
    number_in,
    pair,
    split_arguments,
    string,
    symbol,
)
from scopegate.checks.weakening.claims.variables import TAMPERED, Modules, Variables
from scopegate.code.terms import NOTHING, Form, Term
from scopegate.model.similarity import squeezed

_DEEPEST = 90  # terms within terms, through all calls
_MOST_ROUNDS = 100  # of a loop with a condition
_BLOCKS = (Form.BLOCK, Form.BODY, Form.GROUP)
_ASSIGNMENTS = (Form.DECLARE, Form.BIND, Form.ASSIGN)
_CHAINS = (Form.CALL, Form.MEMBER, Form.INDEX)
_CAUGHT = symbol("caught")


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


class _Frame:
    """One call of a function. `arguments` is None for the test itself, and `on_yield` takes what it yields."""

    def __init__(self, term: Term, depth: int, arguments: Sequence[Value] | None) -> None:
        self.term, self.depth, self.arguments = term, depth, arguments
        self.returns: list[tuple[list[Value], Value]] = []
        self.yields: list[Value] = []
        self.on_yield: Callable[[Value], object] | None = None


class Evaluator:
    """A method `_NAME` gives the value of each form of term."""

    def __init__(self, modules: Modules, budget: Budget) -> None:
        self.trace = Trace()
        self.variables = Variables(self.trace, modules)
        self.custom_matchers: dict[str, Value] = {}
        self.entered: set[Term] = set()  # the functions that were followed
        self._budget, self._depth, self._frames = budget, 0, [_Frame(NOTHING, 0, None)]
        self._assertions: dict[object, Value] = {}  # by identity, the chains that are still to be read
        self._is_describing = self._is_attempting = False

    def evaluate(self, term: Term, scope: Scope) -> Value:
        value = self._link(term, scope, term.is_assertion)
        if value.identity in self._assertions and term.form in _CHAINS:
            return self._assert(value, Site(scope.source.file, term.span))
        return value

    def describe(self, term: Term, scope: Scope) -> Value:
        """Evaluate what only tells the runner something, such as a table. No unknown code is handed its values."""
        outer, self._is_describing = self._is_describing, True
        value = self.evaluate(term, scope)
        self._is_describing = outer
        return value

    def run(self, statements: Sequence[Term], scope: Scope, keeps_last: bool = False) -> Value:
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
        elif value.kind is Kind.CALL:
            is_new = not self.trace.actions or self.trace.actions[-1] is not value
            if is_new and any(value is call for call in self.trace.calls[-3:]):
                self.trace.act(value)
        return UNDEFINED

    def apply(self, function: Value, arguments: Sequence[Value]) -> Value:
        """Call any value."""
        if isinstance(function, Function):
            return self.invoke(function, arguments)
        if isinstance(function, Class) and function.is_plain:
            return self._construct(function, arguments)
        if isinstance(function, Builtin):
            given = [self.trace.settle(each) for each in arguments]
            is_plain = function.operation in ("resolve", "require")
            return (given or [UNDEFINED])[0] if is_plain else operate(function.operation, *map(self._shown, given))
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
            return Value(Kind.CALL, "", [named(term.text), *arguments])
        self.entered.add(term)
        scope, outer, start = (
            Scope(function.scope.source, function.scope, len(trace.guards)),
            trace.guards,
            len(trace.claims),
        )
        self._pass(function, arguments, scope)
        self._frames.append(frame := _Frame(term, len(outer), arguments if is_helper and term.text else None))
        frame.on_yield = on_yield
        body = term.parts[1]
        value = (
            self.run(body.parts, scope, body.form is Form.BODY) if body.form in _BLOCKS else self.evaluate(body, scope)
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
        if isinstance(code, _Block):
            return self._attempted(code.run)
        if code.kind is Kind.CALL and not arguments:  # a promise
            return code
        return self._attempted(lambda: self.trace.settle(self.apply(code, arguments)))

    def hand_over(self, value: Value, callee: str = "") -> Value:
        """Give a value to unknown code, which may change it, or call it. The result stands for it in claims."""
        is_deferred = callee in WORDS["deferrers"]
        if isinstance(value, _Block):
            return self._attempted(value.run)
        if isinstance(value, Promise):
            return value.result if is_deferred else self.trace.settle(value)
        self.variables.expose(value)
        if isinstance(value, Function):
            return self._call_back(value, callee, is_deferred)
        if value.kind in (*CONTAINERS, Kind.PAIR) and value.depth > 1 and not (value.is_data and value.may_differ):
            self._budget.spend(len(value.parts) // 8)
            parts = [self.hand_over(self.variables.current(part), callee) for part in value.parts]
            if tuple(parts) != value.parts:
                shown = Value(value.kind, "", parts)
                shown.identity = value.identity
                return shown
        return value

    def custom_matcher(self, name: str) -> Value | None:
        return self.custom_matchers.get(name)

    def bind(self, target: Term, value: Value, scope: Scope, form: Form) -> None:
        """Give a value to a variable, a member, or the parts of a pattern."""
        if target.form in (Form.NAME, Form.WORD):
            self.variables.write(target.text, value, scope, form)
        elif target.form in (Form.MEMBER, Form.INDEX):
            key = string(target.text) if target.form is Form.MEMBER else self.evaluate(target.parts[1], scope)
            owner = self._link(target.parts[0], scope)
            self.variables.write_member(
                owner, key, value if owner.kind in (Kind.OBJECT, Kind.MAP) else self.hand_over(value)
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

    def _round(self, step: Callable[[Value, Value], object], item: Value, position: Value) -> Value:
        step(item, position)
        self.trace.arrive(Form.CONTINUE)
        return UNDEFINED

    def declared(self, term: Term, scope: Scope, value: Value) -> None:
        """Called for each function, class, test and suite that the code declares."""

    def takes_call(self, callee: Value, arguments: Sequence[Value], scope: Scope) -> bool:
        """Whether a call only tells the runner something, and was dealt with."""
        return False

    # Expressions

    def _link(self, term: Term, scope: Scope, asserts: bool = False) -> Value:
        """Evaluate a term that may be the start of a chain. `asserts` says that the chain is an assertion."""
        self._budget.spend()
        if self._depth > _DEEPEST:
            raise TooLongError
        self._depth += 1
        if term.form in _CHAINS:
            value = self._chain(term, scope, asserts or term.is_assertion)
        else:
            value = getattr(self, f"_{term.form.name.lower()}")(term, scope)
        self._depth -= 1
        return value

    def _chain(self, term: Term, scope: Scope, asserts: bool) -> Value:
        source, first = scope.source, term.parts[0]
        if term.form is not Form.CALL:
            owner = self._link(first, scope, asserts)
            key = string(term.text) if term.form is Form.MEMBER else self.evaluate(term.parts[1], scope)
            if owner.identity in self._assertions:
                return self._opened(Value(Kind.MEMBER, "", (owner, key)))
            value = self.variables.member(owner, key, source)
            if isinstance(value, Function) and value.is_marked("property"):
                return self.invoke(value, ())
            return self._opened(value) if asserts and term.text == "should" else value
        if first.form is Form.MEMBER:
            owner = self._link(first.parts[0], scope, asserts)
            arguments = self._arguments(term.parts[1:], scope)
            if owner.identity in self._assertions:
                callee = self._opened(Value(Kind.MEMBER, "", (owner, string(first.text))))
            elif not (asserts and term.is_assertion) and (result := self._method(owner, first.text, arguments, source)):
                return result
            else:
                callee = self.variables.member(owner, string(first.text), source)
                callee = Value(Kind.MEMBER, "", (owner, string(first.text))) if callee.is_data else callee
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
            return self._opened(Value(Kind.CALL, "", [callee, *arguments]))
        return self._call_unknown(callee, arguments)

    def _opened(self, chain: Value) -> Value:
        self._assertions[chain.identity] = chain
        return chain

    def _assert(self, chain: Value, site: Site, block: Value | None = None) -> Value:
        trace, start = self.trace, len(self.trace.claims)
        outer = trace.guards
        read = matchers.asserted(chain, self, block)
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

    def _arguments(self, terms: Sequence[Term], scope: Scope) -> list[Value]:
        values: list[Value] = []
        for term in terms:
            if term.form is not Form.SPREAD:
                values.append(self.evaluate(term, scope))
            elif (spread := self.evaluate(term.parts[0], scope)).kind is Kind.MAP or term.text == "**":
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
            return Value(Kind.CALL, "", [callee, *arguments])
        if name in WORDS["counters"] and callee.root.text in ("expect", "t"):
            trace.counts_assertions = True
            return UNDEFINED
        if name == "extend" and callee.root.text == "expect" and arguments:
            self.custom_matchers |= split_arguments(arguments[0].parts)[1]
            return UNDEFINED
        if name in WORDS["tamperers"] or any(map(_names_assertions, arguments[:2])):
            trace.guards += (Guard(TAMPERED, Form.SUITE),)
        if name not in WORDS["bystanders"]:
            self.variables.expose(callee.root)
            arguments = [self.hand_over(each, name) for each in arguments]
        call = Value(Kind.CALL, "", [callee, *arguments])
        call.time = len(trace.actions)
        trace.calls.append(call)
        return call

    def _call_back(self, function: Function, callee: str, is_deferred: bool) -> Value:
        """Follow a function that unknown code will call, and give what it does in a form without names."""
        trace, start = self.trace, len(self.trace.claims)
        acted = len(trace.actions)
        parameters = [symbol("parameter", number(at)) for at in range(len(function.parameters))]
        run = partial(self.invoke, function, parameters)
        result = trace.settle(trace.branch([symbol("called", string(callee))], run, Form.FUNCTION).value)
        if is_deferred:
            trace.restrict(trace.since(start), UNAWAITED)
        if result == UNDEFINED or result.is_a("checked"):
            result = trace.actions[-1] if len(trace.actions) > acted else UNDEFINED
        shown = symbol("function", result)
        shown.identity = function.identity
        return shown

    def _attempted(self, run: Callable[[], object]) -> Value:
        """The last call that some code makes. Its earlier actions become conditions, since they may raise instead."""
        trace, made, acted = self.trace, len(self.trace.calls), len(self.trace.actions)
        outer, self._is_attempting = self._is_attempting, True
        result = trace.branch([], lambda: result if isinstance(result := run(), Value) else UNDEFINED).value
        self._is_attempting = outer
        if len(trace.calls) == made:
            return result
        call = trace.calls[-1]
        trace.guards += tuple(
            Guard(negation(symbol("raises", each))) for each in trace.actions[acted:] if each is not call
        )
        self.discard(call)
        return call

    def _method(self, owner: Value, name: str, arguments: Sequence[Value], source: Source) -> Value | None:
        """The result of a method that the language gives its strings, lists, maps and promises."""
        operation, first = source.forms.methods.get(name), arguments[0] if arguments else None
        is_own = owner.kind is Kind.MAP and member(owner, string(name)).kind is Kind.OBJECT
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
            is_function = first and first.kind in (Kind.OBJECT, Kind.NAME) and len(arguments) == 1
            return self._iterate(operation, owner, first) if first and is_function else None
        if operation in ("append", "extend"):
            if owner.kind is not Kind.LIST or owner.may_differ or not first:
                return None
            conditions = self.variables.conditions_since(0, first)
            items = arguments if operation == "append" else items_of(first)
            self.variables.replace(owner, listed([*owner.parts, *(when(each, conditions) for each in items)]))
            return UNDEFINED
        if operation == "get" and owner.kind is not Kind.MAP:
            return None
        return operate(operation, owner, *map(self._shown, arguments))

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
        start = promise.claims.start if isinstance(promise, Promise) else len(trace.claims)
        value = call = trace.settle(promise)
        fulfilled, rejected = (*handlers, UNDEFINED, UNDEFINED)[:2]
        earlier, raises = trace.since(start), symbol("raises", call)
        if isinstance(fulfilled, Function):
            conditions = [negation(raises)] if isinstance(rejected, Function) else []
            value = trace.branch(conditions, lambda: trace.settle(self.invoke(fulfilled, [call]))).value
        if isinstance(rejected, Function):
            branch = trace.branch([raises], lambda: trace.settle(self.invoke(rejected, [symbol("thrown", call)])))
            if branch.exit is not Form.THROW:
                trace.restrict(earlier, _CAUGHT)
                value = choice(raises, branch.value, NULL if branch.value.root.is_a("thrown") else value)
        return trace.promise(value, trace.since(start))

    def _pass(self, function: Function, arguments: Sequence[Value], scope: Scope) -> None:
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

    def _unpack(self, targets: Sequence[Term], value: Value, scope: Scope, form: Form) -> None:
        for at, target in enumerate(targets):
            if target.form is Form.SPREAD:
                self.bind(target.parts[0], member(value, symbol(":", number(at), UNDEFINED)), scope, form)
            else:
                is_past = value.kind is Kind.LIST and value.is_known and at >= len(value.parts)
                self.bind(
                    target, UNDEFINED if is_past else self.variables.current(member(value, number(at))), scope, form
                )
        if form is Form.BIND and not value.is_data and all(each.form is not Form.SPREAD for each in targets):
            self.trace.assume(operate("==", operate("size", value), number(len(targets))))  # or unpacking fails

    @staticmethod
    def _rest(value: Value, pattern: Term) -> Value:
        taken = [string(each.parts[0].text) for each in pattern.parts if each.form is Form.PAIR]
        if value.kind is Kind.MAP:
            return mapping(each for each in value.parts if each.parts[0] not in taken)
        return symbol("without", value, *taken)

    def _construct(self, of: Class, arguments: Sequence[Value]) -> Value:
        instance = Instance(of, arguments, Scope(of.members.source, None, len(self.trace.guards)))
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

    def _define(self, term: Term, scope: Scope) -> Function:
        function, earlier = Function(term, scope), scope.variables.get(term.text)
        if isinstance(earlier, Function) and scope.source.file.language.has_overloads:
            function.overload = earlier
        self.variables.store(scope.variables, term.text, function)
        self.declared(term, scope, function)
        return function

    def _nothing(self, term: Term, scope: Scope) -> Value:
        return UNDEFINED

    def _name(self, term: Term, scope: Scope) -> Value:
        value = self.variables.read(term.text, scope)
        if isinstance(value, Lazy):
            self.variables.write(term.text, named(term.text), scope, Form.ASSIGN)
            value = self.invoke(value.function, ())
            self.variables.store((scope.holder_of(term.text) or scope).variables, term.text, value)
        return value

    def _word(self, term: Term, scope: Scope) -> Value:
        value = self._name(term, scope)
        return self.invoke(value, ()) if isinstance(value, Function) and value.term.text else value

    def _string(self, term: Term, scope: Scope) -> Value:
        return string(term.text)

    def _number(self, term: Term, scope: Scope) -> Value:
        return number_in(term.text)

    def _constant(self, term: Term, scope: Scope) -> Value:
        return Value(Kind.CONSTANT, term.text)

    def _pattern(self, term: Term, scope: Scope) -> Value:
        return Value(Kind.PATTERN, term.text)

    def _template(self, term: Term, scope: Scope) -> Value:
        value = string("")
        for part in term.parts:
            value = operate("+", value, self.evaluate(part, scope))
        return value

    def _operator(self, term: Term, scope: Scope) -> Value:
        name, parts = term.text, term.parts
        if name in ("and", "or") and len(parts) == 2:
            left = self.evaluate(parts[0], scope)
            goes_on = left if name == "and" else negation(left)
            if truth_of(goes_on) is False:
                return left
            right = partial(self.evaluate, parts[1], scope)
            return operate(name, left, self.trace.perhaps([] if truth_of(goes_on) else [goes_on], right))
        operands = [self._shown(self.evaluate(part, scope)) for part in parts]
        if name == "delete":
            for operand in operands:
                self.variables.expose(operand.root)
                self.trace.act(symbol(name, operand))
        elif name == "void":
            return self.discard(operands[0]) if operands else UNDEFINED
        elif (
            name in ("&", "ref", "out") and 0 < len(parts) < 3 and parts[-1].form is Form.NAME and operands[-1].is_data
        ):
            self.variables.write(parts[-1].text, operands[-1].exposed(), scope, Form.ASSIGN)
        return operands[0] if name == "&" and len(parts) == 1 else operate(name, *operands)

    def _list(self, term: Term, scope: Scope) -> Value:
        return collected(self._arguments(term.parts, scope))

    def _set(self, term: Term, scope: Scope) -> Value:
        return operate("set", self._list(term, scope))

    def _map(self, term: Term, scope: Scope) -> Value:
        entries: list[Value] = []
        for part in term.parts:
            if part.form is Form.FUNCTION:
                entries.append(pair(string(part.text), Function(part, scope)))
            elif part.form is Form.SPREAD:
                entries += entries_of(self.evaluate(part.parts[0], scope))
            elif part.form is Form.PAIR:
                entries.append(self.evaluate(part, scope))
        return mapping(entries)

    def _pair(self, term: Term, scope: Scope) -> Value:
        key, value, *_ = (*(self.evaluate(part, scope) for part in term.parts), UNDEFINED, UNDEFINED)
        return pair(key, value)

    def _spread(self, term: Term, scope: Scope) -> Value:
        return self.evaluate(term.parts[0], scope)

    def _collect(self, term: Term, scope: Scope) -> Value:
        self._frames.append(frame := _Frame(term, len(self.trace.guards), self._frames[-1].arguments))
        self.evaluate(term.parts[0], Scope(scope.source, scope, frame.depth))
        self._frames.pop()
        if term.text != "{":
            return collected(frame.yields)
        is_map = frame.yields and all(each.kind is Kind.PAIR for each in frame.yields)
        return mapping(frame.yields) if is_map else operate("set", collected(frame.yields))

    def _function(self, term: Term, scope: Scope) -> Value:
        if not term.text:
            return Function(term, scope)
        function = scope.variables.get(term.text)
        if not (isinstance(function, Function) and function.scope is scope):
            function = self._define(term, scope)
        if function.term is term and function.is_decorated and not term.definition and not function.is_marked("wraps"):
            self.hand_over(function)  # a decorator may register it as a handler
        return UNDEFINED

    def _class(self, term: Term, scope: Scope) -> Value:
        source, (listed_bases, body, *decorators) = scope.source, term.parts
        bases = [self.evaluate(each, scope) for each in listed_bases.parts]
        marks = [each.parts[0] if each.form is Form.CALL else each for each in decorators]
        is_plain = all(each.text in WORDS["records"] for each in marks) and all(
            each.is_plain if isinstance(each, Class) else each.name in WORDS["records"] for each in bases
        )
        members = Scope(source, scope, len(self.trace.guards))
        has_code = any(each.form is Form.FUNCTION for each in body.parts) and not term.text.endswith(
            ("Error", "Exception")
        )
        text = f"Class {hash(squeezed(source.file.code_in(body.span)))}" if has_code else term.text
        made = Class(text, term, members, bases, is_plain and not source.calls.has_implicit_self)
        self.variables.store(scope.variables, term.text, made)
        self.declared(term, scope, made)
        self.run(body.parts, members)
        for each in members.variables.values():
            if isinstance(each, Function) and each.scope is members and not source.calls.has_implicit_self:
                each.scope = scope  # it reaches the other members only through its instance
        return made

    def _test(self, term: Term, scope: Scope) -> Value:
        self.declared(term, scope, UNDEFINED)
        return UNDEFINED

    _suite = _test

    # Statements

    def _declare(self, term: Term, scope: Scope) -> Value:
        target, given = term.parts
        value = named(target.text) if given is NOTHING else self.evaluate(given, scope)
        self.bind(target, value, scope, term.form)
        return value

    _bind = _assign = _declare

    def _outer(self, term: Term, scope: Scope) -> Value:
        scope.function.outer_names.update(each.text for each in term.parts)
        return UNDEFINED

    def _block(self, term: Term, scope: Scope) -> Value:
        inner = Scope(scope.source, scope, len(self.trace.guards), is_function=False)
        return self.run(term.parts, inner, term.form is Form.BODY)

    _body = _block

    def _group(self, term: Term, scope: Scope) -> Value:
        return self.run(term.parts, scope)

    def _branch(self, term: Term, scope: Scope) -> Value:
        def run() -> Value:
            self.evaluate(term.parts[0], scope)
            self.trace.arrive(Form.BREAK)
            return UNDEFINED

        labels = (scope.source.file.code_in(each.span) for each in term.parts[0].parts[:1])
        return self.trace.perhaps([symbol("case", *(string(squeezed(each)) for each in labels))], run)

    def _if(self, term: Term, scope: Scope) -> Value:
        condition, trace = self.evaluate(term.parts[0], scope), self.trace
        then, otherwise = (partial(self.evaluate, part, scope) for part in term.parts[1:])
        if (truth := truth_of(condition)) is not None:
            return then() if truth else otherwise()
        branches = trace.branch([condition], then), trace.branch([negation(condition)], otherwise)
        trace.join(*branches)
        return choice(condition, branches[0].value, branches[1].value)

    def _for(self, term: Term, scope: Scope) -> Value:
        target, items, body, otherwise = term.parts

        def step(item: Value, _: Value) -> None:
            inner = Scope(scope.source, scope, len(self.trace.guards), is_function=False)
            self.bind(target, item, inner, Form.DECLARE)
            self.discard(self.evaluate(body, inner))

        table = self.evaluate(items, scope)
        if table.is_known and not items_of(table):
            self.trace.visited.add(Site(scope.source.file, body.span))  # and found to claim nothing
        self.for_each(table, step)
        if not self.trace.exit:
            self.evaluate(otherwise, scope)
        self.trace.arrive(Form.BREAK)
        return UNDEFINED

    def _while(self, term: Term, scope: Scope) -> Value:
        start, test, step, body = term.parts
        trace, inner = self.trace, Scope(scope.source, scope, len(self.trace.guards), is_function=False)

        def one_round(*_: Value) -> None:
            self.discard(self.evaluate(body, inner))

        self.evaluate(start, inner)
        for count in range(_MOST_ROUNDS + 1):
            condition = TRUE if test is NOTHING else self.evaluate(test, inner)
            is_last = truth_of(condition) is None or count == _MOST_ROUNDS or self._budget.is_brief
            if truth_of(condition) is False:
                break
            if is_last or test.form in (Form.NOTHING, Form.CONSTANT):
                self.variables.expose(Function(Term(Form.FUNCTION, term.span, "", [NOTHING, term]), inner))
                conditions = [] if truth_of(condition) else [condition]
                trace.perhaps(conditions, partial(self._round, one_round, UNDEFINED, UNDEFINED))
                break
            self._round(one_round, UNDEFINED, UNDEFINED)
            if trace.exit:
                break
            self.evaluate(step, inner)
        trace.arrive(Form.BREAK)
        return UNDEFINED

    def _try(self, term: Term, scope: Scope) -> Value:
        body, handlers, otherwise, last = term.parts
        trace, start = self.trace, len(self.trace.claims)
        if caught := [each for each in handlers.parts if each.form is Form.HANDLER]:
            self._handle(body, caught, otherwise, scope)
        else:
            self.evaluate(body, scope)
        claims, exit, trace.exit = trace.since(start), trace.exit, None
        self.evaluate(last, scope)
        if trace.exit is Form.RETURN:
            trace.restrict(claims, MUTED)
        trace.exit = trace.exit or exit
        return UNDEFINED

    def _handle(self, body: Term, handlers: Sequence[Term], otherwise: Term, scope: Scope) -> None:
        trace, start, made, acted = self.trace, len(self.trace.claims), len(self.trace.calls), len(self.trace.actions)
        kinds = [self.evaluate(handler.parts[0], scope) for handler in handlers]
        inner = Scope(scope.source, scope, len(trace.guards), is_function=False)
        tried, passed, claims = [named("nothing")], list[Value](), range(0)

        def run_body() -> Value:
            nonlocal claims
            for statement in body.parts if body.form in _BLOCKS else [body]:
                count = len(trace.calls)
                self.run([statement], inner)
                if len(trace.calls) > count and trace.exit is not Form.THROW:
                    tried.append(trace.calls[-1])
                    passed.append(negation(operate("and", *matchers.raised(tried[-1], kinds[0]))))
                    trace.guards = (
                        *(g for g in trace.guards if g.condition not in passed),
                        Guard(passed[-1], Form.TRY),
                    )
                if trace.exit:
                    break
            claims = trace.since(start)
            return UNDEFINED if trace.exit else self.evaluate(otherwise, inner)

        def run_handler(handler: Term) -> Value:
            own = Scope(scope.source, scope, len(trace.guards), is_function=False)
            self.bind(handler.parts[1], symbol("thrown", tried[-1]), own, Form.DECLARE)
            return self.evaluate(handler.parts[2], own)

        first = trace.branch([], run_body)
        earlier = [negation(symbol("raises", each)) for each in trace.actions[acted:] if each in tried[:-1]]
        calls = trace.calls[made:]
        others = [
            trace.branch(matchers.raised(tried[-1], kind), partial(run_handler, handler))
            for handler, kind in zip(handlers, kinds, strict=True)
        ]
        swallowing = [
            handler for handler, branch in zip(handlers, others, strict=True) if branch.exit is not Form.THROW
        ]
        catches_failures = any(scope.source.file.tests.spans("handler").around(each.span.start) for each in swallowing)
        for at in claims:
            claim = trace.claims[at]
            conditions = [each for each in claim.conditions if each not in passed]
            if claim.relation is Relation.RAISES or claim.subject.root.is_a("thrown"):
                conditions += earlier
            elif swallowing:
                conditions.append(_CAUGHT if catches_failures else symbol("caught", *kinds))
            trace.claims[at] = claim._replace(conditions=tuple(conditions))
        if swallowing:
            trace.swallowed.update(calls)
        trace.join(Branch(passed[-1:], *first[1:]), *others)

    def _handler(self, term: Term, scope: Scope) -> Value:
        return self.trace.perhaps([_CAUGHT], partial(self.evaluate, term.parts[2], scope))

    def _with(self, term: Term, scope: Scope) -> Value:
        contexts, body = term.parts
        return self._enter(contexts.parts, partial(self.evaluate, body, scope), scope)

    def _enter(self, contexts: Sequence[Term], run_body: Callable[[], Value], scope: Scope) -> Value:
        if not contexts:
            return run_body()
        target, opening = contexts[0].parts if contexts[0].form in (Form.BIND, Form.DECLARE) else (NOTHING, contexts[0])
        frame, is_entered = self._frames[-1], False

        def run_rest(value: Value) -> Value:
            nonlocal is_entered
            is_entered = True
            self.bind(target, value, scope, Form.BIND)
            self._frames.append(frame)
            self._enter(contexts[1:], run_body, scope)
            self._frames.pop()
            return UNDEFINED

        is_own = opening.form is Form.CALL and opening.parts[0].form is Form.NAME
        if is_own and isinstance(helper := self.variables.read(opening.parts[0].text, scope), Function):
            context = self.trace.settle(self.invoke(helper, self._arguments(opening.parts[1:], scope), run_rest))
        else:
            context = self._link(opening, scope, opening.is_assertion)
        if is_entered:
            return UNDEFINED
        start = len(self.trace.claims)
        if context.identity in self._assertions:
            error = self._assert(context, Site(scope.source.file, opening.span), _Block(partial(run_rest, context)))
            self.bind(target, error, scope, Form.BIND)
        if not is_entered:
            run_rest(context)
        leave = context.of.find("__exit__") if isinstance(context, Instance) else None
        is_forgiving = (
            isinstance(leave, Function) and truth_of(self.invoke(leave.bound_to(context), [_CAUGHT] * 3)) is not False
        )
        if is_forgiving or context.name == "suppress":
            self.trace.restrict(self.trace.since(start), _CAUGHT)
        return UNDEFINED

    def _await(self, term: Term, scope: Scope) -> Value:
        return self.trace.settle(self.evaluate(term.parts[0], scope))

    def _yield(self, term: Term, scope: Scope) -> Value:
        frame, value = self._frames[-1], self.evaluate(term.parts[0], scope)
        if frame.on_yield:
            frame.on_yield(value)
        else:
            frame.yields.append(when(value, self.variables.conditions_since(frame.depth)))
        return UNDEFINED

    def _return(self, term: Term, scope: Scope) -> Value:
        frame, value = self._frames[-1], self.evaluate(term.parts[0], scope)
        frame.returns.append((self.variables.conditions_since(frame.depth, value), value))
        self.trace.exit = self.trace.exit or Form.RETURN
        return UNDEFINED

    def _break(self, term: Term, scope: Scope) -> Value:
        self.trace.exit = term.form
        return UNDEFINED

    _continue = _break

    def _throw(self, term: Term, scope: Scope) -> Value:
        """To throw is to fail, except where unknown code or an assertion is there to catch it."""
        error = self.describe(term.parts[0], scope)
        is_expected = self._is_attempting or any(guard.cause is Form.FUNCTION for guard in self.trace.guards)
        is_set_up = any(frame.on_yield for frame in self._frames[-1:])  # as a fixture that cannot start a server is
        if (term.is_assertion or not (is_expected or is_set_up)) and "Skip" not in error.name:
            self.trace.claim(FALSE, Site(scope.source.file, term.span), self._frames[-1].arguments)
        self.trace.exit = Form.THROW
        return UNDEFINED


class _Block(Value):
    """The statements that an assertion encloses."""

    def __init__(self, run: Callable[[], Value]) -> None:
        super().__init__(Kind.OBJECT)
        self.run = run


def _names_assertions(value: Value) -> bool:
    """Whether an argument is the means of asserting, as that of a call which replaces them is."""
    is_method = value.kind is Kind.STRING and re.fullmatch(r"(?:[\w.]+\.)?assert[A-Z]\w+", value.text)
    return bool(is_method) or (value.kind is Kind.NAME and value.text in (matchers.LIBRARY, matchers.LEGACY_LIBRARY))
