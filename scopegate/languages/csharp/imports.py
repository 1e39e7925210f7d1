"""C#. A directive opens a whole namespace, so it is narrowed to the files that declare the names in use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from scopegate.languages.csharp import scanner
from scopegate.languages.csharp.projects import Projects
from scopegate.languages.imports import ImportResolver, Link, Tree, edited_since, gains_words, nearest
from scopegate.languages.lexing import is_conditional
from scopegate.model.memo import Memo
from scopegate.model.paths import name_of

# These can declare a namespace or a type too, or have a build declare one.
_OTHER_SOURCES = (".fs", ".vb", ".razor", ".cshtml", ".xaml", ".axaml", ".proto", ".tt", ".resx", ".dll")
_BUILD_FILES = (".csproj", ".props", ".targets", "/packages.config")
_PLATFORM = ("System", "Microsoft", "Windows", "Unity", "UnityEngine", "UnityEditor")


class _Declared(NamedTuple):
    """What a tree declares.

    `types` maps the name of a type or an extension method to its namespaces, and those to links. `namespaces` holds
    the files in and below each namespace, and `directives` the global ones of each project.
    """

    types: dict[str, dict[str, list[Link]]]
    namespaces: dict[str, list[str]]
    directives: dict[str | None, list[str]]


class _Scope(NamedTuple):
    """Where a file's names are sought: in the namespaces around it, innermost first, and then in those it opens."""

    enclosing: list[str]
    opened: list[str]
    aliases: dict[str, str]


class Resolver(ImportResolver):
    scan = staticmethod(scanner.scan)

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._resolved = Memo(self._resolve_file)

    def resolve(self, path: str, statement: str) -> tuple[Link, ...]:
        return self._resolved[path].get(statement, ())

    def misses(self, path: str, statement: str, gone: str, before: Tree) -> bool:
        """Only a directive is sure, of a namespace that is a project's own, if nothing new could supply it."""
        form, _, name = statement.rpartition(" ")
        if not form or not self._is_own(path, name, before):
            return False
        if any(f"{outer}.{name}".lstrip(".") in self._declared.namespaces for outer in self._scope(path).enclosing):
            return False
        if form != scanner.USING and not self._declared.types.keys().isdisjoint(name.split(".")[-2:]):
            return False
        edited = edited_since(before, self.tree)
        if any(not self.tree.ids[file] or file.endswith(_OTHER_SOURCES) for file in edited):
            return False
        if gains_words(before, self.tree, [file for file in edited if f"/{file}".endswith(_BUILD_FILES)]):
            return False
        # A file in another language is in the namespace that its folder names.
        folder = f"/{name.rpartition('.')[2]}/"
        beside = gone.removesuffix(name_of(gone))
        others = (file for file in self.tree.paths if file.endswith(_OTHER_SOURCES))
        return not any(folder in f"/{file}" or file.startswith(beside) for file in others)

    def _is_own(self, path: str, name: str, before: Tree) -> bool:
        """Whether a name starts as a project's does, and as no package's that the file's project can see."""
        root, project = name.partition(".")[0], self._projects.of(path)
        if project is None or root in _PLATFORM or self._projects.may_leave_out(path):
            return False
        packages = (
            package for each in self._projects.seen_from[project] for package in self._projects.at[each].packages
        )
        if any(package.partition(".")[0].lower() == root.lower() for package in packages):
            return False
        return any(name_of(file).partition(".")[0] == root for file in before.paths if file.endswith(".csproj"))

    def is_guarded(self, path: str, line: int) -> bool:
        return is_conditional(self.tree.text(path), line)

    def _resolve_file(self, path: str) -> dict[str, tuple[Link, ...]]:
        """The links of all a file's statements. Those of a `using` are the links of the names found through it."""
        scope, statements = self._scope(path), self.tree.scan(path).statements
        found: dict[str, list[Link]] = defaultdict(list)
        for statement in statements:
            form, _, name = statement.rpartition(" ")
            if form != scanner.USING:
                for namespace, link in self._find(path, name, scope):
                    found[statement].append(link)
                    found[f"{scanner.USING} {namespace}"].append(link)
            elif len(files := self._declared.namespaces.get(name, [])) == 1:  # even unused, it needs that file
                found[statement].append(Link(files[0], self._first_type_in(files[0])))
        return {statement: tuple(dict.fromkeys(links)) for statement, links in found.items()}

    def _first_type_in(self, path: str) -> tuple[str, ...]:
        entries = (entry.split(" ") for entry in self.tree.scan(path).declares)
        return tuple(names[1] for form, *names in entries if form == scanner.TYPE)[:1]

    def _scope(self, path: str) -> _Scope:
        scan, project = self.tree.scan(path), self._projects.of(path)
        own = [entry.partition(" ")[2] for entry in scan.declares if entry.startswith(f"{scanner.NAMESPACE} ")]
        enclosing = [*dict.fromkeys(outer for name in own for outer in _outwards(name)), ""]
        opened, aliases = [], {}
        shared = [*self._projects.at[project].directives, *self._declared.directives.get(project, ())]
        for directive in [*shared, *scan.statements]:
            form, _, name = directive.rpartition(" ")
            if form == scanner.USING:  # inside a namespace, its name may be relative
                full_names = (f"{outer}.{name}" for outer in enclosing[:-1])
                opened += [name, *(each for each in full_names if each in self._declared.namespaces)]
            elif form.startswith(scanner.ALIAS):
                aliases[form.partition(" ")[2]] = name
        return _Scope(enclosing, opened, aliases)

    def _find(self, path: str, name: str, scope: _Scope) -> list[tuple[str, Link]]:
        """The declarations that a name means, each with its namespace."""
        types = self._declared.types
        if name.startswith("."):
            return self._among(path, name, [*scope.enclosing, *scope.opened]) if name in types else []
        first, *rest = name.split(".")
        parts = [*scope.aliases.get(first, first).split("."), *rest]
        for index, part in enumerate(parts):
            if part in types or (name == part and f"{part}Attribute" in types):
                rings = [[".".join(filter(None, [outer, *parts[:index]]))] for outer in scope.enclosing]
                for ring in rings if index else [*rings, scope.opened]:
                    if found := self._among(path, part, ring) or self._among(path, f"{part}Attribute", ring):
                        return found
        return []

    def _among(self, path: str, name: str, namespaces: Iterable[str]) -> list[tuple[str, Link]]:
        homes = self._declared.types.get(name, {})
        return [(each, link) for each in namespaces if each in homes for link in self._visible(path, homes[each])]

    def _visible(self, path: str, links: Sequence[Link]) -> list[Link]:
        """The declarations that a file's project can see. Its own hide those of other projects."""
        projects, own = self._projects, self._projects.of(path)
        for seen in ({own}, projects.seen_from[own]):
            if found := [link for link in links if projects.of(link.path) in seen]:
                return found
        is_open = any(projects.at[each].is_open for each in projects.seen_from[own])
        chosen = nearest(path, [link.path for link in links if is_open or projects.of(link.path) is None])
        return [link for link in links if link.path in chosen]

    @cached_property
    def _projects(self) -> Projects:
        return Projects(self.tree)

    @cached_property
    def _declared(self) -> _Declared:
        declared = _Declared({}, {}, {})
        for path, scan in self.tree.scans(self.tree.resolved_by(__name__)).items():
            for entry in scan.declares:
                form, _, rest = entry.partition(" ")
                if form == scanner.TYPE:
                    namespace, *names = rest.split(" ")
                    declared.types.setdefault(names[-1], {}).setdefault(namespace, []).append(Link(path, (names[0],)))
                elif form == scanner.NAMESPACE:
                    for name in _outwards(rest):
                        declared.namespaces.setdefault(name, []).append(path)
                else:
                    declared.directives.setdefault(self._projects.of(path), []).append(rest)
        return declared


def _outwards(namespace: str) -> Iterator[str]:
    """A namespace and those around it."""
    while namespace:
        yield namespace
        namespace = namespace.rpartition(".")[0]
