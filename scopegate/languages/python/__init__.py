"""Python, with pytest and unittest."""

import re

from scopegate.languages.language import Declaration, Grammar, Language


def _is_special(declaration: Declaration) -> bool:
    return declaration.own_name.startswith("__") and declaration.own_name.endswith("__")


def _is_public(declaration: Declaration) -> bool:
    return not declaration.own_name.startswith("_") or _is_special(declaration)


def _without_lazy(source: bytes) -> bytes:
    """Show the grammar, which is older than Python 3.15, a `lazy import` as a plain one."""
    return re.sub(rb"(?m)^([ \t]*)lazy (import|from)\b", rb"\1\2     ", source) if b"lazy " in source else source


_GRAMMAR = Grammar(
    __name__,
    "tree_sitter_python",
    strings=("string",),
    groupings=("parenthesized_expression", "import_from_statement", "with_clause", "tuple", "tuple_pattern"),
    tuples=("tuple", "tuple_pattern", "expression_list", "pattern_list"),
    chains=("call", "attribute"),
    prepare=_without_lazy,
)

LANGUAGES = (
    Language(
        "Python",
        "py pyi",
        syntax=_GRAMMAR,
        resolver=f"{__name__}.imports",
        collected=r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$",
        is_public=_is_public,
        is_implicit=lambda declaration: _is_special(declaration) or "override" in declaration.modifiers,
        redefines=True,
        folder_files=("__init__.py", "conftest.py"),
        entry_stems=("__init__",),
    ),
    Language("Cython", "pyx"),
)
