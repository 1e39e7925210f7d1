"""A rule written as data, in a policy or a built-in pack."""

from typing import NamedTuple

from scopegate.model.level import Level
from scopegate.model.patterns import Patterns


class Rule(NamedTuple):
    id: str
    level: Level
    message: str
    remedy: str
    paths: Patterns
    added: str | None
    removed: str | None
    imports: Patterns
    line: int | None
