"""What is known of migration frameworks. The knowledge itself is in frameworks.toml, which describes its keys."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from scopegate.code.references import Reference
from scopegate.model.kinds import suffix_of
from scopegate.tables import load_table


class CallShape(NamedTuple):
    """A way to call something. `parameters` pairs each keyword, or "", with its role. None is a use with no call."""

    receiver: str
    name: str
    parameters: Sequence[tuple[str, str]] | None

    @classmethod
    def parse(cls, text: str) -> "CallShape":
        callee, bracket, listed = text.removesuffix(")").partition("(")
        receiver, _, name = callee.rpartition(".")
        pairs = (each.strip().rpartition("=") for each in listed.split(",") if each)
        return cls(receiver, name, [(keyword, role) for keyword, _, role in pairs] if bracket else None)

    def bind(self, call: Reference) -> dict[str, list[str]] | None:
        """The code of the arguments in each role, or None if the call has another shape."""
        if not self._fits_receiver(call.receiver):
            return None
        if self.parameters is None or call.positional is None:
            return {} if self.parameters is None else None
        if not self.parameters and (call.positional or call.keywords):
            return None
        bound: dict[str, list[str]] = {}
        for index, (keyword, role) in enumerate(self.parameters):
            given = [call.keywords[keyword]] if keyword in call.keywords else call.positional[index:]
            bound.setdefault(role.lstrip("*"), []).extend(given if role.startswith("*") else given[:1])
            if not given and role not in ("_", "*_"):
                return None
        return bound

    def _fits_receiver(self, receiver: str) -> bool:
        """Whether a receiver ends in this shape's, as a whole word."""
        if not self.receiver or (self.receiver == "self" and not receiver):
            return True
        return receiver.endswith(self.receiver) and not receiver.removesuffix(self.receiver)[-1:].isalnum()


class Idioms(NamedTuple):
    """What the frameworks of one language say, taken together. `calls` holds each name's meanings and shapes."""

    calls: Mapping[str, Sequence[tuple[str, CallShape]]]
    down: frozenset[str]
    whole_tables: Sequence[str]


def known(name: str) -> dict[str, Any]:
    """Read one of the TOML files beside this module."""
    return load_table(__package__, f"{name}.toml")


def is_migration(path: str, text: str) -> bool:
    for framework in _frameworks(suffix_of(path)):
        if any(sign in text for sign in framework.get("signs", ())) or re.search(framework.get("path", "(?!)"), path):
            return not is_passed_over(path)
    return False


def is_passed_over(path: str) -> bool:
    """Whether a file among migrations is none, or is a way down."""
    return is_way_down(path) or any(re.search(pattern, path) for pattern in known("frameworks")["passed_over"])


def is_way_down(path: str) -> bool:
    return any(re.search(pattern, path) for pattern in known("frameworks")["ways_down"])


def is_repeatable(path: str) -> bool:
    return bool(re.search(known("frameworks")["repeatable"], path))


@cache
def idioms_of(suffix: str) -> Idioms:
    frameworks = list(_frameworks(suffix))
    calls: dict[str, list[tuple[str, CallShape]]] = {}
    for meaning, shapes in (item for each in frameworks for item in each.get("calls", {}).items()):
        for shape in map(CallShape.parse, shapes):
            calls.setdefault(shape.name, []).append((meaning, shape))
    down = frozenset(name for each in frameworks for name in each.get("down", ()))
    return Idioms(calls, down, [each["whole_table"] for each in frameworks if "whole_table" in each])


def _frameworks(suffix: str) -> Iterator[dict[str, Any]]:
    return (each for each in known("frameworks")["framework"] if suffix in each.get("suffixes", suffix).split())
