"""Judgements about where a file lies, for when only the build knows for sure."""

from collections.abc import Sequence

from scopegate.graph.tree import Tree, ancestors, parent
from scopegate.model.kinds import Kind, kind_of


def nearest(importer: str, candidates: Sequence[str]) -> Sequence[str]:
    """Those that share the most folders with the importer. Of these, source comes before tests and examples."""
    if len(candidates) < 2:
        return candidates
    folders = set(ancestors(parent(importer)))
    ranks = [(len(folders.intersection(ancestors(path))), kind_of(path) is Kind.SOURCE) for path in candidates]
    best = max(ranks)
    return [path for path, rank in zip(candidates, ranks, strict=True) if rank == best]


def is_behind_link(tree: Tree, path: str) -> bool:
    """Whether a path leads through a symbolic link or a submodule, where the tree cannot say what exists."""
    return any(tree.ids.get(above) == "" for above in ancestors(path))
