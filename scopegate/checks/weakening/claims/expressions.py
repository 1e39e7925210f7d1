"""The values of literals, operators, functions and classes in test code."""

from functools import partial

from scopegate.checks.weakening.claims.evaluator import Evaluator, Frame
from scopegate.checks.weakening.claims.frameworks import WORDS
from scopegate.checks.weakening.claims.operations import (
    collected,
    entries_of,
    mapping,
    negation,
    operate,
    truth_of,
)
from scopegate.checks.weakening.claims.scopes import (
    Class,
    Function,
    Lazy,
    LexicalScope,
)
from scopegate.checks.weakening.claims.values import (
    UNDEFINED,
    Value,
    ValueKind,
    named,
    number_in,
    pair,
    string,
    symbol,
)
from scopegate.code.terms import Form, Term
from scopegate.model.similarity import squeezed


class ExpressionEvaluator(Evaluator):
    def _nothing(self, term: Term, scope: LexicalScope) -> Value:
        return UNDEFINED

    def _name(self, term: Term, scope: LexicalScope) -> Value:
        value = self.variables.read(term.text, scope)
        if isinstance(value, Lazy):
            self.variables.write(term.text, named(term.text), scope, Form.ASSIGN)
            value = self.invoke(value.function, ())
            self.variables.store((scope.holder_of(term.text) or scope).variables, term.text, value)
        return value

    def _word(self, term: Term, scope: LexicalScope) -> Value:
        value = self._name(term, scope)
        return self.invoke(value, ()) if isinstance(value, Function) and value.term.text else value

    def _string(self, term: Term, scope: LexicalScope) -> Value:
        return string(term.text)

    def _number(self, term: Term, scope: LexicalScope) -> Value:
        return number_in(term.text)

    def _constant(self, term: Term, scope: LexicalScope) -> Value:
        return Value(ValueKind.CONSTANT, term.text)

    def _pattern(self, term: Term, scope: LexicalScope) -> Value:
        return Value(ValueKind.PATTERN, term.text)

    def _template(self, term: Term, scope: LexicalScope) -> Value:
        value = string("")
        for part in term.parts:
            value = operate("+", value, self.evaluate(part, scope))
        return value

    def _operator(self, term: Term, scope: LexicalScope) -> Value:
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

    def _list(self, term: Term, scope: LexicalScope) -> Value:
        return collected(self._arguments(term.parts, scope))

    def _set(self, term: Term, scope: LexicalScope) -> Value:
        return operate("set", self._list(term, scope))

    def _map(self, term: Term, scope: LexicalScope) -> Value:
        entries: list[Value] = []
        for part in term.parts:
            if part.form is Form.FUNCTION:
                entries.append(pair(string(part.text), Function(part, scope)))
            elif part.form is Form.SPREAD:
                entries += entries_of(self.evaluate(part.parts[0], scope))
            elif part.form is Form.PAIR:
                entries.append(self.evaluate(part, scope))
        return mapping(entries)

    def _pair(self, term: Term, scope: LexicalScope) -> Value:
        key, value, *_ = (*(self.evaluate(part, scope) for part in term.parts), UNDEFINED, UNDEFINED)
        return pair(key, value)

    def _spread(self, term: Term, scope: LexicalScope) -> Value:
        return self.evaluate(term.parts[0], scope)

    def _collect(self, term: Term, scope: LexicalScope) -> Value:
        self._frames.append(frame := Frame(term, len(self.trace.guards), self._frames[-1].arguments))
        self.evaluate(term.parts[0], LexicalScope(scope.source, scope, frame.depth))
        self._frames.pop()
        if term.text == "(":
            return self._iterator(collected(frame.yields))
        if term.text != "{":
            return collected(frame.yields)
        is_map = frame.yields and all(each.kind is ValueKind.PAIR for each in frame.yields)
        return mapping(frame.yields) if is_map else operate("set", collected(frame.yields))

    def _function(self, term: Term, scope: LexicalScope) -> Value:
        if not term.text:
            return Function(term, scope)
        function = scope.variables.get(term.text)
        if not (isinstance(function, Function) and function.scope is scope):
            function = self._define(term, scope)
        if function.term is term and function.is_decorated and not term.definition and not function.is_marked("wraps"):
            self.hand_over(function)  # a decorator may register it as a handler
        return UNDEFINED

    def _class(self, term: Term, scope: LexicalScope) -> Value:
        source, (listed_bases, body, *decorators) = scope.source, term.parts
        bases = [self.evaluate(each, scope) for each in listed_bases.parts]
        marks = [each.parts[0] if each.form is Form.CALL else each for each in decorators]
        is_plain = all(each.text in WORDS["records"] for each in marks) and all(
            each.is_plain if isinstance(each, Class) else each.name in WORDS["records"] for each in bases
        )
        members = LexicalScope(source, scope, len(self.trace.guards))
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

    def _test(self, term: Term, scope: LexicalScope) -> Value:
        self.declared(term, scope, UNDEFINED)
        return UNDEFINED

    _suite = _test
