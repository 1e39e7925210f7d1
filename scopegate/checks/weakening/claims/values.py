"""What a test computes: data where that is known, and otherwise the expression that would give it."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto

# Past these, a value is known only by its key. Parts that are used twice would otherwise take exponential time.
_DEEPEST, _LARGEST, _LARGEST_OPERATION = 50, 20_000, 2_000


class ValueKind(IntEnum):
    """Those up to PAIR are written out as data."""

    STRING = auto()
    NUMBER = auto()
    CONSTANT = auto()
    PATTERN = auto()
    LIST = auto()
    SET = auto()
    MAP = auto()
    PAIR = auto()
    NAME = auto()  # something from outside the test code
    MEMBER = auto()  # owner, key
    CALL = auto()  # callee, arguments
    OPERATION = auto()
    OBJECT = auto()  # a function, class or instance that the test code defines


SCALARS = (ValueKind.STRING, ValueKind.NUMBER, ValueKind.CONSTANT, ValueKind.PATTERN)
CONTAINERS = (ValueKind.LIST, ValueKind.SET, ValueKind.MAP)
_UNORDERED = (ValueKind.SET, ValueKind.MAP)


class Value:
    """Two values are equal if they are the same expression. `identity` tells apart two results of one expression.

    A value `is_data` if it is written out in full. It `may_differ` from that once unknown code was handed it.
    `time` counts the calls and actions of the test until it was computed. One that `is_copy` keeps an earlier state.
    """

    __slots__ = (
        "depth",
        "identity",
        "is_copy",
        "is_data",
        "is_known",
        "key",
        "kind",
        "may_differ",
        "objects",
        "parts",
        "size",
        "text",
        "time",
    )

    def __init__(self, kind: ValueKind, text: str = "", parts: Sequence["Value"] = ()) -> None:
        keys, depth, time, size = [], 0, 0, 1
        is_data = is_known = kind <= ValueKind.PAIR
        for part in parts:
            keys.append(part.key)
            size += part.size
            depth, time = max(depth, part.depth), max(time, part.time)
            is_data, is_known = is_data and part.is_data, is_known and part.is_known
        self.key: int = hash((kind, text, *(sorted(keys) if kind in _UNORDERED else keys)))
        if depth >= _DEEPEST or size > (_LARGEST_OPERATION if kind is ValueKind.OPERATION else _LARGEST):
            kind, text, parts, depth, is_data, is_known = ValueKind.NAME, str(self.key), (), 0, False, False
        self.kind, self.text, self.parts = kind, text, tuple(parts)
        self.depth: int = depth + 1
        self.size: int = 1 if kind in (ValueKind.NAME, ValueKind.MEMBER, ValueKind.CALL) else size
        self.time: int = time
        self.is_data: bool = is_data
        self.is_known: bool = is_known
        self.may_differ = self.is_copy = False
        self.identity: object = text if kind is ValueKind.NAME else object()
        self.objects: frozenset[object] | None = None  # kept for `objects_in`

    def __hash__(self) -> int:
        return self.key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self.key == other.key

    def __repr__(self) -> str:
        if self.kind in (ValueKind.MEMBER, ValueKind.CALL):
            first, *rest = self.parts
            return f"{first}{rest}" if self.kind is ValueKind.MEMBER else f"{first}({str(rest)[1:-1]})"
        text = repr(self.text) if self.kind is ValueKind.STRING else self.text
        return f"{text}{list(self.parts)}" if self.parts or self.kind in CONTAINERS else text

    @property
    def name(self) -> str:
        """The last word of a name or a member, or of the one that a call calls."""
        if self.kind is ValueKind.CALL:
            return self.parts[0].name
        return self.parts[1].text if self.kind is ValueKind.MEMBER else self.text if self.kind is ValueKind.NAME else ""

    @property
    def root(self) -> "Value":
        """The value of which this is a member, at any remove."""
        return self.parts[0].root if self.kind is ValueKind.MEMBER or self.is_a("size") else self

    @property
    def number(self) -> float | None:
        return float(self.text) if self.kind is ValueKind.NUMBER else None

    def is_a(self, *operations: str) -> bool:
        return self.kind is ValueKind.OPERATION and self.text in operations

    def exposed(self) -> "Value":
        """The same value, after unknown code may have changed it."""
        other = Value(self.kind, self.text, self.parts)
        other.may_differ, other.is_known, other.identity = True, False, self.identity
        return other

    def copied(self) -> "Value":
        """The same expression, which stays as it is now when its original changes."""
        other = Value(self.kind, self.text, self.parts)
        other.is_copy, other.identity, other.time = True, self.identity, self.time
        return other

    def walk(self) -> Iterator["Value"]:
        """This value and all that it is computed from, nearest first. A part that is used twice comes once."""
        found, seen = [self], {id(self)}
        for value in found:
            yield value
            for part in value.parts:
                if id(part) not in seen:
                    seen.add(id(part))
                    found.append(part)


TRUE, FALSE, NULL, UNDEFINED = (Value(ValueKind.CONSTANT, text) for text in ("true", "false", "null", "undefined"))


def objects_in(value: Value) -> frozenset[object]:
    """The identities of the parts of a value that an action can change. The names of functions and types are none."""
    if value.objects is None:
        is_variable = value.kind is ValueKind.NAME and not value.text[:1].isupper()
        is_object = is_variable or value.kind in (ValueKind.CALL, ValueKind.OBJECT) or value.is_a("altered", "function")
        parts = (
            value.parts[1:] if value.kind is ValueKind.CALL and value.parts[0].kind is ValueKind.NAME else value.parts
        )
        inner = (objects_in(part) for part in parts if not part.is_data)
        value.objects = frozenset([value.identity] if is_object else ()).union(*inner)
    return value.objects


def are_simultaneous(one: Value, other: Value) -> bool:
    """Whether nothing but their own calls came between two results of one expression."""
    if one is other:
        return True
    earlier, later = sorted((one, other), key=lambda each: each.time)
    if any(part.is_copy for part in (*earlier.walk(), *later.walk())):
        return False
    shared = {part.identity for part in earlier.walk()}
    own_calls = sum(part.kind is ValueKind.CALL and part.identity not in shared for part in later.walk())
    return later.time - earlier.time <= own_calls


def string(text: str) -> Value:
    return Value(ValueKind.STRING, text)


def number(value: float) -> Value:
    return Value(ValueKind.NUMBER, repr(int(value) if abs(value) < 1e18 and value == int(value) else value))


def boolean(truth: bool) -> Value:
    return TRUE if truth else FALSE


def named(name: str) -> Value:
    return Value(ValueKind.NAME, name)


def listed(items: Iterable[Value]) -> Value:
    return Value(ValueKind.LIST, "", list(items))


def pair(key: Value, value: Value) -> Value:
    return Value(ValueKind.PAIR, "", (key, value))


def symbol(operation: str, *operands: Value) -> Value:
    """An operation that is left undone."""
    return Value(ValueKind.OPERATION, operation, operands)


def number_in(text: str) -> Value:
    """The value of a literal, whatever its base, separators or suffix."""
    digits = text.replace("_", "").lower()
    try:
        return number(int(digits, 0) if digits[:2] in ("0x", "0o", "0b") else _decimal(digits.rstrip("dflmnu")))
    except (ValueError, OverflowError):
        return named(text)


def _decimal(digits: str) -> float:
    return int(digits) if digits.isdigit() else float(digits)


def split_arguments(arguments: Iterable[Value]) -> tuple[list[Value], dict[str, Value]]:
    """The positional arguments, and the named ones."""
    positional, keywords = [], {}
    for argument in arguments:
        if argument.kind is ValueKind.PAIR:
            keywords[argument.parts[0].text] = argument.parts[1]
        else:
            positional.append(argument)
    return positional, keywords
