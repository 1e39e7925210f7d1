"""Where a tree is no proof of what a checkout holds, or of what runs."""

import re

from scopegate.graph.tree import GitTree
from scopegate.model.paths import ancestors, parent
from scopegate.model.patterns import Patterns

_SAMPLE_CODE = (
    r"(?i)(?:^|/)(?:_*(?:test)?fixtures?_*|test[-_]?(?:data|cases|files)|_*templates?|snippets?|baselines|vendor(?:ed)?"
    r"|__snapshots__|node_modules|third[-_]party|[^/]*\{\{[^/]*|tests?/(?:[^/]+/){0,4}(?:data|cases|samples|resources))/"
)
_BUILT = (
    r"(?i)generated|[./]gen\b|[$+]types|_pb2?\b|_grpc\b|\b_version\b"
    r"|(?:^|/)(?:dist|build|out|node_modules|\.\w[\w-]*)/"
)


def is_sample_code(path: str) -> bool:
    """Whether code is kept to be read or copied, not run where it lies."""
    return bool(re.search(_SAMPLE_CODE, path))


def looks_built(path: str) -> bool:
    return bool(re.search(_BUILT, path))


class Unseen:
    """The paths that a checkout may have though the tree does not: ignored, generated, behind a link, or outside."""

    def __init__(self, tree: GitTree, generated: Patterns) -> None:
        self._tree, self._generated = tree, generated

    def __contains__(self, path: str) -> bool:
        if path in self._tree:
            return False
        is_behind_link = "" in map(self._tree.ids.get, ancestors(parent(path)))
        return is_behind_link or path.startswith("../") or path in self._generated or self._tree.ignores(path)
