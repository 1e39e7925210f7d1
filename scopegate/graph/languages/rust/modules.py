"""The tree of modules that `mod` grows from each crate's root."""

from scopegate.graph.languages.rust.cargo import Cargo
from scopegate.graph.languages.rust.syntax import Statement, qualified
from scopegate.graph.tree import Tree, join, parent


class Module:
    """`folder` holds the files of its submodules. It `is_built` if a target of Cargo's leads to it."""

    def __init__(self, file: str, folder: str, above: "Module | None", scope: str = "", is_built: bool = False) -> None:
        self.file, self.folder, self.above, self.scope = file, folder, above, scope
        self.root: Module = above.root if above else self
        self.is_built: bool = above.is_built if above else is_built
        self.children: dict[str, Module] = {}
        self.bindings: dict[str, Statement] = {}
        self.globs: list[Statement] = []
        self.items: set[str] = set()

    def places(self, declared: Statement) -> list[str]:
        """Where the file behind a `mod` may be."""
        if declared.target:
            return [join(self.folder if self.scope else parent(self.file), declared.target)]
        return [join(self.folder, declared.name + ending) for ending in (".rs", "/mod.rs")]


class Modules:
    def __init__(self, tree: Tree, cargo: Cargo) -> None:
        self._tree, self._cargo = tree, cargo
        self._files: dict[str, dict[str, Module]] = {}
        self._packages: dict[str, dict[str, dict[str, Module]]] = {}

    def at(self, path: str, scope: str = "") -> Module:
        if path not in self._files:
            package = self._cargo.package_of(path)
            if package not in self._packages:
                self._packages[package] = self._grown(package)
            if path not in self._packages[package]:
                self._grow(Module(path, _folder_of(path), None), self._packages[package])
            self._files[path] = self._packages[package][path]
        return self._files[path].get(scope) or self._files[path][""]

    def _grown(self, package: str) -> dict[str, dict[str, Module]]:
        """The modules of a package, by file and scope. Other build tools name their roots as Cargo does."""
        files: dict[str, dict[str, Module]] = {}
        roots = self._cargo.roots(package)
        others = [path for path in self._tree.under(package) if f"/{path}".endswith(("/lib.rs", "/main.rs"))]
        for root in [*roots, *(path for path in others if self._cargo.package_of(path) == package)]:
            self._grow(Module(root, parent(root), None, is_built=root in roots), files)
        return files

    def _grow(self, root: Module, files: dict[str, dict[str, Module]]) -> None:
        files.setdefault(root.file, {"": root})
        queue = [root] if files[root.file][""] is root else []
        for top in queue:
            scopes, scan = files[top.file], self._tree.scan(top.file)
            for statement in (Statement.parse(text) for text in scan.statements if not text.startswith("path")):
                module = scopes.get(statement.scope, top)
                if statement.kind == "inline":
                    scope = qualified(statement.scope, statement.name)
                    inner = Module(top.file, join(module.folder, statement.target or statement.name), module, scope)
                    module.children.setdefault(statement.name, scopes.setdefault(scope, inner))
                elif statement.kind == "mod":
                    for file in [place for place in module.places(statement) if place in self._tree][:1]:
                        if file not in files:
                            queue.append(Module(file, parent(file) if statement.target else _folder_of(file), module))
                            files[file] = {"": queue[-1]}
                        module.children.setdefault(statement.name, files[file][""])
                elif statement.name == "*":
                    module.globs.append(statement)
                else:
                    module.bindings.setdefault(statement.name, statement)
            for scope, _, name in (item.rpartition("::") for item in scan.declares):
                scopes.get(scope, top).items.add(name)


def _folder_of(file: str) -> str:
    return parent(file) if f"/{file}".endswith("/mod.rs") else file.removesuffix(".rs")
