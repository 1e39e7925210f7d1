"""Python: packages, src layouts, namespace packages and stubs."""

from collections.abc import Collection, Iterator, Sequence

from scopegate.graph.language import Forwards, Language, Link, Outline
from scopegate.graph.languages.python import outline, syntax
from scopegate.graph.languages.python.roots import Roots
from scopegate.graph.tree import Tree, join, parent

_FORMS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")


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
        module, names, _ = syntax.parse(statement)
        folder = parent(path)
        home = self._roots.home(folder)
        dotted = module or "".join(names[:1])
        stems = self._stems_of(folder, dotted)
        if not dotted.startswith("."):
            if not any(self._roots.is_sure(home, root) for root in self._roots.holding(home, dotted)):
                return ()
            if not any(self._is_closed(stem, dotted.count(".")) for stem in stems):
                return ()
        elif not all(self._file(stem) or self._is_closed(stem, 1, namespace=True) for stem in stems):
            return ()
        return [stem + form for stem in stems for form in (".py", "/__init__.py")]

    def is_guarded(self, text: str, line: int) -> bool:
        return outline.is_guarded(text, line)

    def outline(self, path: str, text: str) -> Outline:
        return outline.outline(text)

    def forwards(self, path: str) -> Forwards | None:
        """A package re-exports all that it imports. A module does so only with a star, or as in `x as x`."""
        is_package = path.endswith(("__init__.py", "__init__.pyi"))
        named, stars = {}, []
        for statement in self.tree.scan(path).statements:
            if (is_package or "*" in statement or " as " in statement) and (links := self.resolve(path, statement)):
                module, names, aliases = syntax.parse(statement)
                if names == ["*"]:
                    stars.append(links[0].path)
                elif module and (is_package or " as " in statement):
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

    def _is_closed(self, stem: str, levels: int, namespace: bool = False) -> bool:
        """Whether only this tree could supply a module: it is here, or so is an ordinary package above it."""
        if self._file(stem):
            return True
        above = [file for folder in _above(stem, levels) if (file := self._file(folder))]
        if self.tree.has_prefix(f"{stem}/") or not (above or namespace):
            return False
        return not any(outline.outline(text).is_open for text in self.tree.texts(above).values())


def _above(stem: str, levels: int) -> Iterator[str]:
    for _ in range(levels):
        stem = parent(stem)
        yield stem
