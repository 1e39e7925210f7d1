"""Fetch in one request what the first check of a partial clone would ask for piece by piece.

Each request costs a round trip to the server. A file that is left out here is fetched when it is read.
"""

from collections.abc import Mapping
from contextlib import suppress

from scopegate.git.objects import Entry, fetch_files
from scopegate.git.process import GitError
from scopegate.git.repository import Repository
from scopegate.graph import vocabulary
from scopegate.languages import language_of, manifest_of
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of, parent


def prefetch(repository: Repository, tree: Mapping[str, Entry]) -> None:
    """Fetch a tree's source files, its settings and the sample that its vocabulary is counted from."""
    paths = [path for path in tree if language_of(path).resolver or _is_setting(path)]
    entries = (tree[path] for path in (*paths, *vocabulary.sample(tree)))
    with suppress(GitError):  # a developer's partial clone may be offline, and yet hold all that the check reads
        fetch_files(repository, entries)


def _is_setting(path: str) -> bool:
    """Tell settings by their names. Other JSON or YAML may be data, of any size."""
    name = name_of(path)
    if manifest_of(path) or name.startswith(".git"):
        return True
    return kind_of(name) is Kind.CONFIG and ("config" in name or parent(path) in (".github", ".github/workflows"))
