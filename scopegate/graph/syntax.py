"""Syntax trees, for the few files that a change touches. A grammar is loaded when it is first needed."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from scopegate.model.kinds import suffix_of

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

_GRAMMARS = {
    **dict.fromkeys(("py", "pyi"), ("python", "language")),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), ("javascript", "language")),
    **dict.fromkeys(("ts", "mts", "cts"), ("typescript", "language_typescript")),
    "tsx": ("typescript", "language_tsx"),
    "go": ("go", "language"),
    "rs": ("rust", "language"),
}


def parse(path: str, source: bytes) -> "Tree | None":
    """None for a language with no grammar here."""
    if not (grammar := _GRAMMARS.get(suffix_of(path))):
        return None
    from tree_sitter import Parser

    return Parser(_language(*grammar)).parse(source)


@cache
def _language(package: str, function: str) -> "Language":
    from tree_sitter import Language

    return Language(getattr(import_module(f"tree_sitter_{package}"), function)())
