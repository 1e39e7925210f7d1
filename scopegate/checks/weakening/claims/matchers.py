"""The condition that an assertion asks to hold. Every framework spells the same few relations."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from scopegate.checks.weakening.claims.frameworks import MATCHERS, WORDS, Matcher, filled
from scopegate.checks.weakening.claims.operations import member, negation, operate
from scopegate.checks.weakening.claims.scopes import Function
from scopegate.checks.weakening.claims.values import (
    TRUE,
    UNDEFINED,
    Value,
    ValueKind,
    listed,
    named,
    number,
    split_arguments,
    string,
    symbol,
)

LIBRARY, LEGACY_LIBRARY = "assert.strict", "assert.legacy"  # the names of the modules that frameworks.toml lists
_IN_LIBRARY = {LIBRARY: {"equal": "strictequal"}}
_AWAITS = ("resolves", "rejects", "doesNotReject", "eventually")


class Caller(Protocol):
    """What reading an assertion may need of the evaluator."""

    def attempt(self, code: Value, arguments: Sequence[Value]) -> Value:
        """Run code that is expected to raise, and give the call that should."""

    def apply(self, function: Value, arguments: Sequence[Value]) -> Value: ...

    def hand_over(self, value: Value, callee: str = "") -> Value: ...

    def custom_matcher(self, name: str) -> Value | None: ...


class Asserted(NamedTuple):
    """An assertion that `is_async` counts only once it is awaited. `result` is what it gives back, such as an error."""

    condition: Value
    is_async: bool = False
    result: Value | None = None


class _Link(NamedTuple):
    """One step of a chain. `arguments` is None for a property."""

    receiver: Value | None
    name: str
    arguments: Sequence[Value] | None


def is_assertion(callee: Value) -> bool:
    """Whether calling a value asserts, under whatever name the test keeps it."""
    links = _links(callee)
    first = links[0] if links else _Link(None, "", None)
    if first.name == "expect":
        return len(links) == 1 or first.arguments is not None or callee.name in ("fail", "unreachable")
    return first.name in (LIBRARY, LEGACY_LIBRARY, "fail") or bool(re.match(r"assert[A-Z]", callee.name))


def asserted(call: Value, caller: Caller, block: Value | None = None) -> Asserted:
    """Read an assertion from the chain of its calls. `block` is the code that it encloses, as in `with raises():`."""
    links = _links(call)
    is_async = any(link.name in _AWAITS for link in links)
    for at, link in enumerate(links):
        if (
            link.name in WORDS["openers"]
            and link.arguments
            and not (link.receiver and link.receiver.kind is ValueKind.CALL)
        ):
            subject, *more = link.arguments
            matchers = links[at + 1 :] or [
                each for matcher in more[:1] if not matcher.is_data for each in _links(matcher)
            ]
            if not matchers and link.name == "That":  # NUnit's `Assert.That(condition)`
                return Asserted(subject)
            return Asserted(operate("and", *_chained(subject, matchers, caller)), is_async)
        if link.name == "is_expected":
            return Asserted(operate("and", *_chained(named("subject"), links[at + 1 :], caller)))
        if link.receiver and re.match(r"(?i:should|must|wont)(?![a-z])", link.name):
            return Asserted(operate("and", *_chained(link.receiver, links[at:], caller)), is_async)
    calls = [link for link in links if re.match(r"(?i)_?assert.", link.name) and link.arguments is not None] or links[
        -1:
    ]
    read = [_called(link._replace(receiver=calls[0].receiver), links[0].name, caller, block) for link in calls]
    return Asserted(operate("and", *(each.condition for each in read)), is_async, read[-1].result if read else None)


def raised(call: Value, kind: Value = UNDEFINED) -> list[Value]:
    """The conditions under which a call raised an error of a type."""
    kinds = kind.parts if kind.kind is ValueKind.LIST else [kind]
    if kind == UNDEFINED or any(each.name in WORDS["any_error"] for each in kinds):
        return [symbol("raises", call)]
    return [operate("instance", symbol("thrown", call), kind), symbol("raises", call)]


def calls_of(spy: Value) -> Value:
    return member(member(spy, string("mock")), string("calls"))


def _links(value: Value) -> list[_Link]:
    links, current = [], value
    while True:
        arguments = current.parts[1:] if current.kind is ValueKind.CALL else None
        head = current.parts[0] if current.kind is ValueKind.CALL else current
        if head.kind not in (ValueKind.NAME, ValueKind.MEMBER):
            break
        links.append(_Link(head.parts[0] if head.parts else None, head.name, arguments))
        if not head.parts:
            break
        current = head.parts[0]
    return links[::-1]


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z\d]*", name)]


def _lookup(names: Sequence[str]) -> tuple[str, bool]:
    """The name by which a matcher goes in frameworks.toml, and whether it is negated."""
    words = [word for name in names for word in _words(name)]
    last = "".join(word for word in _words(names[-1]) if word not in ("assert", "xct"))
    if last in MATCHERS:
        return last, not WORDS["negations"].isdisjoint(word for name in names[:-1] for word in _words(name))
    kept = "".join(word for word in words if word not in WORDS["fillers"] and word not in WORDS["negations"])
    return kept or ("be" if "be" in words else "holds"), not WORDS["negations"].isdisjoint(words)


def _chained(subject: Value, links: Sequence[_Link], caller: Caller) -> Iterator[Value]:
    """One condition for each matcher that is chained to a subject."""
    names: list[str] = []
    pending = list(links)
    while pending:
        link = pending.pop(0)
        arguments = link.arguments or ()
        if link.name in WORDS["carriers"] and arguments and arguments[0].kind in (ValueKind.CALL, ValueKind.NAME):
            pending[:0], arguments = _links(arguments[0]), ()
        if link.name in ("and", "And") and arguments:
            subject = arguments[0]
        elif link.name == "rejects":
            subject = symbol("thrown", caller.attempt(subject, ()))
            yield symbol("raises", subject.parts[0])
        elif link.name not in _AWAITS:
            names.append(link.name)
            is_called = link.arguments is not None and _lookup([link.name])[0] != "holds"
            is_uncalled = link.arguments is None and re.match(r"to[A-Z]", link.name)
            if arguments or is_called or not (pending or is_uncalled):
                yield _matched(names, [subject, *arguments], caller).condition
                names = []


def _called(link: _Link, root: str, caller: Caller, block: Value | None) -> Asserted:
    """An assertion that takes its subject as an argument, or is a method of it."""
    operands = list(link.arguments or ())
    spelling = "ok" if link.name in (LIBRARY, LEGACY_LIBRARY) else link.name
    if spelling == "Error" and root not in ("assert", "require", "s", "suite"):  # Go's `t.Error`
        spelling = "fail"
    name, _ = _lookup([spelling])
    matcher = MATCHERS.get(name, [None])[-1]
    is_method = not matcher or matcher.on_receiver or len(operands) < matcher.arity
    if link.receiver and is_method and not re.match(r"(?i)assert|require", link.receiver.name):
        operands.insert(0, link.receiver)
    elif matcher and matcher.arity > 1 and len(operands) > 1:
        if (
            matcher.arity == 2
            and len(operands) == 3
            and operands[0].kind is ValueKind.STRING
            and operands[2].kind not in (ValueKind.STRING, ValueKind.PAIR)
        ):
            del operands[0]  # JUnit 4 takes the message first
        if operands[0].is_known and not operands[1].is_data and (not matcher.keeps_order or "than" in name):
            operands[:2] = operands[1::-1]
    return _matched([spelling], operands, caller, block, root)


def _matched(
    names: Sequence[str], operands: list[Value], caller: Caller, block: Value | None = None, root: str = ""
) -> Asserted:
    name, is_negated = _lookup(names)
    name = _IN_LIBRARY.get(root, {}).get(name, name)
    given, options = split_arguments(operands)
    matcher = next((each for each in MATCHERS.get(name, ()) if len(operands) >= each.arity), None)
    result = None
    if custom := caller.custom_matcher(names[-1]):
        condition = member(caller.apply(custom, operands), string("pass"))
    elif matcher and matcher.means == "raises":
        condition, result = _raises(given, options, caller, block)
    elif matcher:
        condition = _filled(
            matcher, [caller.hand_over(each) if isinstance(each, Function) else each for each in operands]
        )
        if root == LEGACY_LIBRARY and name in ("equal", "deepequal") and condition.is_a("=="):
            condition = operate("~=", *condition.parts)
    else:
        subject, *rest = [caller.hand_over(each) for each in ([block] if block else []) + operands] or [UNDEFINED]
        condition = symbol("other", subject, listed([string(name), *rest]))
    return Asserted(negation(condition) if is_negated else condition, False, result)


def _filled(matcher: Matcher, operands: list[Value]) -> Value:
    values = [each.parts[1] if each.kind is ValueKind.PAIR else each for each in operands]
    if matcher.default is not None and (delta := split_arguments(operands)[1].get("delta")):
        return operate("near", values[0], values[1], delta)
    if matcher.default is not None:
        values.append(number(matcher.default))
    named = dict(zip("abc", values, strict=False))
    return filled(matcher.means, {**named, "rest": listed(operands[1:]), "calls": calls_of(named.get("a", UNDEFINED))})


def _raises(given: list[Value], options: dict[str, Value], caller: Caller, block: Value | None) -> tuple[Value, Value]:
    """The condition that some code raises as described, and the error."""
    code, arguments, described = block, list[Value](), [options[key] for key in ("match",) if key in options]
    for operand in given:
        if not code and not _describes_error(operand):
            code = operand
        elif code and not block and _describes_error(given[0]) and not isinstance(code, Function):
            arguments.append(operand)
        elif not (
            operand.kind is ValueKind.STRING and code and described and not block
        ):  # that one is the test's own message
            described.append(operand)
    if not code:  # the rest of the test is to raise
        return symbol("other", listed(described), string("raises")), UNDEFINED
    call = code.parts[0] if code.is_a("thrown") else caller.attempt(code, arguments)
    error = symbol("thrown", call)
    return operate("and", symbol("raises", call), *(_described(error, each, caller) for each in described)), error


def _describes_error(value: Value) -> bool:
    is_type = value.kind is not ValueKind.CALL and (value.name or value.text)[:1].isupper()
    return not isinstance(value, Function) and (
        value.is_data or is_type or value.kind is ValueKind.LIST or value.is_a("escape")
    )


def _described(error: Value, description: Value, caller: Caller) -> Value:
    message = member(error, string("message"))
    if isinstance(description, Function):
        verdict = caller.apply(description, [error])
        return TRUE if verdict == UNDEFINED else verdict
    if description.kind is ValueKind.MAP:
        fields = (
            (member(error, each.parts[0]), each.parts[1]) for each in description.parts if each.kind is ValueKind.PAIR
        )
        return operate(
            "and", *(operate("matches" if want.kind is ValueKind.PATTERN else "==", got, want) for got, want in fields)
        )
    if description.kind is ValueKind.CALL and description.name[:1].isupper():  # an error like the one that is expected
        texts = (operate("contains", message, each) for each in description.parts[1:2])
        return operate("and", *raised(error.parts[0], description.parts[0]), *texts)
    if description.kind is ValueKind.LIST or (
        (description.name or description.text)[:1].isupper() and not description.is_data
    ):
        return operate("and", *raised(error.parts[0], description))
    return operate("matches", message, description)
