"""The import graph of one tree."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from scopegate.git.objects import Objects
from scopegate.graph import snapshot
from scopegate.graph.index import Index, index_of
from scopegate.graph.origins import Origins
from scopegate.graph.stored import Summary
from scopegate.graph.tree import GitTree
from scopegate.languages import language_of
from scopegate.model.change import FileChange
from scopegate.model.impact import Importer
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.patterns import is_within
from scopegate.model.policy import Hubs, Policy


class Import(NamedTuple):
    """One file that a line imports. No names means the file as a whole."""

    line: int
    target: str
    names: tuple[str, ...]


class Hub(NamedTuple):
    path: str
    importers: int


class Graph:
    """Answers who imports what. Use it while its `Objects` is open, since it reads files as it is asked."""

    def __init__(self, tree: GitTree, summary: Summary | None = None) -> None:
        self.tree = tree
        self.origins = Origins(tree)
        self.summary = summary

    @classmethod
    def at(cls, objects: Objects, revision: str) -> "Graph":
        """The graph of a commit or tree, given by its full id. It is cached."""
        return cls(*snapshot.load(objects, revision))

    def after(self, files: Sequence[FileChange]) -> "Graph":
        """This graph with a change laid over it. Only questions about importers make it resolve unchanged files."""
        changes: dict[str, str | None] = {file.old.path: None for file in files if file.old}
        changes |= {file.path: snapshot.blob_of(file.new.mode, file.new.id) for file in files if file.new}
        return Graph(self.tree.overlaid(changes))

    @cached_property
    def index(self) -> Index:
        return self.summary.uses if self.summary else index_of(self.tree, self.tree.paths)

    def imports(self, path: str, follow: bool = False) -> list[Import]:
        """What a file imports as written, or with `follow`, the files that define what it imports."""
        scan, resolver = self.tree.scan(path), self.tree.resolver(path)
        return [
            Import(line, *link)
            for statement, line in zip(scan.statements, scan.lines, strict=True)
            for written in resolver.resolve(path, statement)
            for link in (self.origins.of(written) if follow else (written,))
            if link.path != path
        ]

    def edges(self) -> dict[str, list[str]]:
        """Every file in a known language, with the files that it imports as written."""
        paths = self.tree.scans([path for path in self.tree.paths if language_of(path).resolver])
        return {path: sorted({found.target for found in self.imports(path)}) for path in paths}

    def importers(self, path: str, everywhere: bool = False) -> tuple[Importer, ...]:
        """The source files that import what a file defines, directly or through re-exports.

        With `everywhere`, tests, docs and examples count too, and so do files that only import what it re-exports.
        """
        return self.index.importers(path, None, everywhere)

    def importers_of_names(self, path: str, wanted: Collection[str], everywhere: bool = False) -> tuple[Importer, ...]:
        """As `importers`, but only those that name one of these. "" stands for the file as a whole."""
        return self.index.importers(path, wanted, everywhere)

    def imported_names(self, path: str) -> set[str]:
        return {name for _, names, _ in self.index.groups.get(path, ()) for name in names}

    def fan_in(self, path: str) -> int:
        """How many source files import what a file defines."""
        return self.index.fan_in.get(path, 0)

    def ranked(self) -> list[Hub]:
        """The source files that others import, the most imported first."""
        return _most_imported_first(map(Hub._make, self.index.fan_in.items()))

    def hubs(self, policy: Policy) -> list[Hub]:
        """The hubs of a policy and of all its layers."""
        paths = {path for each in policy.all for path in self.hubs_among(self.tree.paths, each)}
        return _most_imported_first(Hub(path, self.fan_in(path)) for path in paths)

    def hubs_among(self, paths: Iterable[str], layer: Policy) -> list[str]:
        """Pick the files of one layer's folder that its `hubs` lists, or that meet both its bounds."""
        if not layer.has_hubs or not (within := [path for path in paths if is_within(path, layer.folder)]):
            return []
        least = self.hub_threshold(layer.hubs)
        return [path for path in within if self.fan_in(path) >= least or path in layer.hubs.paths]

    def hub_threshold(self, bounds: Hubs) -> float:
        """How many importers make a hub. Files that tie for the last place are all hubs."""
        places = ceil(self.index.sources * bounds.top_percent / 100)
        if not places:
            return float("inf")
        counts = sorted(self.index.fan_in.values(), reverse=True)
        return max(bounds.min_importers, counts[places - 1] if places <= len(counts) else 1)

    def tests_reaching(self, path: str, through: Sequence[str] | None = None) -> dict[str, int]:
        """The tests that import a file, each with the number of imports between them. The nearest come first.

        `through` names those of its importers that count, if not all do.
        """
        steps = {path: 0} | dict.fromkeys(through or (), 1)
        queue = [path] if through is None else list(through)
        for current in queue:
            for importer in self.importers(current, everywhere=True):
                if importer.path not in steps:
                    steps[importer.path] = steps[current] + 1
                    queue.append(importer.path)
        return {file: count for file, count in steps.items() if count and kind_of(file) is Kind.TEST}


def _most_imported_first(hubs: Iterable[Hub]) -> list[Hub]:
    return sorted(hubs, key=lambda hub: (-hub.importers, hub.path))
