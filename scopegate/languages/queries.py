"""The text of a grammar's queries. Reading it costs far less than compiling it."""

import os
import sys
from functools import cache

from scopegate.languages.language import Grammar

_CUES = "; cues:"


def query_names(grammar: Grammar) -> list[str]:
    """List the names of the queries in a grammar's package."""
    files = os.listdir(sys.modules[grammar.package].__path__[0])
    return sorted({name.partition(".")[0] for name in files if name.endswith(".scm")})


@cache
def query_text(grammar: Grammar, name: str) -> str:
    """Read a query, or "" if the language has none of that name. The dialect's patterns come first, and so win."""
    folder, text = sys.modules[grammar.package].__path__[0], ""
    for file_name in (f"{name}.{grammar.dialect}.scm", f"{name}.scm"):
        if os.path.exists(path := os.path.join(folder, file_name)):
            with open(path, encoding="utf-8") as file:
                text += file.read()
    return text


@cache
def cues_of(grammar: Grammar, name: str) -> tuple[str, ...]:
    """The texts on a query's `; cues:` lines, between bars. Code that has none of them cannot match it."""
    lines = (line.removeprefix(_CUES) for line in query_text(grammar, name).split("\n") if line.startswith(_CUES))
    return tuple(cue.strip() for line in lines for cue in line.split("|"))
