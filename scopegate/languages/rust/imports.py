"""Rust: `mod`, `#[path]`, `use` trees, paths in code, re-exports and Cargo workspaces."""

import re
from collections.abc import Collection, Sequence

from scopegate.languages.imports import Forwards, ImportResolver, Link, Tree
from scopegate.languages.rust import scanner
from scopegate.languages.rust.cargo import Cargo
from scopegate.languages.rust.modules import ModuleTree
from scopegate.languages.rust.paths import PathEnd, Paths
from scopegate.languages.rust.scanner import Statement

_NO_PACKAGE = ("crate", "self", "super", "std", "core", "alloc", "proc_macro", "test")


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._cargo = cargo = Cargo(tree)
        self._modules = ModuleTree(tree, cargo)
        self._paths = Paths(tree, cargo, self._modules)

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        parsed = Statement.parse(statement)
        module = self._modules.at(path, parsed.scope)
        if parsed.kind == "mod":
            return tuple(Link(file) for file in module.possible_files(parsed) if file in self.tree)[:1]
        end = None if parsed.kind == "inline" else self._paths.end(module, parsed)
        return (_link(end),) if end and not _is_unknown(end) else ()

    def expected(self, path: str, statement: str) -> Sequence[str]:
        parsed = Statement.parse(statement)
        module = self._modules.at(path, parsed.scope)
        if parsed.kind != "mod" or parsed.is_conditional or not module.crate.is_built:
            return ()
        return () if parsed.target.startswith("/") else module.possible_files(parsed)

    def package_of(self, statement: str) -> str:
        parsed = Statement.parse(statement)
        first, _, rest = parsed.target.partition("::")
        is_import = parsed.kind == "use" and rest and not parsed.is_conditional  # a name alone may be a macro's
        return first if is_import and first.islower() and first not in _NO_PACKAGE else ""

    def is_undeclared(self, path: str, package: str, before: Tree) -> bool:
        """A path may also start at a name of the file's own, and a glob import brings in names unseen."""
        statements = list(map(Statement.parse, self.tree.scan(path).statements))
        bound = {each.name for each in statements if each.target != each.name}
        if not bound.isdisjoint(("*", package)) or self._cargo.paths_start_at_root(self._cargo.package_of(path)):
            return False
        includes_code = any(macro in self.tree.text(path) for macro in ("include!", "include_proto!"))
        return not includes_code and not self._cargo.may_supply(package)

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Whether a `mod` has lost its file, or a `use` names a module that its parent no longer even mentions."""
        parsed = Statement.parse(statement)
        module = self._modules.at(path, parsed.scope)
        if not module.crate.is_built or parsed.kind == "path":
            return False
        if parsed.kind == "mod":
            return gone in module.possible_files(parsed)
        end = self._paths.end(module, parsed)
        if not end or not end.name or end.name not in gone.removesuffix(".rs").split("/"):
            return False
        mention = rf"\binclude(?:_\w+)?!|\b{re.escape(end.name)}\b(?!::)"
        return not re.search(mention, self.tree.text(end.module.file))

    def forwards(self, path: str) -> Forwards | None:
        """What a file re-exports. Any `use` counts, since even a private one is visible to the modules below."""
        module = self._modules.at(path)
        uses = {name: use for name, use in module.bindings.items() if name not in module.items}
        named = {name: _link(end) for name, use in uses.items() if (end := self._paths.end(module, use))}
        stars = [end.module.file for use in module.globs if (end := self._paths.end(module, use)) and not end.name]
        return Forwards(named, stars) if named or stars else None

    def offers(self, path: str) -> Collection[str]:
        return self._modules.at(path).items


def _link(end: PathEnd) -> Link:
    return Link(end.module.file, (end.name,) if end.name else ())


def _is_unknown(end: PathEnd) -> bool:
    """Whether a name is written like a module's and is nowhere to be seen. Macros often make types, seldom modules."""
    module, name = end
    return name.islower() and not (module.globs or name in module.items or name in module.bindings)
