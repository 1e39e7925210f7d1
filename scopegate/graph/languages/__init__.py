"""One module per language. Each has a class `Reader`, and is imported only if a tree holds its files."""

from functools import cache
from importlib import import_module

from scopegate.graph.language import Language

SUFFIXES = {
    "python": "py pyi",
    "javascript": "js jsx mjs cjs ts tsx mts cts",
    "components": "vue svelte astro",
    "go": "go",
    "rust": "rs",
    "jvm": "java kt kts",
    "c": "c h cc cpp cxx hh hpp hxx",
    "ruby": "rb rake",
}
_BY_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes.split()}


def language_of(path: str) -> str | None:
    _, dot, suffix = path.rpartition(".")
    return _BY_SUFFIX.get(suffix) if dot else None


@cache
def reader_of(language: str) -> type[Language]:
    reader: type[Language] = import_module(f"{__name__}.{language}").Reader
    return reader
