"""What is known of each tool. The knowledge itself is in the TOML files of the folder `known`."""

import re
from collections.abc import Mapping, Sequence, Set
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from scopegate.model.paths import name_of
from scopegate.tables import load_table


class Way(StrEnum):
    """How a setting can be eased. known/settings.toml describes each."""

    FLOOR = "floor"
    CEILING = "ceiling"
    REQUIRED = "required"
    STRICT = "strict"
    LAX = "lax"
    SEVERITY = "severity"
    PASSES_OVER = "passes_over"
    LEAVES_OUT = "leaves_out"
    TAKES_IN = "takes_in"
    TEST_PATHS = "test_paths"
    TEST_FILTER = "test_filter"


class Tool(NamedTuple):
    """One table of known/settings.toml, which describes the fields."""

    name: str
    keys: Mapping[str, str]
    aliases: Sequence[str] = ()
    files: str = ""
    section: str = ""
    precedence: Sequence[str] = ()
    inherits: bool = False
    has_presets: bool = False

    def is_among(self, words: Set[str]) -> bool:
        return not words.isdisjoint((self.name, *self.aliases))

    def owns(self, path: str) -> bool:
        return bool(self.files and re.fullmatch(self.files, name_of(path).lower()))


def known(subject: str) -> dict[str, Any]:
    """Load one of the TOML files."""
    return load_table(__package__, f"known/{subject}.toml")


@cache
def all_tools() -> list[Tool]:
    return [Tool(name, **table) for name, table in known("settings")["tools"].items()]


def reading(path: str) -> list[Tool]:
    """List the tools that may take settings from a file."""
    is_shared = name_of(path).lower() in known("settings")["shared_files"]
    return [tool for tool in all_tools() if tool.owns(path) or (is_shared and tool.section)]


def overridden_by(path: str) -> list[str]:
    """List the files that a tool stops reading once this one stands beside them, in the order that it tried them."""
    name = name_of(path)
    orders = (tool.precedence for tool in all_tools() if tool.owns(path) and name in tool.precedence)
    return [path.removesuffix(name) + other for order in orders for other in order[order.index(name) + 1 :]]


def number_in(value: str) -> float | None:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)%?", value.strip())
    return float(found[1]) if found else None
