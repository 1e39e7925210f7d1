"""The folders from which Python's absolute imports start."""

import re
import sys
from collections.abc import Iterable
from functools import cached_property

from scopegate.languages.imports import Tree
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, parent

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
AFFECTS_ROOTS = r"(?:^|/)(?:__init__\.pyi?|pyproject\.toml|setup\.py|setup\.cfg|requirements\.txt|src/|lib/)$"
_COMPILERS = r"maturin|[Cc]ython|meson|scikit.build|pybind|nanobind|cffi|Extension\("


class Roots:
    """Finds the folders that would be on `sys.path`.

    A root is declared (the top, a project's folder, or the `src` or `lib` in one) or only inferred. `own_roots[folder]`
    is the one that a file there brings when it runs: the folder above its outermost package, or else its own.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.own_roots = Memo(self._own_root)
        self._builds = Memo(self._build)
        self._shared = Memo(self._roots_with)
        self._holding: Memo[tuple[str, str, bool], list[str]] = Memo(lambda key: self._ranked(*key))

    def holding(self, own_root: str, module: str) -> list[str]:
        """The roots that have the module's first name, the likeliest first."""
        top, dotted, _ = module.partition(".")
        return [] if top in sys.stdlib_module_names else self._holding[own_root, top, bool(dotted)]

    def _ranked(self, own_root: str, top: str, dotted: bool) -> list[str]:
        near = [above for above in ancestors(own_root) if above == own_root or dotted or above in self._declared]
        far = sorted(self._shared[top], key=lambda root: -_shared_folders(root, own_root))
        roots = [root for root in near if self._has(root, top)] + [root for root in far if _is_visible(root, own_root)]
        roots = list(dict.fromkeys(roots))
        if not self._declared.issuperset(roots) and self.is_dependency(own_root, top):
            return [root for root in roots if root in self._declared]
        return roots

    def is_certain(self, own_root: str, root: str) -> bool:
        """Whether a root is surely on the path.

        Below `src`, a folder without `__init__.py` is likelier a namespace package than a root.
        """
        return root in self._declared or (root == own_root and "/src/" not in f"/{root}")

    def is_dependency(self, folder: str, top: str) -> bool:
        """Whether a manifest above a folder asks for a package of this name."""
        name = re.escape(top).replace("_", "[-_]")
        on_its_line = rf"""^[ \t]*["']?{name}(?:["']?,?$|[ \t]*[<>=~!\[;])"""
        in_a_list = rf"""["']{name}(?:[ \t]*[<>=~!\[;]|["'][],])"""
        return any(re.search(f"(?im){on_its_line}|{in_a_list}", text) for text in self._manifests(folder) if text)

    def is_built(self, stem: str) -> bool:
        """Whether the project's build may write this module: it names it, or it compiles private ones."""
        folder, _, name = stem.rpartition("/")
        written, compiling = self._builds[folder]
        return name in written or (bool(compiling) and (name.startswith("_") or name in compiling))

    @cached_property
    def _declared(self) -> set[str]:
        projects = {"", *map(parent, self._tree.named(*_PROJECT_FILES))}
        folders = {join(top, inner) for top in projects if not self._is_package(top) for inner in ("", "src", "lib")}
        return {"", *(path for path in folders if self._tree.has_prefix(f"{path}/") and not self._is_package(path))}

    @cached_property
    def _inferred(self) -> dict[str, list[str]]:
        """The folders that hold an outermost package, by that package's name."""
        packages = {parent(path) for path in self._tree.named("__init__.py")} - {""}
        roots: dict[str, list[str]] = {}
        for package in sorted(package for package in packages if parent(package) not in packages):
            root, _, name = package.rpartition("/")
            if self.own_roots[package] == root:
                roots.setdefault(name, []).append(root)
        return roots

    def _build(self, folder: str) -> tuple[list[str], str]:
        """The modules into which a version is written, and the manifests if they compile anything."""
        manifests = "\n".join(self._manifests(folder))
        written = re.findall(r"(?:write_to|version.file) *=.{0,200}/(\w+)\.py", manifests)
        return written, manifests if re.search(_COMPILERS, manifests) else ""

    def _own_root(self, folder: str) -> str:
        own_root = folder
        for above in ancestors(folder):
            if above in self._declared:
                break
            if self._is_package(above):
                own_root = parent(above)
        return own_root

    def _roots_with(self, top: str) -> list[str]:
        return sorted(root for root in self._declared if self._has(root, top)) or self._inferred.get(top, [])

    def _is_package(self, folder: str) -> bool:
        return f"{folder}/__init__.py" in self._tree or f"{folder}/__init__.pyi" in self._tree

    def _has(self, root: str, top: str) -> bool:
        stem = f"{root}/{top}" if root else top
        return f"{stem}.py" in self._tree or f"{stem}.pyi" in self._tree or self._tree.has_prefix(f"{stem}/")

    def _manifests(self, folder: str) -> Iterable[str]:
        names = (*_PROJECT_FILES, "requirements.txt")
        projects = (above for above in ancestors(folder) if not self._is_package(above))
        return self._tree.texts([join(project, name) for project in projects for name in names]).values()


def _is_visible(root: str, own_root: str) -> bool:
    """Whether one root is seen from another. A project among tests, docs or examples is seen only from inside."""
    project = root.removesuffix("/src").removesuffix("/lib")
    return f"{own_root}/".startswith(f"{project}/") or kind_of(join(root, "module.py")) is Kind.SOURCE


def _shared_folders(root: str, own_root: str) -> int:
    return len(set(ancestors(root)).intersection(ancestors(own_root)))
