"""Go. An import names a whole package, so it is narrowed to the files that define the names in use."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scopegate.languages.go import scanner
from scopegate.languages.go.modules import GoModules
from scopegate.languages.imports import ImportResolver, Link, Tree
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import join, name_of, parent

_GENERATED_ENDINGS = (".pb.go", ".gen.go", "_gen.go", "_generated.go")


class _Package(NamedTuple):
    """The Go files of one folder.

    `files` are those that an importer gets. `defined_in` holds the files that define each (package name, name).
    """

    files: list[str]
    defined_in: dict[tuple[str, str], list[str]]
    name: str


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._modules = GoModules(tree)
        self._packages: dict[str, _Package] = {}

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        imported, *names = statement.split(" ")
        if "/vendor/" in f"/{path}" and path.partition("vendor/")[0] + "vendor/modules.txt" in self.tree:
            return ()  # other people's code makes no hubs
        if imported == scanner.OWN_PACKAGE:
            own_name = "".join(self.tree.scan(path).declares[:1])
            package = self._package(parent(path))._replace(name=own_name)
            return _links(package, names, with_tests=_is_test(path))
        if not (location := self._modules.locate(path, imported)):
            return ()
        package = self._package(location.folder)
        with_tests = _is_test(path) and location.folder == parent(path)
        return _links(package, names, with_tests) or tuple(map(Link, package.files))

    def expected(self, path: str, statement: str) -> Sequence[str]:
        location = self._modules.locate(path, statement.partition(" ")[0])
        if not location or not location.is_certain or _is_never_built(path) or self._may_be_generated(location.folder):
            return ()
        return [join(location.folder, name_of(location.folder) + ".go")]

    def may_be_supplied(self, path: str, statement: str) -> bool:
        """Whether a generator, whose output git ignores, could write the package."""
        stems = [file.removesuffix(".go") for file in self.expected(path, statement)]
        return any(self.tree.ignores(stem + ending) for stem in stems for ending in _GENERATED_ENDINGS)

    def package_of(self, statement: str) -> str:
        imported = statement.partition(" ")[0]
        return imported if "." in imported.partition("/")[0].strip(".") else ""

    def is_undeclared(self, path: str, package: str, before: Tree) -> bool:
        is_built = not _is_never_built(path) and "//go:build ignore" not in self.tree.text(path)
        return is_built and self._modules.lacks(path, package)

    def _may_be_generated(self, folder: str) -> bool:
        """Whether a package without Go files could get them: it holds what may be a generator's input."""
        others = (path for path in self._files_in(folder) if not path.endswith(".go"))
        return any(kind_of(path) is not Kind.DOCS for path in others)

    def _files_in(self, folder: str) -> list[str]:
        return [path for path in self.tree.under(folder) if parent(path) == folder]

    def _package(self, folder: str) -> _Package:
        if folder not in self._packages:
            scans = self.tree.scans([path for path in self._files_in(folder) if path.endswith(".go")])
            names, defined_in = {}, defaultdict(list)
            for path, scan in scans.items():
                names[path], *declared = scan.declares or [""]
                for name in declared:
                    defined_in[names[path], name].append(path)
            files = [path for path in scans if not _is_test(path)]
            files = [path for path in files if names[path] != "main"] or files  # generators live beside their output
            self._packages[folder] = _Package(files, defined_in, names[files[0]] if files else "")
        return self._packages[folder]


def _links(package: _Package, names: list[str], with_tests: bool) -> tuple[Link, ...]:
    """Link each of the names to the files of a package that define it."""
    taken = defaultdict(list)
    for name in names:
        for path in package.defined_in.get((package.name, name), ()):
            if with_tests or not _is_test(path):
                taken[path].append(name)
    return tuple(Link(path, tuple(names)) for path, names in taken.items())


def _is_test(path: str) -> bool:
    return path.endswith("_test.go")


def _is_never_built(path: str) -> bool:
    return any(part.startswith(("_", ".")) for part in path.split("/"))
