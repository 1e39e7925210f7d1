"""One module per family of test frameworks. Each is a table of facts: a Dialect."""

from importlib import import_module

from scopegate.checks.weakening.languages.dialect import Dialect
from scopegate.model.change import Side
from scopegate.model.kinds import suffix_of

_SUFFIXES = {
    "python": "py",
    "javascript": "js jsx mjs cjs ts tsx mts cts",
    "go": "go",
    "rust": "rs",
    "shell": "sh bash zsh bats",
    "pester": "ps1",
    "annotated": "java kt scala groovy cs php swift c cc cpp",
    "ruby": "rb exs",
}
_MODULES = {suffix: module for module, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def dialect_of(side: Side) -> Dialect | None:
    first_line = (side.text or "")[:80].partition("\n")[0]
    is_shell = first_line.startswith("#!") and "sh" in first_line
    module = _MODULES.get(suffix_of(side.path), "shell" if is_shell else "")
    return import_module(f"{__name__}.{module}").DIALECT if module else None
