"""What test frameworks call things, as frameworks.toml lists it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scopegate.checks.weakening.claims.operations import operate
from scopegate.checks.weakening.claims.values import FALSE, NULL, TRUE, UNDEFINED, Value, number
from scopegate.tables import load_table

Template = str | int | Sequence["Template"]
_CONSTANTS = {each.text: each for each in (TRUE, FALSE, NULL, UNDEFINED)}

KNOWN: Mapping[str, Any] = load_table(__package__, "frameworks.toml")
WORDS: Mapping[str, frozenset[str]] = {
    kind: frozenset(names.split()) for table in ("words", "runners") for kind, names in KNOWN[table].items()
}
WILDCARDS: Mapping[str, Template] = KNOWN["wildcards"]


class Matcher(NamedTuple):
    """`arity` is the number of operands that it needs, with the subject. `default` stands in for a missing last one."""

    means: Template
    arity: int
    default: int | None
    keeps_order: bool
    on_receiver: bool


def is_spy(value: Value) -> bool:
    return value.name in WORDS["spies"]


def filled(template: Template, operands: Mapping[str, Value]) -> Value:
    if isinstance(template, int):
        return number(template)
    if isinstance(template, str):
        return operands.get(template) or _CONSTANTS.get(template, UNDEFINED)
    return operate(str(template[0]), *(filled(each, operands) for each in template[1:]))


def _arity(template: Template) -> int:
    if isinstance(template, str | int):
        return {"a": 1, "calls": 1, "b": 2, "c": 3}.get(str(template), 0)
    return max(map(_arity, template[1:]))


def _matchers() -> dict[str, list[Matcher]]:
    found = defaultdict(list)
    for row in KNOWN["matchers"]:
        for name in row["names"].split():
            default, flags = row.get("defaults", {}).get(name), (row.get(key, False) for key in Matcher._fields[3:])
            found[name].append(Matcher(row["means"], _arity(row["means"]) - (default is not None), default, *flags))
    return dict(found)


MATCHERS = _matchers()
