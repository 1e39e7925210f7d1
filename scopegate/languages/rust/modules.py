"""The tree of modules that `mod` grows from each crate's root. A file is read only when a path leads into it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from scopegate.languages.imports import Tree
from scopegate.languages.rust.cargo import Cargo
from scopegate.languages.rust.scanner import Statement, qualified
from scopegate.model.paths import join, parent


class Crate:
    """The modules that grow from one root file. A crate `is_built` if it is one of Cargo's targets."""

    def __init__(self, tree: Tree, file: str, folder: str, is_built: bool = False) -> None:
        self.tree, self.is_built = tree, is_built
        self.root = Module(self, file, folder, None)
        self.modules = {(file, ""): self.root}
        self._contents: dict[str, dict[str, tuple[list[Statement], set[str]]]] = {}

    def contents(self, file: str, scope: str) -> tuple[list[Statement], set[str]]:
        """A module's `mod` and `use` statements, and the names of its items."""
        if file not in self._contents:
            scan, scopes = self.tree.scan(file), self._contents.setdefault(file, defaultdict(lambda: ([], set())))
            for statement in (Statement.parse(text) for text in scan.statements if not text.startswith("path")):
                scopes[statement.scope][0].append(statement)
            for within, _, name in (item.rpartition("::") for item in scan.declares):
                scopes[within][1].add(name)
        return self._contents[file][scope]

    def walk(self, towards: str = "") -> Iterator["Module"]:
        """Its modules, or only those on the usual way to a file."""
        queue, seen = [self.root], {self.root}
        for module in queue:
            yield module
            if not towards or module.file == towards or towards.startswith(module.folder):
                fresh = [inner for _, inner in module.submodules if inner not in seen]
                queue += fresh
                seen.update(fresh)


class Module:
    """One module of a crate.

    `folder` holds the files of its submodules. `scope` is its path within its file, if it is inline.
    """

    def __init__(self, crate: Crate, file: str, folder: str, above: "Module | None", scope: str = "") -> None:
        self.crate, self.file, self.folder, self.above, self.scope = crate, file, folder, above, scope

    @cached_property
    def submodules(self) -> list[tuple[str, "Module"]]:
        return [(each.name, inner) for each in self._statements if each.kind != "use" and (inner := self._inner(each))]

    @cached_property
    def children(self) -> dict[str, "Module"]:
        """The submodules by name. Of several that `#[cfg]` chooses between, this has the first."""
        return dict(reversed(self.submodules))

    @cached_property
    def bindings(self) -> dict[str, Statement]:
        return {each.name: each for each in reversed(self._statements) if each.kind == "use" and each.name != "*"}

    @cached_property
    def globs(self) -> list[Statement]:
        return [each for each in self._statements if each.name == "*"]

    @property
    def items(self) -> set[str]:
        return self.crate.contents(self.file, self.scope)[1]

    def possible_files(self, declared: Statement) -> list[str]:
        """Where the file behind a `mod` may be."""
        if declared.target:
            return [join(self.folder if self.scope else parent(self.file), declared.target)]
        return [join(self.folder, declared.name + ending) for ending in (".rs", "/mod.rs")]

    @property
    def _statements(self) -> list[Statement]:
        return self.crate.contents(self.file, self.scope)[0]

    def _inner(self, declared: Statement) -> "Module | None":
        if declared.kind == "inline":
            folder = join(self.folder, declared.target or declared.name)
            module = Module(self.crate, self.file, folder, self, qualified(self.scope, declared.name))
        elif file := next((path for path in self.possible_files(declared) if path in self.crate.tree), None):
            module = Module(self.crate, file, parent(file) if declared.target else _folder_of(file), self)
        else:
            return None
        return self.crate.modules.setdefault((module.file, module.scope), module)


class ModuleTree:
    """Finds the module that a file is, in whichever crate reaches it."""

    def __init__(self, tree: Tree, cargo: Cargo) -> None:
        self._tree, self._cargo = tree, cargo
        self._files: dict[str, Module] = {}
        self._crates: dict[str, dict[str, Crate]] = {}
        self._all_modules: dict[str, dict[str, Module]] = {}

    def at(self, path: str, scope: str = "") -> Module:
        if path not in self._files:
            self._files[path] = self._find(path) or Crate(self._tree, path, _folder_of(path)).root
        module = self._files[path]
        for name in filter(None, scope.split("::")):
            if module.submodules:  # `children` may hold a namesake that `#[cfg]` puts in its place
                module = module.crate.modules.get((path, qualified(module.scope, name)), module)
        return module

    def _find(self, path: str) -> Module | None:
        package = self._cargo.package_of(path)
        crates = self._crates_of(package)
        if path in crates:
            return crates[path].root
        on_the_way = (module for crate in crates.values() for module in crate.walk(path))
        if found := next((module for module in on_the_way if module.file == path), None):
            return found
        if package not in self._all_modules:  # `#[path]` can lead anywhere
            modules = [module for crate in crates.values() for module in crate.walk()]
            self._all_modules[package] = {module.file: module for module in reversed(modules)}
        return self._all_modules[package].get(path)

    def _crates_of(self, package: str) -> dict[str, Crate]:
        """A package's crates, by root file. Other build tools name their roots as Cargo does."""
        if package not in self._crates:
            targets = self._cargo.roots(package)
            others = [path for path in self._tree.under(package) if f"/{path}".endswith(("/lib.rs", "/main.rs"))]
            roots = [*targets, *(path for path in others if self._cargo.package_of(path) == package)]
            self._crates[package] = {root: Crate(self._tree, root, parent(root), root in targets) for root in roots}
        return self._crates[package]


def _folder_of(file: str) -> str:
    return parent(file) if f"/{file}".endswith("/mod.rs") else file.removesuffix(".rs")
