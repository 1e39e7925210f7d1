"""The model's values as JSON, for what comes out of the sandbox. Unlike a pickle, it cannot make its reader run code.

A scalar stands for itself. Any other value is a list: the name of its type, and then its parts.
"""

import json
import pkgutil
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Any

from scopegate import model
from scopegate.model.patterns import Patterns

_SCALARS = frozenset({str, int, float, bool, type(None)})
_COLLECTIONS = (tuple, list, set, frozenset)
Builder = Callable[[list[Any]], Any]


def encode(value: object) -> bytes:
    return json.dumps(_plain(value), check_circular=False, separators=(",", ":")).encode()


def decode(data: bytes) -> Any:
    """Raises ValueError for anything that `encode` would not have written."""
    try:
        return _built(json.loads(data))
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"The sandbox sent something that is not one of the model's values: {error!r:.200}") from None


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is bytes:
        return ["bytes", value.decode("latin-1")]
    if kind is Patterns:
        return ["Patterns", _plain(value.entries), value.allows, value.folder]
    if kind in _COLLECTIONS:
        return [kind.__name__, *map(_plain, value)]
    if isinstance(value, Mapping):
        return ["dict", *map(_plain, chain.from_iterable(value.items()))]
    if _name(kind) not in builders():
        raise TypeError(f"A {_name(kind)} cannot leave the sandbox. Only NamedTuples and enums of the model can.")
    return [_name(kind), value.value] if isinstance(value, Enum) else [_name(kind), *map(_plain, value)]


def _built(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    return builders()[value[0]](list(map(_built, value[1:])))


@cache
def builders() -> dict[str, Builder]:
    """All that can be built, by name."""
    found: dict[str, Builder] = {kind.__name__: kind for kind in _COLLECTIONS}
    found["bytes"] = lambda parts: parts[0].encode("latin-1")
    found["dict"] = lambda parts: dict(zip(parts[::2], parts[1::2], strict=True))
    found["Patterns"] = lambda parts: Patterns(parts[0], allows=parts[1], folder=parts[2])
    for module in pkgutil.walk_packages(model.__path__, f"{model.__name__}."):
        for kind in vars(import_module(module.name)).values():
            if isinstance(kind, type) and kind.__module__.startswith("scopegate."):
                if issubclass(kind, Enum):
                    found[_name(kind)] = _member_of(kind)
                elif hasattr(kind, "_make"):
                    found[_name(kind)] = kind._make
    return found


def _member_of(kind: type[Enum]) -> Builder:
    return lambda parts: kind(parts[0])


def _name(kind: type) -> str:
    return f"{kind.__module__.removeprefix('scopegate.')}.{kind.__name__}"
