"""The folders from which Python's absolute imports start."""

import re
import sys
from collections.abc import Iterable
from functools import cached_property

from scopegate.graph.tree import Tree, ancestors, join, parent
from scopegate.model.kinds import Kind, kind_of

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class Roots:
    """A root is declared (the top, a project's folder, or the `src` or `lib` in one) or only inferred."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        marks = tree.named("__init__.py", "__init__.pyi", *_PROJECT_FILES)
        self._packages = {parent(path) for path in marks if not path.endswith(_PROJECT_FILES)} - {""}
        projects = {"", *(parent(path) for path in marks if path.endswith(_PROJECT_FILES))} - self._packages
        folders = {join(project, inner) for project in projects for inner in ("", "src", "lib")} - self._packages
        self.declared = {folder for folder in folders if not folder or tree.has_prefix(f"{folder}/")}
        self._homes: dict[str, str] = {}
        self._holders: dict[str, list[str]] = {}

    def home(self, folder: str) -> str:
        """What is on the path when a file here runs: the folder above its outermost package, or else its own."""
        if folder not in self._homes:
            home = folder
            for above in ancestors(folder):
                if above in self.declared:
                    break
                if above in self._packages:
                    home = parent(above)
            self._homes[folder] = home
        return self._homes[folder]

    def holding(self, home: str, module: str) -> list[str]:
        """The roots that have the module's first name, the likeliest first."""
        top, dotted, _ = module.partition(".")
        if top in sys.stdlib_module_names:
            return []
        near = [above for above in ancestors(home) if above == home or dotted or above in self.declared]
        far = sorted(self._shared(top), key=lambda root: (root not in self.declared, -_overlap(root, home)))
        roots = [root for root in near if self._has(root, top)] + [root for root in far if _is_visible(root, home)]
        if not self.declared.issuperset(roots) and self.is_dependency(home, top):
            return [root for root in roots if root in self.declared]
        return roots

    def is_sure(self, home: str, root: str) -> bool:
        """Below `src`, a folder without `__init__.py` is likelier a namespace package than a root."""
        return root in self.declared or (root == home and "/src/" not in f"/{root}")

    def is_dependency(self, folder: str, top: str) -> bool:
        name = re.escape(top).replace("_", "[-_]")
        requirement = (
            rf"""(?im)^[ \t]*["']?{name}(?:["']?,?$|[ \t]*[<>=~!\[;])|["']{name}(?:[ \t]*[<>=~!\[;]|["'][],])"""
        )
        return any(re.search(requirement, text) for text in self._manifests(folder))

    def is_built(self, stem: str) -> bool:
        """Whether the project's build may write this module: it names it, or it compiles private ones."""
        folder, _, name = stem.rpartition("/")
        said = "\n".join(self._manifests(folder))
        compiles = re.search(r"maturin|[Cc]ython|meson|scikit.build|pybind|nanobind|cffi|Extension\(", said)
        return f"/{name}.py" in said or bool(compiles and (name.startswith("_") or name in said))

    def _shared(self, top: str) -> list[str]:
        if top not in self._holders:
            declared = sorted(root for root in self.declared if self._has(root, top))
            self._holders[top] = declared + self._inferred.get(top, [])
        return self._holders[top]

    @cached_property
    def _inferred(self) -> dict[str, list[str]]:
        roots: dict[str, list[str]] = {}
        for package in sorted(self._packages):
            root, _, name = package.rpartition("/")
            if root not in self._packages and root not in self.declared and self.home(package) == root:
                roots.setdefault(name, []).append(root)
        return roots

    def _has(self, root: str, top: str) -> bool:
        stem = f"{root}/{top}" if root else top
        return f"{stem}.py" in self._tree or f"{stem}.pyi" in self._tree or self._tree.has_prefix(f"{stem}/")

    def _manifests(self, folder: str) -> Iterable[str]:
        names = (*_PROJECT_FILES, "requirements.txt")
        return self._tree.texts([join(above, name) for above in ancestors(folder) for name in names]).values()


def _is_visible(root: str, home: str) -> bool:
    """A project among the tests, docs or examples is seen only from inside itself."""
    project = root.removesuffix("/src").removesuffix("/lib")
    return f"{home}/".startswith(f"{project}/") or kind_of(join(root, "module.py")) is Kind.SOURCE


def _overlap(root: str, home: str) -> int:
    return len(set(ancestors(root)).intersection(ancestors(home)))
