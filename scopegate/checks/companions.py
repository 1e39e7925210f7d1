"""Files that may follow an in-scope change: its tests, its manifest's lockfile, a changelog entry."""

import re
from collections.abc import Iterable

from scopegate.model.kinds import LOCKFILES, Kind, kind_of

_CHANGELOG = (
    r"(?i)(?:^|/)(?:(?:change[-_]?log|changes|history|news|release[-_]?notes)(?:\.(?:md|mdx|rst|txt|adoc))?"
    r"|(?:\.changeset|changelog\.d|changelogs?|changes|newsfragments|news)/[^/]+\.(?:md|rst|txt|feature|bugfix|misc|doc))$"
)
_TEST_MARK = r"^tests?[_-]|[._-](?:tests?|spec|e2e)$|(?<=[a-z0-9])(?:Tests?|IT|Spec)$"
_UNSPECIFIC = frozenset(
    {"__init__", "index", "mod", "main", "lib", "src", "app", "test", "tests", "utils", "conftest", ""}
)


class Companions:
    def __init__(self, admitted: Iterable[str]) -> None:
        self._any = False
        self._stems: set[str] = set()
        self._folders: set[str] = set()
        self._lockfiles: set[str] = set()
        for path in admitted:
            self._any = True
            *folders, name = path.split("/")
            for depth in range(len(folders) + 1):  # a workspace keeps one lockfile, at its root
                self._lockfiles.update("/".join([*folders[:depth], lock]) for lock in LOCKFILES.get(name, ()))
            if kind_of(path) is Kind.SOURCE:
                self._stems.add(_plain(name.partition(".")[0]))
                self._folders.update(map(_plain, folders[-1:]))
        self._stems -= set(map(_plain, _UNSPECIFIC))
        self._folders -= set(map(_plain, _UNSPECIFIC))

    def __contains__(self, path: str) -> bool:
        if path in self._lockfiles:
            return True
        if kind_of(path) is Kind.TEST:
            return self._tests_admitted_source(path)
        return self._any and bool(re.search(_CHANGELOG, path))

    def _tests_admitted_source(self, path: str) -> bool:
        """A test is named after its source, as in test_rank_ties.py, or after its folder, as in test_search.py."""
        *folders, name = path.split("/")
        words = _plain(re.sub(_TEST_MARK, "", name.partition(".")[0])).split("_")
        prefixes = {"_".join(words[:length]) for length in range(1, len(words) + 1)}
        if prefixes & (self._stems | self._folders):
            return True
        return any(_plain(re.sub(_TEST_MARK, "", folder)) in self._stems for folder in folders[1:][-1:])


def _plain(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|-", "_", name).lower().strip("_")
