"""Which names a file offers, and which of them a change takes away."""

from scopegate.code.changed import ChangedCode
from scopegate.graph.graph import Graph
from scopegate.languages.imports import Exports
from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind
from scopegate.model.memo import Memo


class Names:
    """The names of one graph's files."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._exports: Memo[str, Exports | None] = Memo(lambda path: graph.tree.resolver(path).exports(path))
        self._offers: Memo[str, set[str]] = Memo(lambda path: set(graph.tree.resolver(path).offers(path)))

    def exports(self, path: str) -> Exports | None:
        """None for a file that cannot be read, or in a language whose imports do not name what they take."""
        return self._exports[path]

    def plainly_has(self, path: str, name: str) -> bool:
        """Look for a name without parsing. A string that looks like code can fool it."""
        forwards = self.graph.origins.forwards[path]
        return bool(forwards and name in forwards.named) or name in self._offers[path]

    def has(self, path: str, name: str) -> bool | None:
        """Whether a name can be imported from a file. None where only running the code would tell."""
        own = self.exports(path)
        if not own:
            return None
        if name in own.names:
            return True
        passed_on = [own, *map(self.exports, self.graph.origins.behind_stars(path))]
        if any(exports and name in exports.names for exports in passed_on):
            return True
        return None if any(not exports or exports.is_open for exports in passed_on) else False


def lost_names(base: Names, head: Names, file: FileChange, code: ChangedCode) -> list[str]:
    """The names that a file certainly offered, by defining them or to an importer, and certainly no longer does."""
    if not file.old or not _may_lose_a_name(base.graph, file, code) or not (before := base.exports(file.old.path)):
        return []
    path = file.old.path
    if path not in head.graph.tree:
        return sorted(before.defined)
    offered = {*before.defined, *base.graph.imported_names(path)}
    return sorted(name for name in offered if head.has(path, name) is False and base.has(path, name))


def _may_lose_a_name(graph: Graph, file: FileChange, code: ChangedCode) -> bool:
    """Most edits lie inside a definition, or in a test or an example that nobody imports."""
    if file.kind is not Kind.SOURCE and not graph.index.groups.get(file.paths[-1]):
        return False
    if file.status != "modified" or not code.is_read(file):
        return True
    for each in code.definitions_in(file):
        if each.old and not each.old.parent and file.removed:
            return True
        if each.old and not each.old.is_member and each.change not in ("body", "cosmetic"):
            return True
    return False
