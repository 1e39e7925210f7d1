"""Work an operation out as far as its operands are known, and spell what is left in one way.

An item of a list may be `when(item, conditions...)`: it is there only if they hold. `each(items)` stands for any item
of an unknown list, under the condition `some(items)`.
"""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from scopegate.checks.weakening.claims.values import (
    CONTAINERS,
    FALSE,
    NULL,
    SCALARS,
    TRUE,
    UNDEFINED,
    Value,
    ValueKind,
    are_simultaneous,
    boolean,
    listed,
    named,
    number,
    split_arguments,
    string,
    symbol,
)

EQUALITIES = ("===", "==", "~=")  # the same object, equal, and equal after conversion
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
_CONDITIONS = (
    *EQUALITIES,
    *ORDERS,
    *["not", "and", "or", "holds", "contains", "starts", "ends", "matches", "instance", "raises", "near", "all", "any"],
)
_LONGEST = 2_000  # of a string or a list that is worked out
_VARIADIC = 0x04  # inspect.CO_VARARGS, without the time that inspect takes to import
_ANY_TYPE = ("object", "Object", "Any")


def operate(name: str, *operands: Value) -> Value:
    if name.startswith("not "):
        return negation(operate(name[4:], *operands))
    if name in EQUALITIES and len(operands) == 2:
        done = _equality(name, *operands)
    elif name in ORDERS and len(operands) == 2:
        done = _order(name, *operands)
    elif name in _ARITHMETIC and operands:
        done = _arithmetic(name, *operands) if len(operands) == 2 else _arithmetic(name, number(0), operands[0])
    elif name in _OPERATIONS and _takes(_OPERATIONS[name], len(operands)):
        done = _OPERATIONS[name](*operands)
    else:
        done = None
    if not (done or operands):  # as in `bool()`. An operation that is left undone always has an operand
        return named(f"{name}()")
    return done or symbol(name, *operands)


def truth_of(value: Value) -> bool | None:
    """Whether a value counts as true, if that is known. An empty list does in some languages, and here never."""
    if value.may_differ:
        return None
    if value.kind in SCALARS:
        return value not in (FALSE, NULL, UNDEFINED) and value.text != ("0" if value.kind is ValueKind.NUMBER else "")
    if value.kind in CONTAINERS and (not value.parts or not all(each.is_a("when") for each in value.parts)):
        return bool(value.parts)
    return True if value.kind is ValueKind.OBJECT else None


def is_condition(value: Value) -> bool:
    return value.is_a(*_CONDITIONS) or value in (TRUE, FALSE)


def negation(value: Value) -> Value:
    if (truth := truth_of(value)) is not None:
        return boolean(not truth)
    return _holds(value.parts[0]) if value.is_a("not") else symbol("not", _bare(value))


def choice(condition: Value, first: Value, second: Value) -> Value:
    if (truth := truth_of(condition)) is not None or first == second:
        return second if truth is False else first
    if condition.is_a("not"):
        return choice(condition.parts[0], second, first)
    condition = _bare(condition)
    first, second = assuming(first, [condition]), assuming(second, [negation(condition)])
    if first in (TRUE, FALSE) and second in (TRUE, FALSE):
        return _holds(condition) if first == TRUE else negation(condition)
    return symbol("choice", condition, first, second)


def assuming(value: Value, conditions: Sequence[Value]) -> Value:
    """The branch of a choice that some conditions take."""
    while value.is_a("choice") and conditions:
        condition, first, second = value.parts
        if condition in conditions or _holds(condition) in conditions:
            value = first
        elif negation(condition) in conditions:
            value = second
        else:
            break
    return value


def when(item: Value, conditions: Sequence[Value]) -> Value:
    return symbol("when", item, *conditions) if conditions else item


def items_of(value: Value) -> Sequence[Value]:
    """What a loop over a value meets."""
    if value.kind in CONTAINERS and (value.parts or not value.may_differ):
        items = [each.parts[0] if each.kind is ValueKind.PAIR else each for each in value.parts]
        return [each.exposed() if value.may_differ and each.is_data else each for each in items]
    if value.kind is ValueKind.STRING and value.is_known and len(value.text) < _LONGEST:
        return list(map(string, value.text))
    return [when(symbol("each", value), [symbol("some", value)])]


def collected(items: Sequence[Value]) -> Value:
    """A list. One that only repeats an unknown list is that list."""
    if (source := _source_of(items)) and items[0].parts[0] == symbol("each", source):
        return _copy(source)
    return listed(items) if len(items) < _LONGEST else symbol("many", listed(items))


def mapping(entries: Iterable[Value]) -> Value:
    """A map, in which a later entry replaces an earlier one of its key."""
    by_key = {each.parts[0] if each.kind is ValueKind.PAIR else each: each for each in entries}
    return Value(ValueKind.MAP, "", list(by_key.values()))


def entries_of(value: Value) -> Sequence[Value]:
    """What spreading a value adds to a map."""
    return (
        value.parts if value.kind is ValueKind.MAP else () if value in (NULL, UNDEFINED) else [symbol("spread", value)]
    )


def is_whole(value: Value) -> bool:
    """Whether a value is a container, all of whose items are there for sure."""
    if value.kind not in CONTAINERS or (value.may_differ and not value.parts):
        return False
    return not any(each.is_a("when", "spread") for each in value.parts)


def member(owner: Value, key: Value) -> Value:
    found = None
    if key.is_a(":"):
        found = _slice(owner, *key.parts) if len(key.parts) <= 3 else None
    elif owner.kind is ValueKind.MAP and is_whole(owner) and key.is_data:
        found = next((each.parts[1] for each in owner.parts if each.parts[:1] == (key,)), None)
        found = found or (None if owner.may_differ else UNDEFINED)
    elif owner.kind is ValueKind.LIST and key.text.lstrip("-").isdigit() and key.kind is ValueKind.NUMBER:
        if source := _source_of(owner.parts):
            found = substituted(owner.parts[0].parts[0], {symbol("each", source): member(source, key)})
        elif is_whole(owner) and -len(owner.parts) <= int(key.text) < len(owner.parts):
            found = owner.parts[int(key.text)]
    elif owner.is_a("thrown") and key.text in ("value", "exception"):  # of what `with raises(...)` gives
        found = owner
    elif owner.is_a("choice"):
        found = choice(
            owner.parts[0], *(each if each in (NULL, UNDEFINED) else member(each, key) for each in owner.parts[1:])
        )
    if found and owner.may_differ and (found.is_data or found.kind in CONTAINERS):
        return found.exposed()
    return found or Value(ValueKind.MEMBER, "", (owner, key))


def substituted(value: Value, known: Mapping[Value, Value]) -> Value:
    """A value with some of its parts replaced, and worked out again."""
    done: dict[Value, Value] = {}

    def replace(each: Value) -> Value:
        if each not in done:
            done[each] = known.get(each) or _rebuilt(each, list(map(replace, each.parts)))
        return done[each]

    return replace(value)


def trusted(value: Value) -> Value:
    """Data as it was written, whatever may have changed it since."""
    return (
        Value(value.kind, value.text, list(map(trusted, value.parts)))
        if value.is_data and not value.is_known
        else value
    )


def _rebuilt(value: Value, parts: list[Value]) -> Value:
    if tuple(parts) == value.parts:
        return value
    if value.kind is ValueKind.OPERATION:
        return operate(value.text, *parts)
    return member(*parts) if value.kind is ValueKind.MEMBER else Value(value.kind, value.text, parts)


def _source_of(items: Sequence[Value]) -> Value | None:
    """The unknown list, if these items are one for each of its own."""
    if len(items) == 1 and items[0].is_a("when") and len(items[0].parts) == 2 and items[0].parts[1].is_a("some"):
        return items[0].parts[1].parts[0]
    return None


def _like(result: Value, *operands: Value) -> Value:
    """A result is only as sure as what it was worked out from."""
    return result.exposed() if any(each.may_differ for each in operands) else result


def _bare(value: Value) -> Value:
    return value.parts[0] if value.is_a("holds") else value


def _holds(value: Value) -> Value:
    truth = truth_of(value)
    return boolean(truth) if truth is not None else value if is_condition(value) else symbol("holds", value)


def _equality(name: str, left: Value, right: Value) -> Value | None:
    if left.is_a("serialized") and right.is_a("serialized"):
        return operate("==", left.parts[0], right.parts[0])
    if left == right and left.root.identity == right.root.identity and are_simultaneous(left, right):
        return TRUE
    if left.is_known and right.is_known:
        if UNDEFINED in (left, right) and left != right and not (truth_of(left) or truth_of(right)):
            return TRUE if name == "~=" else None  # a field that Go leaves out is zero
        return boolean(left == right)
    for condition, other in ((left, right), (right, left)):
        if is_condition(condition) and other in (TRUE, FALSE) and not condition.is_data:
            return condition if other == TRUE else negation(condition)
        if condition.is_a("typeof") and other.kind is ValueKind.STRING:
            kind = operate("instance", condition.parts[0], other)
            return operate("===", condition.parts[0], UNDEFINED) if other.text == "undefined" else kind
        if condition.is_a("matches") and other == NULL:
            return negation(condition)
        if other.is_known and other in (NULL, UNDEFINED) and condition.kind in (*CONTAINERS, ValueKind.OBJECT):
            return FALSE
    return None


def _order(name: str, left: Value, right: Value) -> Value | None:
    if left.number is not None and right.number is not None and left.is_known and right.is_known:
        return boolean(ORDERS[name](left.number, right.number))
    if left.is_a("size", "abs") and right.number is not None and ORDERS[name](0, right.number) and name[0] == ">":
        return TRUE
    if left.is_a("abs") and left.parts[0].is_a("-") and name[0] == "<" and len(left.parts[0].parts) == 2:
        subject, expected = sorted(left.parts[0].parts, key=lambda each: each.is_data)
        return operate("near", subject, expected, right)
    return None


def _arithmetic(name: str, left: Value, right: Value) -> Value | None:
    if left.number is not None and right.number is not None:
        try:
            return _like(number(round(_ARITHMETIC[name](left.number, right.number), 12)), left, right)
        except (ArithmeticError, ValueError):
            return None
    if name == "+" and ValueKind.STRING in (left.kind, right.kind):
        if left.kind in SCALARS and right.kind in SCALARS and len(left.text) + len(right.text) < 50 * _LONGEST:
            return _like(string(left.text + right.text), left, right)
        return right if left == string("") else left if right == string("") else None
    if name == "+" and left.kind is right.kind is ValueKind.LIST:
        return _like(collected(left.parts + right.parts), left, right)
    times = int(right.text) if name == "*" and right.kind is ValueKind.NUMBER and right.text.isdigit() else _LONGEST
    if left.kind in (ValueKind.STRING, ValueKind.LIST) and times * max(len(left.text), len(left.parts), 1) < _LONGEST:
        return _like(Value(left.kind, left.text * times, left.parts * times), left)
    return None


def _junction(name: str, decisive: bool) -> Callable[..., Value]:
    """`or` is decided by an operand that is true, and `and` by one that is false."""

    def join(*operands: Value) -> Value:
        kept: list[Value] = []
        for at, operand in enumerate(operands):
            truth = truth_of(operand)
            if (
                truth is None
                or truth is decisive
                or (at == len(operands) - 1 and not (kept and all(map(is_condition, kept))))
            ):
                kept += operand.parts if operand.is_a(name) else [operand]
            if truth is decisive:
                break
        return kept[0] if len(kept) == 1 else symbol(name, *kept) if kept else boolean(not decisive)

    return join


def _size(value: Value) -> Value | None:
    if value.kind is ValueKind.MAP and (length := member(value, string("length"))) != UNDEFINED and length.is_data:
        return length
    if is_whole(value) or value.kind is ValueKind.STRING:
        return _like(number(len(value.parts or value.text)), value)
    source = _source_of(value.parts) if value.kind is ValueKind.LIST else value.parts[0] if value.is_a("keys") else None
    return source and operate("size", source)


def _slice(value: Value, *bounds: Value) -> Value | None:
    ends = [None if each == UNDEFINED else each.text for each in (*bounds, UNDEFINED, UNDEFINED)[:3]]
    if not any(ends):
        return _copy(value)
    if not all(each is None or each.lstrip("-").isdigit() for each in ends) or ends[2] == "0":
        return None
    cut = slice(*(None if each is None else int(each) for each in ends))
    if value.kind is ValueKind.STRING or (value.kind is ValueKind.LIST and is_whole(value)):
        return _like(Value(value.kind, value.text[cut], value.parts[cut]), value)
    return None


def _copy(value: Value) -> Value:
    if value.kind in CONTAINERS:
        return _like(Value(value.kind, value.text, value.parts), value)
    return value.copied() if value.kind in (ValueKind.NAME, ValueKind.MEMBER, ValueKind.CALL) else value


def _contains(whole: Value, part: Value) -> Value | None:
    if whole.kind is part.kind is ValueKind.STRING and whole.is_known and part.is_known:
        return boolean(part.text in whole.text)
    if part == string("") and part.is_known:
        return TRUE
    if whole.is_a("keys"):
        return operate("contains", whole.parts[0], part)
    if is_whole(whole) and not whole.may_differ and len(whole.parts) < 50:
        return operate("or", *(operate("==", part, each) for each in items_of(whole)))
    return None


def _affix(test: Callable[[str, str], bool]) -> Callable[[Value, Value], Value | None]:
    def has(whole: Value, part: Value) -> Value | None:
        is_decided = part.kind is ValueKind.STRING and part.is_known and (not part.text or whole.is_known)
        return boolean(test(whole.text, part.text)) if is_decided else None

    return has


def _matches(text: Value, pattern: Value) -> Value | None:
    """A pattern that is only a text is a search for it."""
    if pattern.is_a("escape"):
        return operate("contains", text, pattern.parts[0])
    if pattern.kind not in (ValueKind.STRING, ValueKind.PATTERN):
        return None
    if pattern.text in (".*", "^", "$", "^.*$", "(?:)"):
        return TRUE
    found = re.fullmatch(r"(\^?)((?:[^\\^$*+?()\[\]{}|]|\\\W)*)(\$?)", pattern.text)
    if not found:
        return symbol("matches", text, Value(ValueKind.PATTERN, pattern.text))
    relation = {"": "contains", "^": "starts", "$": "ends", "^$": "=="}[found[1] + found[3]]
    return operate(relation, text, string(re.sub(r"\\(.)", r"\1", found[2])))


def _instance(value: Value, kind: Value) -> Value | None:
    if kind.kind is ValueKind.LIST and is_whole(kind):
        return operate("or", *(operate("instance", value, each) for each in kind.parts))
    return TRUE if value.is_data or kind.name in _ANY_TYPE else None


def _near(value: Value, target: Value, tolerance: Value) -> Value | None:
    if value.number is not None and target.number is not None and tolerance.number is not None and value.is_known:
        return boolean(abs(value.number - target.number) <= tolerance.number)
    return None


def _close(value: Value, target: Value, *options: Value) -> Value:
    _, given = split_arguments(options)
    relative = operate("*", given.get("rel_tol", number(1e-9)), operate("abs", target))
    return operate("near", value, target, given.get("abs_tol", relative))


def _entries(value: Value) -> Value | None:
    if not is_whole(value):
        return None
    rows = (each.parts if each.kind is ValueKind.PAIR else (number(at), each) for at, each in enumerate(value.parts))
    return _like(listed(map(listed, rows)), value)


def _column(at: int) -> Callable[[Value], Value | None]:
    def column(value: Value) -> Value | None:
        rows = _entries(value)
        return rows and _like(listed(row.parts[at] for row in rows.parts), value)

    return column


def _enumerate(value: Value, start: Value | None = None) -> Value | None:
    first = start.parts[1] if start and start.kind is ValueKind.PAIR else start or number(0)
    rows = enumerate(items_of(value))
    return listed(listed([operate("+", first, number(at)), each]) for at, each in rows) if is_whole(value) else None


def _zip(*operands: Value) -> Value | None:
    lists, _ = split_arguments(operands)
    lengths = [len(each.parts) for each in lists if each.kind is ValueKind.LIST and is_whole(each)]
    rows = (listed(member(each, number(at)) for each in lists) for at in range(min(lengths, default=0)))
    return listed(rows) if lengths else None


def _range(*bounds: Value) -> Value | None:
    if not all(each.kind is ValueKind.NUMBER and each.text.lstrip("-").isdigit() for each in bounds) or bounds[2:] == (
        number(0),
    ):
        return None
    numbers = range(*(int(each.text) for each in bounds))
    return None if numbers[200:] else listed(map(number, numbers))


def _sorted(value: Value) -> Value | None:
    if not (is_whole(value) and value.is_data and len({each.kind for each in items_of(value)}) < 2):
        return None
    is_plain = all(each.kind in SCALARS for each in items_of(value))
    return (
        _like(listed(sorted(items_of(value), key=lambda each: (each.number or 0, each.text))), value)
        if is_plain
        else None
    )


def _sum(value: Value) -> Value | None:
    is_known = is_whole(value) and all(each.kind is ValueKind.NUMBER for each in value.parts)
    return _like(number(round(sum(each.number or 0 for each in value.parts), 12)), value) if is_known else None


def _dict(*arguments: Value) -> Value | None:
    if len(arguments) == 1 and arguments[0].kind not in (ValueKind.PAIR, ValueKind.MAP):
        return _copy(arguments[0])
    return mapping(
        each for given in arguments for each in ([given] if given.kind is ValueKind.PAIR else entries_of(given))
    )


def _get(owner: Value, key: Value, default: Value = NULL) -> Value | None:
    found = member(owner, key)
    return default if found == UNDEFINED else found if default == NULL or found.kind is not ValueKind.MEMBER else None


def _text(value: Value) -> Value | None:
    if value.is_a("thrown", "choice"):
        return member(value, string("message"))
    return _like(string(value.text), value) if value.kind in (ValueKind.STRING, ValueKind.NUMBER) else None


def _printed(text: Value) -> Value | None:
    """The number, string or constant that an inline snapshot shows."""
    shown = text.text.strip() if text.kind is ValueKind.STRING else ""
    if len(shown) > 1 and shown[0] == shown[-1] == '"':
        return string(shown[1:-1])
    if re.fullmatch(r"-?\d{1,15}(?:\.\d{1,15})?", shown):
        return number(float(shown))
    return next((each for each in (TRUE, FALSE, NULL, UNDEFINED) if each.text == shown), text if shown else None)


def _partly(value: Value, expected: Value) -> Value:
    """Whether a value has the fields or the items of another, and perhaps more."""
    if not is_whole(expected):
        return symbol("partly", value, expected)
    if expected.kind is not ValueKind.MAP:
        return operate("and", *(operate("contains", value, each) for each in expected.parts))
    fields = ((member(value, each.parts[0]), each.parts[1]) for each in expected.parts if each.kind is ValueKind.PAIR)
    return operate(
        "and", *(operate("partly" if want.kind is ValueKind.MAP else "==", got, want) for got, want in fields)
    )


def _takes(function: Callable[..., Value | None], count: int) -> bool:
    """Whether a function takes so many operands. Test code may call a namesake with any number."""
    most, is_variadic = function.__code__.co_argcount, function.__code__.co_flags & _VARIADIC
    return most - len(function.__defaults__ or ()) <= count and (count <= most or bool(is_variadic))


_OPERATIONS: dict[str, Callable[..., Value | None]] = {
    "not": negation,
    "holds": _holds,
    "and": _junction("and", False),
    "or": _junction("or", True),
    "all": lambda items: operate("and", *items.parts) if is_whole(items) else None,
    "any": lambda items: operate("or", *items.parts) if is_whole(items) else None,
    "choice": choice,
    "??": lambda value, default: default if value in (NULL, UNDEFINED) else value if value.is_data else None,
    "member": member,
    "get": _get,
    "size": _size,
    "empty": lambda value: operate("==", operate("size", value), number(0)),
    "exists": lambda value: operate("not ~=", value, NULL),
    "slice": _slice,
    "copy": _copy,
    "contains": _contains,
    "in": lambda part, whole: operate("contains", whole, part),
    "starts": _affix(str.startswith),
    "ends": _affix(str.endswith),
    "matches": _matches,
    "finds": lambda pattern, text: operate("matches", text, pattern),
    "partly": _partly,
    "instance": _instance,
    "callable": lambda value: operate("instance", value, string("function")),
    "listlike": lambda value: operate("instance", value, string("array")),
    "near": _near,
    "close": _close,
    "abs": lambda value: None if value.number is None else _like(number(abs(value.number)), value),
    "digits": lambda count: None if count.number is None else number(0.5 / 10 ** min(max(count.number, -9), 30)),
    "keys": _column(0),
    "values": _column(1),
    "entries": _entries,
    "enumerate": _enumerate,
    "zip": _zip,
    "range": lambda first, second=None, step=None: _range(*filter(None, (first, second, step))),
    "sorted": _sorted,
    "reversed": lambda value: _slice(value, UNDEFINED, UNDEFINED, number(-1)),
    "sum": _sum,
    "list": lambda *items: listed(items),
    "set": lambda value: (
        _like(Value(ValueKind.SET, "", list(dict.fromkeys(items_of(value)))), value) if is_whole(value) else None
    ),
    "dict": _dict,
    "|": lambda left, right: _dict(left, right) if left.kind is right.kind is ValueKind.MAP else None,
    "text": _text,
    "type": lambda value: (
        value.parts[0] if value.kind is ValueKind.CALL and value.name.endswith(("Error", "Exception")) else None
    ),
    "printed": _printed,
}
