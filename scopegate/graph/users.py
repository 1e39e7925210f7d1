"""Which of a file's importers use each of its definitions."""

from collections.abc import Iterable
from functools import cached_property

from scopegate.code.definition import Definition
from scopegate.code.parsed import ParsedFile
from scopegate.code.spans import occurrences
from scopegate.graph.graph import Graph
from scopegate.model.impact import Importer

# An importer is read when its import does not say what it uses. Past this many, each is taken to use all that it could.
MOST_READ = 100


class Users:
    """The source files that use the definitions of one file of a graph."""

    def __init__(self, graph: Graph, path: str, file: ParsedFile) -> None:
        self._graph, self._path, self._file = graph, path, file
        self._contents: dict[str, bytes] = {}

    def of(self, definition: Definition) -> tuple[Importer, ...]:
        if not definition.parent:
            return self._whole
        if not definition.is_member:
            names = self._exported_as(definition)
            whole = self._mentioning(self._whole, definition) if "default" not in names else self._whole
            return _merged(self._graph.importers_of_names(self._path, names), whole)
        if len(self._all) <= MOST_READ and not definition.is_implicit:
            return self._mentioning(self._all, definition)  # an object can come from any of the file's functions
        if not definition.is_public:
            return ()
        holder = definition.parent if definition.parent.parent else next(iter(self._file.named(definition.owner)), None)
        return self.of(holder) if holder else self._all

    def _exported_as(self, definition: Definition) -> set[str]:
        """The names by which an import may take it: its own, its namespace's, and any alias."""
        names = {each.own_name for each in (definition, *definition.ancestors)}
        if "default" in definition.modifiers:
            names.add("default")
        if self._unknown_names:
            names.update(
                each.name for each in self._file.bindings.imports if not each.source and each.original in names
            )
        return names

    def _mentioning(self, importers: tuple[Importer, ...], definition: Definition) -> tuple[Importer, ...]:
        if len(importers) > MOST_READ:
            return importers if definition.is_public else ()
        unread = [each.path for each in importers if each.path not in self._contents]
        self._contents |= {path: content or b"" for path, content in self._graph.tree.contents(unread)}
        name = definition.own_name
        return tuple(each for each in importers if any(True for _ in occurrences(self._contents[each.path], name)))

    @cached_property
    def _all(self) -> tuple[Importer, ...]:
        return self._graph.importers(self._path)

    @cached_property
    def _unknown_names(self) -> set[str]:
        """The names that importers take which are not those of definitions, such as a module's or an alias."""
        return {name for name in self._graph.imported_names(self._path) if not self._file.named(name)} - {"default"}

    @cached_property
    def _whole(self) -> tuple[Importer, ...]:
        """The importers whose import does not name a definition."""
        paths = {each.path for each in self._all}
        found = self._graph.importers_of_names(self._path, ["", *self._unknown_names])
        return tuple(each for each in found if each.path in paths)


def _merged(*groups: Iterable[Importer]) -> tuple[Importer, ...]:
    return tuple(sorted({each.path: each for group in reversed(groups) for each in group}.values()))
