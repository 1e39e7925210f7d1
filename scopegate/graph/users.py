"""Which of a file's importers use each of its definitions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import occurrences
from scopegate.graph.graph import Graph
from scopegate.model.memo import Memo

# An importer is read when its import does not say what it uses. Past this many, each is taken to use all that it could.
MOST_READ = 100

_Paths = frozenset[str]


class Users:
    """The source files that use the definitions of one file of a graph."""

    def __init__(self, graph: Graph, path: str, file: ParsedFile) -> None:
        self._graph, self._path, self._file = graph, path, file
        self._contents: dict[str, bytes] = {}
        self._taking: Memo[frozenset[str], _Paths] = Memo(lambda names: graph.index.importing_files(path, names))

    def of(self, definitions: Iterable[Definition]) -> _Paths:
        """The files that use any of some definitions."""
        taken, named = set[str](), defaultdict[_Paths, list[Definition]](list)
        for definition in definitions:
            while definition.is_member and self._stands_for_its_type(definition):
                definition = self._holder(definition)
            if not definition.is_member:
                taken |= self._exported_as(definition)
                named[self._whole].append(definition)
            elif self._graph.fan_in(self._path) <= MOST_READ:  # among more, only a private member is left here
                named[self._all].append(definition)  # an object can come from any of the file's functions
        using = self._taking[frozenset(taken)]
        for paths, sought in named.items():
            using |= self._mentioning(paths, sought, using)
        return using

    def _stands_for_its_type(self, member: Definition) -> bool:
        """Whether all who use a member's type count as its users: nobody names it, or they are too many to read."""
        return member.is_implicit or (self._graph.fan_in(self._path) > MOST_READ and not member.is_private)

    def _holder(self, member: Definition) -> Definition:
        """A member's type, or the whole file if that type is defined elsewhere."""
        if member.parent and member.parent.parent:
            return member.parent
        return next((each for each in self._file.named(member.owner) if not each.is_member), self._file.module)

    def _exported_as(self, definition: Definition) -> set[str]:
        """The names by which an import may take it: its own, its namespace's, and any alias."""
        names = {each.own_name for each in (definition, *definition.ancestors)}
        if self._is_default(definition):
            names.add("default")
        if self._unknown_names:
            names |= {each.name for each in self._file.bindings.imports if not each.source and each.original in names}
        return names

    def _is_default(self, definition: Definition) -> bool:
        """Whether it is JavaScript's default export."""
        return "default" in self._defined_names and "default" in (definition.own_name, *definition.modifiers)

    def _mentioning(self, paths: _Paths, sought: Sequence[Definition], known: _Paths) -> _Paths:
        """Which of some files use one of some definitions, as far as they are not `known` to already."""
        if any(not each.parent or self._is_default(each) for each in sought):  # it has no name there
            return paths
        if len(paths) > MOST_READ:
            return frozenset() if all(each.is_private for each in sought) else paths
        paths -= known
        unread = [path for path in paths if path not in self._contents]
        self._contents |= {path: content or b"" for path, content in self._graph.tree.contents(unread)}
        names = dict.fromkeys(name for each in sought for name in self._file.language.spellings(each.own_name))
        return frozenset(
            path for path in paths if any(True for name in names for _ in occurrences(self._contents[path], name))
        )

    @cached_property
    def _all(self) -> _Paths:
        return self._graph.index.importing_files(self._path, None)

    @cached_property
    def _defined_names(self) -> set[str]:
        return self._graph.index.names_defined_in(self._path)

    @cached_property
    def _unknown_names(self) -> set[str]:
        """The names that importers take which are not those of definitions, such as a module's or an alias."""
        return {name for name in self._defined_names if not self._file.named(name)} - {"default"}

    @cached_property
    def _whole(self) -> _Paths:
        """The importers whose import does not name a definition."""
        return self._graph.index.importing_files(self._path, ["", *self._unknown_names])
