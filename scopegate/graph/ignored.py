"""Whether a tree's .gitignore files cover a path. A module that they cover is built, not committed."""

from collections.abc import Iterator
from contextlib import suppress

from scopegate.graph.tree import Tree, ancestors, join, parent
from scopegate.model.patterns import PatternError, Patterns, translate


class Ignored:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._patterns: dict[str, Patterns] = {}

    def __contains__(self, path: str) -> bool:
        for folder in ancestors(parent(path)):
            if folder not in self._patterns:
                self._patterns[folder] = Patterns(_entries(self._tree.text(join(folder, ".gitignore"))), allows=True)
            if last := self._patterns[folder].last(path.removeprefix(f"{folder}/")):
                return not last.negated
        return False


def _entries(text: str) -> Iterator[str]:
    for line in map(str.strip, text.split("\n")):
        pattern = line.removeprefix("!")
        # Letting a folder back in lets none of its files in.
        if pattern and not line.startswith("#") and not (pattern != line and line.endswith("/")):
            with suppress(PatternError):
                anchored = pattern if "/" in pattern.rstrip("/") else f"**/{pattern}"
                translate(anchored, widely=False)
                yield "!" * (pattern != line) + anchored
