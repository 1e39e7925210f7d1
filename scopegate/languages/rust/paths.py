"""Follow a path such as `crate::a::B` through the modules."""

from typing import NamedTuple

from scopegate.languages.imports import Tree
from scopegate.languages.rust.cargo import Cargo
from scopegate.languages.rust.modules import Module, ModuleTree
from scopegate.languages.rust.scanner import Statement

_MOST_HOPS = 24


class PathEnd(NamedTuple):
    """The last module on a path, and the name that the path then takes from it, if any."""

    module: Module
    name: str = ""


class Paths:
    def __init__(self, tree: Tree, cargo: Cargo, modules: ModuleTree) -> None:
        self._tree, self._cargo, self._modules = tree, cargo, modules
        self._ends: dict[tuple[Module, Statement], PathEnd | None] = {}
        self._crates: dict[str, dict[str, str]] = {}
        self._hops = 0

    def end(self, module: Module, statement: Statement) -> PathEnd | None:
        """Follow a statement's path from a module to its end, or to None if it leaves this tree."""
        key = (module, statement)
        if key not in self._ends and self._hops < _MOST_HOPS:
            self._ends[key] = None  # imports may form a cycle
            self._hops += 1
            self._ends[key] = self._walk(module, statement)
            self._hops -= 1
        return self._ends.get(key)

    def _walk(self, origin: Module, statement: Statement) -> PathEnd | None:
        first, *rest = statement.target.split("::")
        module = origin.crate.root if first == "crate" else self._step(origin, first)
        if not module:
            module = self._outside(origin, first)
        for name in rest:
            if not module:
                break
            if not (inner := self._step(module, name)):
                return self._item(module, name)
            module = inner
        return PathEnd(module) if module else None

    def _item(self, module: Module, name: str) -> PathEnd | None:
        """End a path at an item, or follow an inline module's re-export of it.

        Other re-exports are followed file by file later on, which would miss those of an inline module.
        """
        if module.scope and name in module.bindings:
            return self.end(module, module.bindings[name])
        return PathEnd(module, name)

    def _step(self, module: Module, name: str) -> Module | None:
        """The module that a name means within another, as a child, a `use` or through a glob."""
        if name in ("self", "super"):
            return module if name == "self" else module.above
        queue, seen = [module], {module}
        for current in queue:
            if name in current.children:
                return current.children[name]
            if name in current.bindings:
                end = self.end(current, current.bindings[name])
                return end.module if end and not end.name else None
            for glob in current.globs[:_MOST_HOPS]:
                if (end := self.end(current, glob)) and not end.name and end.module not in seen:
                    seen.add(end.module)
                    queue.append(end.module)
        return None

    def _outside(self, module: Module, name: str) -> Module | None:
        """The module that a path starts at, if its first name is not in scope: usually another crate."""
        package = self._cargo.package_of(module.crate.root.file)
        if package not in self._crates:
            self._crates[package] = self._cargo.crates(package)
        if name in self._crates[package]:
            library = self._cargo.library(self._crates[package][name])
            return self._modules.at(library) if library in self._tree else None
        return module.crate.root.children.get(name) if self._cargo.paths_start_at_root(package) else None
