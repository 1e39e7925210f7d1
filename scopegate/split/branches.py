"""Make a branch for each piece. Merged, they hold exactly the original change."""

from collections.abc import Iterable, Sequence

from scopegate.git import trees
from scopegate.git.objects import Entry
from scopegate.git.repository import Repository
from scopegate.split.pieces import Piece


def make_branches(
    repository: Repository, base: str, pieces: Sequence[Piece], titles: Sequence[str], prefix: str
) -> None:
    """Commit each piece on a branch of its own. One that builds on several others starts with a merge of them."""
    commits: dict[int, str] = {}
    for piece, title in zip(pieces, titles, strict=True):
        below = [pieces[number - 1] for number in piece.below]
        parents = [commits[number] for number in piece.after] or [base]
        if len(parents) > 1:
            message = "Merge " + ", ".join(f"{prefix}{number}" for number in piece.after)
            parents = [trees.commit(repository, _tree(repository, base, below), parents, f"{message}\n")]
        commits[piece.number] = trees.commit(
            repository, _tree(repository, base, [*below, piece]), parents, f"{title}\n"
        )
    trees.create_branches(repository, {f"{prefix}{number}": commit for number, commit in commits.items()}, base)


def _tree(repository: Repository, base: str, pieces: Iterable[Piece]) -> str:
    """Write the base's tree with some pieces applied, and return its id."""
    files = [file for piece in pieces for file in piece.files]
    entries: dict[str, Entry | None] = {file.old.path: None for file in files if file.old}
    entries |= {file.path: Entry(file.new.mode, file.new.id) for file in files if file.new}
    return trees.with_entries(repository, base, entries)
