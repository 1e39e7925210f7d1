"""The patterns of known.toml."""

import re
from functools import cache
from typing import Any, NamedTuple

from scopegate.code.parsed import ParsedFile
from scopegate.languages.language import Grammar
from scopegate.tables import load_table


class KnownPattern(NamedTuple):
    pattern: re.Pattern[bytes]
    only_in_functions: bool


def known_in(file: ParsedFile, table: str) -> list[KnownPattern]:
    """The entries of a table that have an example in a file's language."""
    syntax = file.language.syntax
    return _known(table, syntax.package.rpartition(".")[2]) if isinstance(syntax, Grammar) else []


def tables() -> dict[str, list[dict[str, Any]]]:
    return load_table(__package__, "known.toml")


@cache
def _known(table: str, language: str) -> list[KnownPattern]:
    return [
        KnownPattern(re.compile(entry["pattern"].encode()), entry.get("only_in_functions", False))
        for entry in tables()[table]
        if language in entry.get("examples", {}) or language in entry.get("statements", {})
    ]
