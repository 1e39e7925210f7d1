"""The top-level modules that a Python project accounts for: its own, and those of the packages that it asks for."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import tomli

from scopegate.languages import manifest_of
from scopegate.languages.imports import Tree, edited_since
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, name_of, parent
from scopegate.tables import load_table

# These name packages in ways that no reader here follows, so each of their words counts.
_OTHER_LISTS = (
    r"(?:^|/)(?:setup\.(?:py|cfg)|tox\.ini|noxfile\.py|(?:pixi|hatch)\.toml|(?:environment|conda|meta)[\w-]*\.ya?ml"
    r"|Dockerfile[\w.-]*|Makefile|\.pre-commit-config\.yaml|\.github/workflows/[^/]*)$"
)
_LOCKFILES = ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "pixi.lock", "Pipfile.lock")
_WORD = r"\w[\w.-]*"


class DeclaredDistributions:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._asked = Memo(self._read)
        self.gains_unknown = Memo(self._gains_unknown)

    def lacks(self, path: str, module: str) -> bool:
        """Whether a manifest above a file lists dependencies, and nothing in the tree could supply a module."""
        text, name = self._tree.text(path), module.lower()
        if name in _known()["present"].split() or name.startswith("_") or "sys.path" in text or "importorskip" in text:
            return False
        if not self._is_listed_in_full(path) or name in self._supplied or self._local.get(module, {path}) != {path}:
            return False
        header = text.partition("# /// script")[2].partition("# ///")[0]
        return name not in _modules_of(re.findall(_WORD, header)) and name not in self._supplied_otherwise

    def _gains_unknown(self, before: Tree) -> bool:
        """Whether the manifests gain a package that no changed file imports by a name that it is known to have."""
        edited = edited_since(before, self._tree)
        manifests = list(filter(_is_manifest, edited))
        gained = self._packages(manifests) - DeclaredDistributions(before)._packages(manifests)
        imported = {
            self._tree.resolver(path).package_of(statement).lower()
            for path, scan in self._tree.scans([path for path in edited if path.endswith(".py")]).items()
            for statement in scan.statements
        }
        return any(imported.isdisjoint(_modules_of([package])) for package in gained)

    def _is_listed_in_full(self, path: str) -> bool:
        """Whether the nearest project can be read, and lists its dependencies rather than leaving them to a tool."""
        for folder in ancestors(parent(path)):
            if own := self._by_project.get(folder):
                return all(self._asked[each] is not None for each in own) and any(map(self._lists_packages, own))
        return False

    def _lists_packages(self, manifest: str) -> bool:
        if not manifest.endswith("pyproject.toml"):
            return bool(self._asked[manifest])
        match tomli.loads(self._tree.text(manifest)):
            case {"project": {"dependencies": _}} | {"tool": {"poetry": {"dependencies": _}}}:
                return True
            case {"project": {"dynamic": list(dynamic)}}:
                return "dependencies" not in dynamic
            case settings:
                return "project" in settings

    def _read(self, path: str) -> set[str] | None:
        """The packages that a manifest asks for. None if it cannot be read, or takes in a file that is no manifest."""
        manifest, text = manifest_of(path), self._tree.text(path)
        included = (join(parent(path), name) for name in re.findall(r"(?m)^(?:-r|--requirement)[ =]?(\S+)", text))
        if not (manifest and manifest.read) or not all(each in self._tree and _is_manifest(each) for each in included):
            return None
        try:
            packages = list(manifest.read(text))
        except (ValueError, RecursionError):
            return None
        by_address = (wanted for _, wanted in packages if "://" in wanted)
        return {name for name, _ in packages if " " not in name}.union(*map(_names_in_address, by_address))

    def _packages(self, manifests: Iterable[str]) -> set[str]:
        return {package for path in manifests for package in self._asked[path] or ()}

    @cached_property
    def _manifests(self) -> list[str]:
        return list(self._tree.texts(list(filter(_is_manifest, self._tree.paths))))

    @cached_property
    def _by_project(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._manifests:
            folder = parent(path)
            found.setdefault(parent(folder) if name_of(folder) == "requirements" else folder, []).append(path)
        return found

    @cached_property
    def _supplied(self) -> set[str]:
        return _modules_of(self._packages(self._manifests))

    @cached_property
    def _supplied_otherwise(self) -> set[str]:
        """What the lockfiles hold, such as the packages that others bring, and what tools are told to install."""
        paths = [*self._tree.named(*_LOCKFILES), *(path for path in self._tree.paths if re.search(_OTHER_LISTS, path))]
        texts = self._tree.texts(paths).values()
        lines = (line for text in texts for line in text.split("\n") if "://" not in line and "import " not in line)
        return _modules_of({word for line in lines for word in re.findall(_WORD, line)})

    @cached_property
    def _local(self) -> dict[str, set[str]]:
        """The files and folders outside packages, which a search path could make top-level modules, by that name."""
        found: dict[str, set[str]] = {}
        for path in {each for file in self._tree.paths for each in ancestors(file)}:
            if join(parent(path), "__init__.py") not in self._tree or not parent(path):
                found.setdefault(name_of(path).partition(".")[0].replace("-", "_"), set()).add(path)
        return found


def _is_manifest(path: str) -> bool:
    return path.endswith((".txt", ".in", "pyproject.toml", "setup.py", "Pipfile")) and bool(manifest_of(path))


def _names_in_address(address: str) -> list[str]:
    return re.findall(r"\w[\w-]*", address.split("/", 3)[-1])


def _modules_of(packages: Iterable[str]) -> set[str]:
    """The top-level modules that some packages may install, in lower case."""
    return {module for package in packages for module in _spellings(re.sub(r"[-_.]+", "-", package.lower()))}


def _spellings(package: str) -> Iterator[str]:
    """A module is usually a run of the words in its package's name, at times without a `py`."""
    yield from _known()["modules"].get(package, "").split()
    words = package.split("-")[:8]
    for run in (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)):
        for name in ("_".join(run), "".join(run)):
            yield from (name, name.removeprefix("py"), name.removesuffix("py"), name.removesuffix("python"))
            yield name.rstrip("0123456789")


def _known() -> dict[str, Any]:
    return load_table(__package__, "modules.toml")
