"""Fetch in one request what the first check of a partial clone would ask for piece by piece.

Each request costs a round trip to the server. A file that is left out here is fetched when it is read.
"""

from collections.abc import Mapping

from scopegate.git.objects import Entry, fetch_missing
from scopegate.git.repository import Repository
from scopegate.graph import vocabulary
from scopegate.languages import language_of, manifest_of
from scopegate.model.change import SUBMODULE_MODE
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of, parent


def prefetch(repository: Repository, tree: Mapping[str, Entry]) -> None:
    """Fetch a tree's source files and its projects' settings."""
    projects = {"", *(parent(path) for path in tree if manifest_of(path))}
    paths = [path for path in tree if language_of(path).resolver or _is_setting(path, projects)]
    entries = (tree[path] for path in (*paths, *vocabulary.sample(tree)))
    fetch_missing(repository, [entry.id for entry in entries if entry.mode != SUBMODULE_MODE])


def _is_setting(path: str, projects: set[str]) -> bool:
    """Tell settings from data, such as translations: they lie beside a manifest, or belong to git or GitHub."""
    name = name_of(path)
    is_in_place = parent(path) in projects or path.startswith(".github/") or name.startswith(".git")
    return is_in_place and (kind_of(name) is Kind.CONFIG or bool(manifest_of(path)))
