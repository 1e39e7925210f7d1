"""Python: packages, src layouts, namespace packages and stubs."""

import re
from collections.abc import Collection, Sequence
from itertools import islice

from scopegate.graph.language import Forwards, Language, Link, Outline
from scopegate.graph.languages.python import outline, syntax
from scopegate.graph.languages.python.roots import Roots
from scopegate.graph.tree import Tree, ancestors, join, parent

_FORMS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")
_BUILT_FROM = r"(?:py[xdc]|so|c|cc|cpp|rs|i)$|py\.|cpython|abi3"


class Reader(Language):
    scan = staticmethod(syntax.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._roots = Roots(tree)
        self._links: dict[tuple[str, str], tuple[Link, ...]] = {}
        self._stems: dict[tuple[str, str], list[str]] = {}
        self._files: dict[str, str | None] = {}

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        folder = parent(path)
        key = (folder if "." in statement[4:6] else self._roots.home(folder), statement)
        if key not in self._links:
            self._links[key] = self._resolve(folder, *syntax.parse(statement)[:2])
        return self._links[key]

    def expected(self, path: str, statement: str) -> Sequence[str]:
        module, stems, inner = self._sought(path, statement)
        if not module.startswith("."):
            home = self._roots.home(parent(path))
            if not any(self._roots.is_sure(home, root) for root in self._roots.holding(home, module)):
                return ()
            if not (self._first([*stems, *inner]) or self._packages_above(stems, module.count("."))):
                return ()  # a namespace package, to which anything installed can add
        return [stem + form for stem in (*stems, *inner) for form in (".py", "/__init__.py")]

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        return bool(self.expected(path, statement) or before.reader(path).expected(path, statement))

    def may_be_supplied(self, path: str, statement: str) -> bool:
        module, stems, inner = self._sought(path, statement)
        folder = parent(path)
        if not stems:
            return self._roots.is_dependency(folder, module.partition(".")[0])
        absent = [stem for stem in (*stems, *inner) if not self._file(stem)]
        if any(self.tree.has_prefix(f"{stem}/") for stem in absent if stem in (inner or stems)):
            return True
        if any(re.match(_BUILT_FROM, rest) for stem in absent for rest in self.tree.endings(f"{stem}.")):
            return True
        if any(self._roots.is_built(stem) for stem in absent):
            return True
        above = [] if self._first(stems) else self._packages_above(stems, path.count("/") + module.count(".") + 1)
        return any(map(outline.makes_modules, self.tree.texts(above).values()))

    def is_guarded(self, text: str, line: int) -> bool:
        return outline.is_guarded(text, line)

    def outline(self, path: str, text: str) -> Outline:
        found = outline.outline(text)
        return found._replace(is_open=True) if path.endswith(".pyi") or f"{path}i" in self.tree else found

    def forwards(self, path: str) -> Forwards | None:
        """A package re-exports all that it imports. A module does so only with a star, or as in `x as x`."""
        is_package = path.endswith(("__init__.py", "__init__.pyi"))
        named, stars = {}, []
        for statement in self.tree.scan(path).statements:
            if is_package or "*" in statement or " as " in statement:
                links, (module, names, aliases) = self.resolve(path, statement), syntax.parse(statement)
                if names == ["*"]:
                    stars.append(links[0].path if links else "")
                elif module and links:
                    sources = {name: link.path for link in links for name in link.names if link.path != path}
                    for name, alias in zip(names, aliases, strict=True):
                        if name in sources and (is_package or f"{name} as {name}" in statement):
                            named[alias] = Link(sources[name], (name,))
        return Forwards(named, stars) if named or stars else None

    def offers(self, path: str) -> Collection[str]:
        return outline.outline(self.tree.text(path)).definitions

    def _resolve(self, folder: str, module: str, names: list[str]) -> tuple[Link, ...]:
        if not module:
            return tuple(Link(file) for name in names if (file := self._first(self._stems_of(folder, name))))
        stems = self._stems_of(folder, module)
        file = self._first(stems)
        if not stems or names == ["*"]:
            return (Link(file),) if file else ()
        if file and "__init__." not in file:
            return (Link(file, tuple(names)),)
        modules = {name: self._first([f"{stem}/{name}".lstrip("/") for stem in stems]) for name in names}
        links = [Link(found) for found in modules.values() if found]
        rest = tuple(name for name, found in modules.items() if not found)
        return (*links, Link(file, rest)) if file and rest else tuple(links)

    def _stems_of(self, folder: str, module: str) -> list[str]:
        """Where a module could be, as paths without a suffix."""
        if module.startswith("."):
            name = module.lstrip(".")
            return [join(folder, "../" * (len(module) - len(name) - 1) + name.replace(".", "/"))]
        key = (self._roots.home(folder), module)
        if key not in self._stems:
            self._stems[key] = [join(root, module.replace(".", "/")) for root in self._roots.holding(*key)]
        return self._stems[key]

    def _first(self, stems: list[str]) -> str | None:
        return next(filter(None, map(self._file, stems)), None)

    def _file(self, stem: str) -> str | None:
        if stem not in self._files:
            forms = ((stem + form).lstrip("/") for form in _FORMS)
            self._files[stem] = next((file for file in forms if file in self.tree.ids), None)
        return self._files[stem]

    def _sought(self, path: str, statement: str) -> tuple[str, list[str], list[str]]:
        """A statement's module, where that could be, and where its names would be if they were modules."""
        module, names, _ = syntax.parse(statement)
        dotted = module or "".join(names[:1])
        stems = self._stems_of(parent(path), dotted)
        may_be_modules = module and "__init__." in (self._first(stems) or "__init__.")
        return dotted, stems, [join(stem, name) for stem in stems for name in names if may_be_modules and name != "*"]

    def _packages_above(self, stems: list[str], levels: int) -> list[str]:
        folders = (folder for stem in stems for folder in islice(ancestors(parent(stem)), levels))
        return list(filter(None, map(self._file, folders)))
