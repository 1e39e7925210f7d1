"""Python, with pytest and unittest."""

import re
from typing import TYPE_CHECKING

from scopegate.languages.language import Declaration, Grammar, Language
from scopegate.languages.manifests import (
    Manifest,
    PackageFile,
    Packages,
    from_calls,
    from_toml,
    requirements,
    sources_in_json,
    sources_in_lines,
    sources_in_toml,
)

if TYPE_CHECKING:
    from scopegate.code.references import Reference

_ENTRY = r"""("[^"\n]*"|'[^'\n]*')(:?)"""  # a string, which is a key if a colon follows


def _is_special(declaration: Declaration) -> bool:
    return declaration.own_name.startswith("__") and declaration.own_name.endswith("__")


def _is_public(declaration: Declaration) -> bool:
    return not declaration.own_name.startswith("_") or _is_special(declaration)


def _is_implicit(declaration: Declaration) -> bool:
    """Special methods, overrides, and the hooks of Pydantic, attrs and SQLAlchemy."""
    names = (decorator.partition("(")[0] for decorator in declaration.decorators)
    is_hook = any(name.endswith(("override", "validator", "validates", "_serializer")) for name in names)
    return is_hook or _is_special(declaration)


def _without_lazy(source: bytes) -> bytes:
    """Show the grammar, which is older than Python 3.15, a `lazy import` as a plain one."""
    return re.sub(rb"(?m)^([ \t]*)lazy (import|from)\b", rb"\1\2     ", source) if b"lazy " in source else source


def _is_well_formed(source: bytes) -> bool:
    """Ask Python's own parser, since the grammar accepts empty blocks and stray indentation."""
    import ast
    import warnings

    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    return True


def _in_setup(call: "Reference") -> Packages:
    lists = (value for name, value in call.keywords.items() if name.endswith(("_requires", "_require")))
    return requirements(
        "\n".join(entry[1:-1] for each in lists for entry, colon in re.findall(_ENTRY, each) if not colon)
    )


def _in_cmdclass(call: "Reference") -> Packages:
    commands = (entry[1:-1] for entry, colon in re.findall(_ENTRY, call.keywords.get("cmdclass", "")) if colon)
    return ((f"a custom `{name}` command", "") for name in commands if name in ("install", "develop", "egg_info"))


def _lists_requirements(path: str) -> bool:
    return "requirements" in path or "/constraints" in f"/{path}"


_MANIFESTS = (
    Manifest(
        "pyproject.toml",
        from_toml("dependency-groups", "requires", "overrides"),
        ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "pixi.lock"),
    ),
    Manifest("pipfile", from_toml("packages", "dev-packages"), ("Pipfile.lock",)),
    Manifest("setup.py", from_calls(".py", _in_setup)),
    Manifest(".txt .in", requirements, fits=_lists_requirements),
)

_INDEX_KEYS = ("index", "index-url", "extra-index-url", "find-links", "source", "sources")
_PACKAGE_FILES = (
    PackageFile("pyproject.toml uv.toml poetry.lock", sources_in_toml("dependency-groups", "requires", *_INDEX_KEYS)),
    PackageFile("uv.lock pdm.lock pylock.toml", sources_in_toml("url", "git", "index", "source"), names_default=True),
    PackageFile("pipfile", sources_in_toml("source", "packages", "dev-packages"), names_default=True),
    PackageFile("pipfile.lock", sources_in_json("sources", "git", "file"), names_default=True),
    PackageFile("pip.conf pip.ini .condarc", sources_in_lines),
    PackageFile(".txt .in", sources_in_lines, fits=_lists_requirements),
    PackageFile(
        "setup.py",
        lambda text: (wanted for _, wanted in from_calls(".py", _in_setup)(text)),
        scripts=from_calls(".py", _in_cmdclass),
    ),
)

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
        is_implicit=_is_implicit,
        is_well_formed=_is_well_formed,
        has_overloads=False,
        redefines=True,
        manifests=_MANIFESTS,
        package_files=_PACKAGE_FILES,
        folder_files=("__init__.py", "conftest.py"),
        entry_stems=("__init__",),
    ),
    Language("Cython", "pyx"),
)
