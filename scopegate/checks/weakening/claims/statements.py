"""How the statements of test code go: assignments, conditions, loops, handlers and exits."""

from collections.abc import Callable, Sequence
from functools import partial

from scopegate.checks.weakening.claims import matchers
from scopegate.checks.weakening.claims.claim import MUTED, Claim, Relation, Site
from scopegate.checks.weakening.claims.evaluator import BLOCKS, CAUGHT, EnclosedCode
from scopegate.checks.weakening.claims.expressions import ExpressionEvaluator
from scopegate.checks.weakening.claims.operations import (
    choice,
    items_of,
    member,
    negation,
    operate,
    substituted,
    truth_of,
    when,
)
from scopegate.checks.weakening.claims.scopes import (
    Function,
    Instance,
    LexicalScope,
)
from scopegate.checks.weakening.claims.trace import Alternative, PathCondition
from scopegate.checks.weakening.claims.values import (
    FALSE,
    TRUE,
    UNDEFINED,
    Value,
    named,
    string,
    symbol,
)
from scopegate.code.terms import NOTHING, Form, Term
from scopegate.model.similarity import squeezed

_MOST_ROUNDS = 100  # of a loop with a condition


class StatementEvaluator(ExpressionEvaluator):
    def _declare(self, term: Term, scope: LexicalScope) -> Value:
        target, given = term.parts
        value = named(target.text) if given is NOTHING else self.evaluate(given, scope)
        self.bind(target, value, scope, term.form)
        return value

    _bind = _assign = _declare

    def _outer(self, term: Term, scope: LexicalScope) -> Value:
        scope.function.outer_names.update(each.text for each in term.parts)
        return UNDEFINED

    def _block(self, term: Term, scope: LexicalScope) -> Value:
        inner = LexicalScope(scope.source, scope, len(self.trace.guards), is_function=False)
        return self.run(term.parts, inner, term.form is Form.BODY)

    _body = _block

    def _group(self, term: Term, scope: LexicalScope) -> Value:
        return self.run(term.parts, scope)

    def _branch(self, term: Term, scope: LexicalScope) -> Value:
        def run() -> Value:
            self.evaluate(term.parts[0], scope)
            self.trace.arrive(Form.BREAK)
            return UNDEFINED

        labels = (scope.source.file.code_in(each.span) for each in term.parts[0].parts[:1])
        return self.trace.perhaps([symbol("case", *(string(squeezed(each)) for each in labels))], run)

    def _if(self, term: Term, scope: LexicalScope) -> Value:
        condition, trace = self.evaluate(term.parts[0], scope), self.trace
        then, otherwise = (partial(self.evaluate, part, scope) for part in term.parts[1:])
        if (truth := truth_of(condition)) is not None:
            return then() if truth else otherwise()
        branches = trace.branch([condition], then), trace.branch([negation(condition)], otherwise)
        trace.join(*branches)
        return choice(condition, branches[0].value, branches[1].value)

    def _for(self, term: Term, scope: LexicalScope) -> Value:
        target, items, body, otherwise = term.parts

        def step(item: Value, _: Value) -> None:
            inner = LexicalScope(scope.source, scope, len(self.trace.guards), is_function=False)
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

    def _while(self, term: Term, scope: LexicalScope) -> Value:
        start, test, step, body = term.parts
        trace, inner = self.trace, LexicalScope(scope.source, scope, len(self.trace.guards), is_function=False)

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

    def _try(self, term: Term, scope: LexicalScope) -> Value:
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

    def _handle(self, body: Term, handlers: Sequence[Term], otherwise: Term, scope: LexicalScope) -> None:
        trace, start, made, acted = self.trace, len(self.trace.claims), len(self.trace.calls), len(self.trace.actions)
        kinds = [self.evaluate(handler.parts[0], scope) for handler in handlers]
        inner = LexicalScope(scope.source, scope, len(trace.guards), is_function=False)
        tried, passed, claims = [named("nothing")], list[Value](), range(0)

        def run_body() -> Value:
            nonlocal claims
            for statement in body.parts if body.form in BLOCKS else [body]:
                count = len(trace.calls)
                self.run([statement], inner)
                if len(trace.calls) > count and trace.exit is not Form.THROW:
                    tried.append(trace.calls[-1])
                    passed.append(negation(operate("and", *matchers.raised(tried[-1], kinds[0]))))
                    trace.guards = (
                        *(g for g in trace.guards if g.condition not in passed),
                        PathCondition(passed[-1], Form.TRY),
                    )
                if trace.exit:
                    break
            claims = trace.since(start)
            return UNDEFINED if trace.exit else self.evaluate(otherwise, inner)

        def run_handler(handler: Term) -> Value:
            own = LexicalScope(scope.source, scope, len(trace.guards), is_function=False)
            self.bind(handler.parts[1], symbol("thrown", tried[-1]), own, Form.DECLARE)
            return self.evaluate(handler.parts[2], own)

        first = trace.branch([], run_body)
        earlier = [negation(symbol("raises", each)) for each in trace.actions[acted:] if each in tried[:-1]]
        calls, handled, thrown = trace.calls[made:], len(trace.claims), len(self._thrown)
        others = [
            trace.branch(matchers.raised(tried[-1], kind), partial(run_handler, handler))
            for handler, kind in zip(handlers, kinds, strict=True)
        ]
        is_self_caught = first.exit is Form.THROW and _accepts(
            trace.claims[handled:], tried[-1], self._thrown[thrown - 1]
        )
        swallowing = [
            handler for handler, branch in zip(handlers, others, strict=True) if branch.exit is not Form.THROW
        ]
        catches_failures = any(scope.source.file.tests.spans("handler").around(each.span.start) for each in swallowing)
        for at in claims:
            claim = trace.claims[at]
            conditions = [each for each in claim.conditions if each not in passed]
            if claim.relation is Relation.RAISES or claim.subject.root.is_a("thrown"):
                conditions += [*earlier, CAUGHT] if is_self_caught and catches_failures else earlier
            elif swallowing:
                conditions.append(CAUGHT if catches_failures else symbol("caught", *kinds))
            trace.claims[at] = claim._replace(conditions=tuple(conditions))
        if swallowing:
            trace.swallowed.update(calls)
        trace.join(Alternative(passed[-1:], *first[1:]), *others)

    def _handler(self, term: Term, scope: LexicalScope) -> Value:
        return self.trace.perhaps([CAUGHT], partial(self.evaluate, term.parts[2], scope))

    def _with(self, term: Term, scope: LexicalScope) -> Value:
        contexts, body = term.parts
        return self._enter(contexts.parts, partial(self.evaluate, body, scope), scope)

    def _enter(self, contexts: Sequence[Term], run_body: Callable[[], Value], scope: LexicalScope) -> Value:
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
            error = self._assert(
                context, Site(scope.source.file, opening.span), EnclosedCode(partial(run_rest, context))
            )
            self.bind(target, error, scope, Form.BIND)
        if not is_entered:
            run_rest(context)
        leave = context.of.find("__exit__") if isinstance(context, Instance) else None
        is_forgiving = (
            isinstance(leave, Function) and truth_of(self.invoke(leave.bound_to(context), [CAUGHT] * 3)) is not False
        )
        if is_forgiving or context.name == "suppress":
            self.trace.restrict(self.trace.since(start), CAUGHT)
        return UNDEFINED

    def _await(self, term: Term, scope: LexicalScope) -> Value:
        return self.trace.wait(self.evaluate(term.parts[0], scope))

    def _yield(self, term: Term, scope: LexicalScope) -> Value:
        frame, value = self._frames[-1], self.evaluate(term.parts[0], scope)
        if frame.on_yield:
            frame.on_yield(value)
        else:
            frame.yields.append(when(value, self.variables.conditions_since(frame.depth)))
        return UNDEFINED

    def _return(self, term: Term, scope: LexicalScope) -> Value:
        frame, value = self._frames[-1], self.evaluate(term.parts[0], scope)
        frame.returns.append((self.variables.conditions_since(frame.depth, value), value))
        self.trace.exit = self.trace.exit or Form.RETURN
        return UNDEFINED

    def _break(self, term: Term, scope: LexicalScope) -> Value:
        self.trace.exit = term.form
        return UNDEFINED

    _continue = _break

    def _throw(self, term: Term, scope: LexicalScope) -> Value:
        """To throw is to fail, except where unknown code or an assertion is there to catch it."""
        error = self.describe(term.parts[0], scope)
        is_expected = self._is_attempting or self.trace.is_in_callback()
        is_set_up = any(frame.on_yield for frame in self._frames[-1:])  # as a fixture that cannot start a server is
        if (term.is_assertion or not (is_expected or is_set_up)) and "Skip" not in error.name:
            self.trace.claim(FALSE, Site(scope.source.file, term.span), self._frames[-1].arguments)
        self._thrown.append(error)
        self.trace.exit = Form.THROW
        return UNDEFINED


def _accepts(claims: Sequence[Claim], call: Value, error: Value) -> bool:
    """Whether a handler's claims about a call's error hold of one that the test throws itself."""
    message = {member(symbol("thrown", call), string("message")): (*error.parts[1:], UNDEFINED)[0]}
    return all(truth_of(substituted(claim.as_condition(), message)) for claim in claims)
