"""Choose between files that answer to one name, where only the build knows which is meant."""

from collections.abc import Sequence

from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import ancestors, parent


def nearest(importer: str, candidates: Sequence[str]) -> Sequence[str]:
    """Those that share the most folders with the importer. Of these, source comes before tests and examples."""
    if len(candidates) < 2:
        return candidates
    folders = set(ancestors(parent(importer)))
    ranks = [(len(folders.intersection(ancestors(path))), kind_of(path) is Kind.SOURCE) for path in candidates]
    best = max(ranks)
    return [path for path, rank in zip(candidates, ranks, strict=True) if rank == best]
