"""How a package shows that it is published, and where it lists its public names. In doubt, it is not published."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple


class Publishing(NamedTuple):
    """`entries` name the file that exports a package's names. With none, every file beside the manifest does.

    `is_published` is given the manifest's text, and may raise ValueError. A package that has one of `programs` beside
    its manifest is run, and not imported.
    """

    manifest: str
    entries: tuple[str, ...]
    is_published: Callable[[str], bool]
    programs: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()  # the only folders in which an entry file counts
    has_keywords: bool = False  # callers may name any parameter
    hides_nothing: bool = False  # users can import whatever an entry file has, listed or not


def _table(text: str, *keys: str) -> dict[str, Any]:
    import tomli  # only a change to an exported name pays for it

    found: Any = tomli.loads(text)
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) else {}


def _is_on_pypi(text: str) -> bool:
    project = _table(text, "project") or _table(text, "tool", "poetry")
    is_described = any(key in project for key in ("classifiers", "urls", "repository"))
    return is_described and "Private ::" not in str(project.get("classifiers"))


def _is_on_npm(text: str) -> bool:
    package = json.loads(text)
    if not isinstance(package, dict) or package.get("private") or "version" not in package:
        return False
    is_imported = any(key in package for key in ("exports", "main", "module", "types"))
    return is_imported and any(key in package for key in ("files", "publishConfig"))


def _is_a_public_crate(text: str) -> bool:
    package = _table(text, "package")
    return "description" in package and "license" in package and package.get("publish", True) is True


def _is_a_public_module(text: str) -> bool:
    """Whether its path starts with a host, from which others can fetch it."""
    modules = (line.split()[1] for line in text.splitlines() if line.split()[:1] == ["module"] and line.split()[1:])
    return "." in next(modules, "").partition("/")[0]


_NPM = Publishing(
    "package.json", ("index.ts", "index.tsx", "index.js", "index.mjs"), _is_on_npm, roots=("", "src", "lib")
)
PUBLISHING = {
    "Python": Publishing(
        "pyproject.toml", ("__init__.py",), _is_on_pypi, ("manage.py",), has_keywords=True, hides_nothing=True
    ),
    "JavaScript": _NPM,
    "TypeScript": _NPM,
    "Rust": Publishing("Cargo.toml", ("lib.rs",), _is_a_public_crate, ("src/main.rs",)),
    "Go": Publishing("go.mod", (), _is_a_public_module, ("main.go", "cmd")),
}
