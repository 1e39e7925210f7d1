"""Python: packages, src layouts, namespace packages and stubs."""

import re
import sys
from collections.abc import Collection, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

from scopegate.languages.imports import Exports, Forwards, ImportResolver, Link, Tree
from scopegate.languages.python import scanner
from scopegate.languages.python.roots import AFFECTS_ROOTS, Roots
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, join, name_of, parent

if TYPE_CHECKING:
    from scopegate.languages.python.declared import DeclaredDistributions

_MODULE_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
_IMPLICIT = ("__doc__", "__file__", "__name__", "__package__", "__path__", "__spec__", "__dict__")
_SAME_NAME = r"\b(\w+) as \1\b"
_BUILT_FROM = r"(?:py[xdc]|so|c|cc|cpp|rs|i)$|py\.|cpython|abi3"


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._roots = Roots(tree)
        self._parsed = Memo(scanner.parse)
        self._files = Memo(self._file)
        self._stems: Memo[tuple[str, str], list[str]] = Memo(lambda key: self._stems_from(*key))
        self._links: Memo[str, Memo[str, tuple[Link, ...]]] = Memo(lambda start: Memo(partial(self._resolve, start)))

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        return self.resolve_all(path, [statement])[0]

    def resolve_all(self, path: str, statements: Sequence[str]) -> list[tuple[Link, ...]]:
        folder = parent(path)
        relative, absolute = self._links[folder], self._links[self._roots.own_roots[folder]]
        return [(relative if statement[:6] == "from ." else absolute)[statement] for statement in statements]

    def expected(self, path: str, statement: str) -> Sequence[str]:
        module, stems, inner = self._candidates(path, statement)
        if not module.startswith("."):
            own_root = self._roots.own_roots[parent(path)]
            if not any(self._roots.is_certain(own_root, root) for root in self._roots.holding(own_root, module)):
                return ()
            if not (self._first_file([*stems, *inner]) or self._packages_above(stems, module.count("."))):
                return ()  # a namespace package, to which anything installed can add
        return [stem + form for stem in (*stems, *inner) for form in (".py", "/__init__.py")]

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        return bool(self.expected(path, statement) or before.resolver(path).expected(path, statement))

    def may_be_supplied(self, path: str, statement: str) -> bool:
        module, stems, inner = self._candidates(path, statement)
        folder = parent(path)
        if not stems:
            return self._roots.is_dependency(folder, module.partition(".")[0])
        absent = [stem for stem in (*stems, *inner) if not self._files[stem]]
        if any(self.tree.has_prefix(f"{stem}/") for stem in absent if stem in (inner or stems)):
            return True
        if any(re.match(_BUILT_FROM, rest) for stem in absent for rest in self.tree.endings(f"{stem}.")):
            return True
        if any(self._roots.is_built(stem) for stem in absent):
            return True
        above = [] if self._first_file(stems) else self._packages_above(stems, path.count("/") + module.count(".") + 1)
        packages = filter(None, map(self.tree.parsed, above))
        return any(not package.bindings.signs.isdisjoint(("modules", "packages")) for package in packages)

    def package_of(self, statement: str) -> str:
        module, names, _ = self._parsed[statement]
        top = (module or "".join(names[:1])).partition(".")[0]
        return top if top.isidentifier() and top not in sys.stdlib_module_names else ""

    def is_undeclared(self, path: str, package: str, before: Tree) -> bool:
        return self._declared.lacks(path, package) and not self._declared.gains_unknown[before]

    @cached_property
    def _declared(self) -> "DeclaredDistributions":
        from scopegate.languages.python.declared import DeclaredDistributions  # most new imports are in use nearby

        return DeclaredDistributions(self.tree)

    def stale_words(self, moved: Sequence[str], edited: Sequence[str], manifests: str) -> Collection[str] | None:
        words = set()
        for path in moved:
            stem = path.removesuffix("/").removesuffix(".py").removesuffix(".pyi")
            if re.search(AFFECTS_ROOTS, path) or (path.endswith((".py", ".pyi")) and self.tree.has_prefix(f"{stem}/")):
                return None
            if stem != path:
                words.add(name_of(stem))
        return words - {""}

    def exports(self, path: str) -> Exports | None:
        if not (file := self.tree.parsed(path)):
            return None
        bindings, defined = file.bindings, {each.own_name for each in file.module.children}
        names = {*defined, *_IMPLICIT, *(each.name for each in bindings.imports), *bindings.others}
        has_stub = path.endswith(".pyi") or f"{path}i" in self.tree
        is_open = has_stub or "__getattr__" in names or not bindings.signs.isdisjoint(("names", "modules"))
        return Exports(names | bindings.doubtful_names, defined, is_open)

    def forwards(self, path: str) -> Forwards | None:
        """What a file re-exports: for a package all that it imports, and for a module a star or `x as x`."""
        statements, is_package = self.tree.scan(path).statements, path.endswith(("__init__.py", "__init__.pyi"))
        if not is_package:
            statements = [one for one in statements if "*" in one or (" as " in one and re.search(_SAME_NAME, one))]
        if not statements:
            return None
        named: dict[str, Link] = {}
        stars = []
        for statement, links in zip(statements, self.resolve_all(path, statements), strict=True):
            module, names, aliases = self._parsed[statement]
            if names == ["*"]:
                stars.append(links[0].path if links else "")
            elif module and links and links[-1].names and links[-1].path != path:
                file, taken = links[-1]
                named |= {
                    alias: Link(file, (name,)) for name, alias in zip(names, aliases, strict=True) if name in taken
                }
        return Forwards(named, stars) if named or stars else None

    def offers(self, path: str) -> Collection[str]:
        return re.findall(r"\n(?:async def |def |class |(?=\w+ *[:=]))(\w+)", f"\n{self.tree.text(path)}")

    def _resolve(self, start: str, statement: str) -> tuple[Link, ...]:
        module, names, _ = self._parsed[statement]
        if not module:
            return tuple(Link(file) for name in names if (file := self._first_file(self._stems[start, name])))
        if not (stems := self._stems[start, module]):
            return ()
        file = self._first_file(stems)
        if file and (names == ["*"] or "__init__." not in file):
            return (Link(file, () if names == ["*"] else tuple(names)),)
        links, rest = [], []
        for name in names:
            if inner := self._first_file(stems, f"/{name}"):
                links.append(Link(inner))
            else:
                rest.append(name)
        return (*links, Link(file, tuple(rest))) if file and rest else tuple(links)

    def _stems_from(self, start: str, module: str) -> list[str]:
        """Where a module could be, as paths without a suffix.

        `start` is the importer's folder for a relative import, and its own root for an absolute one.
        """
        name = module.lstrip(".")
        relative = name.replace(".", "/")
        if module[1:2] != "." and name != module:
            return [f"{start}/{relative}".strip("/")]
        if name != module:
            return [join(start, "../" * (len(module) - len(name) - 1) + relative)]
        return [f"{root}/{relative}".lstrip("/") for root in self._roots.holding(start, module)]

    def _first_file(self, stems: list[str], inner: str = "") -> str | None:
        for stem in stems:
            if file := self._files[stem + inner]:
                return file
        return None

    def _file(self, stem: str) -> str | None:
        for form in _MODULE_ENDINGS:
            if (file := (stem + form).lstrip("/")) in self.tree.ids:
                return file
        return None

    def _candidates(self, path: str, statement: str) -> tuple[str, list[str], list[str]]:
        """A statement's module, where that could be, and where its names would be if they were modules."""
        module, names, _ = self._parsed[statement]
        dotted = module or "".join(names[:1])
        stems = self._stems[parent(path) if dotted.startswith(".") else self._roots.own_roots[parent(path)], dotted]
        if not module:
            return dotted, stems, []
        file = self._first_file(stems)
        if file and "__init__." not in file:  # only a package has modules in it
            return dotted, stems, []
        return dotted, stems, [join(stem, name) for stem in stems for name in names if name != "*"]

    def _packages_above(self, stems: list[str], levels: int) -> list[str]:
        """The files of the packages around some modules, up to so many levels."""
        folders = (folder for stem in stems for folder in islice(ancestors(parent(stem)), levels))
        return list(filter(None, map(self._file, folders)))
