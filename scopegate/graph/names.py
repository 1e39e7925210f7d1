"""Which names a file offers, and which of them a change takes away."""

import re

from scopegate.graph.graph import Graph
from scopegate.languages import language_of
from scopegate.languages.imports import Outline
from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind
from scopegate.model.memo import Memo


class Names:
    """The names of one graph's files."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._outlines = Memo(self._outline)
        self._offers: Memo[str, set[str]] = Memo(lambda path: set(graph.tree.resolver(path).offers(path)))

    def outline(self, path: str) -> Outline | None:
        """None for a file that cannot be read, or whose language has no outlines."""
        return self._outlines[path]

    def plainly_has(self, path: str, name: str) -> bool:
        """A quick look that spares most outlines. A string that looks like code can fool it."""
        forwards = self.graph.origins.forwards[path]
        return bool(forwards and name in forwards.named) or name in self._offers[path]

    def has(self, path: str, name: str) -> bool | None:
        """None where only running the code would tell."""
        own = self.outline(path)
        if not own:
            return None
        if name in own.names:
            return True
        outlines = [own, *map(self.outline, self.graph.origins.behind_stars(path))]
        if any(outline and name in outline.names for outline in outlines):
            return True
        return None if any(not outline or outline.is_open for outline in outlines) else False

    def _outline(self, path: str) -> Outline | None:
        tree = self.graph.tree
        if not language_of(path).resolver:
            return None
        text = tree.text(path)
        is_read = text or dict(tree.contents([path])).get(path) == b""
        return tree.resolver(path).outline(path, text) if is_read else None


def lost_names(base: Names, head: Names, file: FileChange) -> list[str]:
    """The names that a file certainly offered, by defining them or to an importer, and certainly no longer does."""
    if not file.old or not _may_lose_a_name(base.graph, file) or not (before := base.outline(file.old.path)):
        return []
    path = file.old.path
    offered = {name for name in before.definitions if name in before.names}
    if path not in head.graph.tree:
        return sorted(offered)
    offered.update(base.graph.imported_names(path))
    return sorted(name for name in offered if head.has(path, name) is False and base.has(path, name))


def _may_lose_a_name(graph: Graph, file: FileChange) -> bool:
    """Most edits need no outline: they lie deep in a body, or in a test or example that nobody imports."""
    if file.kind is not Kind.SOURCE and not graph.index.groups.get(file.paths[-1]):
        return False
    removed = [line for hunk in file.hunks for line in hunk.removed]
    if file.status != "modified" or any(line[:5].strip() for line in removed):
        return True
    # An added line can take a name away only by quoting it out.
    if any(line.startswith(('"""', "'''", "/*")) for hunk in file.hunks for line in hunk.added):
        return True
    return bool(removed) and not graph.imported_names(file.path).isdisjoint(re.findall(r"[\w$]+", "\n".join(removed)))
