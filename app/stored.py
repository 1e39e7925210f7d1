"""Reading what another release stored: in a rolling upgrade, old and new servers share the queue and the tables."""

from collections.abc import Mapping
from typing import Any, TypeVar

Record = TypeVar("Record")


def restored(kind: type[Record], fields: Mapping[str, Any]) -> Record:
    """A NamedTuple from `plain`'s JSON. Unknown fields are dropped, so a field that is added needs only a default."""
    known = {name: value for name, value in fields.items() if name in kind.__annotations__}
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in known.items()})
