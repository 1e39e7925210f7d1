"""Whether an expression is still the same for a test, though it is not written the same."""

from collections.abc import Sequence, Set

from scopegate.checks.weakening.claims.frameworks import is_spy
from scopegate.checks.weakening.claims.values import UNDEFINED, Value, ValueKind


class Resemblance:
    """A call may name and order its arguments anew, and may be given more options, unless they are `new_words`.

    Two functions or classes of the test code are alike, unless it `compares_callbacks`.
    """

    def __init__(self, new_words: Set[str], compares_callbacks: bool) -> None:
        self._new_words, self._compares_callbacks = new_words, compares_callbacks
        self._known: dict[tuple[Value, Value, bool], bool] = {}

    def holds(self, old: Value, new: Value, is_argument: bool = False) -> bool:
        if old == new:
            return True
        if (old, new, is_argument) not in self._known:
            self._known[old, new, is_argument] = self._compare(old, new, is_argument)
        return self._known[old, new, is_argument]

    def _compare(self, old: Value, new: Value, is_argument: bool) -> bool:
        if not self._compares_callbacks and all(
            each.is_a("function") or each.kind is ValueKind.OBJECT for each in (old, new)
        ):
            return True
        if is_spy(old) != is_spy(new) and _only_records(old) and _only_records(new):
            return True
        if old.kind is not new.kind or old.text != new.text:
            return False
        if old.kind is ValueKind.CALL or (old.kind is ValueKind.MAP and is_argument):
            keeps_keys = old.kind is ValueKind.CALL or _split(old.parts)[1].keys() <= _split(new.parts)[1].keys()
            return keeps_keys and self._takes_the_same(old.parts, new.parts)
        pairs = zip(old.parts, new.parts, strict=False)
        return len(old.parts) == len(new.parts) and all(self.holds(*each, is_argument) for each in pairs)

    def _takes_the_same(self, old: Sequence[Value], new: Sequence[Value]) -> bool:
        (before, had), (after, has) = _split(old), _split(new)
        before += [had.pop(key) for key in list(had) if key not in has]  # they may now be given by position
        added = [key for key in has if key not in had]
        after += [has[added.pop(0)] for _ in range(min(len(before) - len(after), len(added)))]
        if len(before) != len(after) or any(key.text in self._new_words for key in added):
            return False
        pairs = [*zip(before, after, strict=True), *((value, has[key]) for key, value in had.items())]
        return all(self.holds(*each, is_argument=True) for each in pairs)


def _only_records(value: Value) -> bool:
    """Whether a value is a function that does no more than note its calls."""
    is_method = value.kind is ValueKind.MEMBER and value.root.kind is ValueKind.LIST
    return is_spy(value) or is_method or (value.is_a("function") and value.parts == (UNDEFINED,))


def _split(parts: Sequence[Value]) -> tuple[list[Value], dict[Value, Value]]:
    pairs = {each.parts[0]: each.parts[1] for each in parts if each.kind is ValueKind.PAIR}
    return [each for each in parts if each.kind is not ValueKind.PAIR], pairs
