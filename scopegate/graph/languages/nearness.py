"""Choose between files that answer to one name, where only the build knows which is meant."""

from collections.abc import Sequence
from os.path import commonprefix

from scopegate.model.kinds import Kind, kind_of


def nearest(importer: str, candidates: Sequence[str]) -> Sequence[str]:
    """Those that share the most folders with the importer. Of these, source comes before tests and examples."""
    if len(candidates) < 2:
        return candidates
    ranks = [(commonprefix([importer, path]).count("/"), kind_of(path) is Kind.SOURCE) for path in candidates]
    best = max(ranks)
    return [path for path, rank in zip(candidates, ranks, strict=True) if rank == best]
