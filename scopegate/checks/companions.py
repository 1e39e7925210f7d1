"""Files that may follow an in-scope change: its tests, its manifest's lockfile, a changelog entry."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set

from scopegate.languages import lockfiles_of
from scopegate.model.kinds import Kind, kind_of, without_test_mark

_CHANGELOG = (
    r"(?i)(?:^|/)(?:(?:change[-_]?log|changes|history|news|release[-_]?notes)\.(?:md|mdx|rst|txt|adoc)"
    r"|(?-i:CHANGELOG|Change[Ll]og|CHANGES|Changes|HISTORY|NEWS)|debian/changelog"
    r"|(?:\.changeset|changelog\.d|changelogs?|changes|newsfragments|news)/[^/]+\.(?:md|rst|txt|feature|bugfix|misc|doc))$"
)
_LAYOUT = "src|lib|app|main|tests?|spec|unit|integration|e2e|snapshots|java|kotlin"
# Many folders have a file of such a name, so the name alone does not say which one a test is for.
_COMMON = (
    f"|{_LAYOUT}|api|base|client|config|core|forms|helpers|index|init|mod|models|routes"
    "|page|schema|serializers|server|service|tasks|types|urls|utils|views"
)


def could_follow(path: str) -> bool:
    """Whether a path is of a kind that can be a companion, whatever else changes."""
    return kind_of(path) in (Kind.TEST, Kind.LOCKFILE) or bool(re.search(_CHANGELOG, path))


class Companions:
    """The companions of the `admitted` changed paths. `imports` says which changed files each changed test imports."""

    def __init__(self, admitted: Set[str], admits: Callable[[str], bool], imports: Mapping[str, Sequence[str]]) -> None:
        self._admitted, self._admits, self._imports = admitted, admits, imports
        self._lockfiles: set[str] = set()
        self._features_by_stem: dict[str, set[str]] = defaultdict(set)
        self._source_by_feature: dict[str, str] = {}
        for path in sorted(admitted):
            *folders, name = path.split("/")
            for depth in range(len(folders) + 1):  # a workspace keeps one lockfile, at its root
                self._lockfiles.update("/".join([*folders[:depth], lock]) for lock in lockfiles_of(name))
            if kind_of(path) is Kind.SOURCE:
                self._features_by_stem[_snake_case(name.partition(".")[0])].add(_feature_folder(folders))
                self._source_by_feature[_feature_folder(folders)] = path

    def __contains__(self, path: str) -> bool:
        if kind_of(path) is Kind.TEST:
            return any(target in self._admitted for target in self._imports.get(path, ())) or self._is_named_for(path)
        return path in self._lockfiles or bool(self._admitted and re.search(_CHANGELOG, path))

    def _is_named_for(self, test: str) -> bool:
        """Whether a test is named for an admitted source.

        So test_rank_ties.py is for rank.py, and test_search.py or tests/search/ for search/.
        """
        *folders, name = test.split("/")
        subject, feature = without_test_mark(name.partition(".")[0]), _feature_folder(folders)
        words = _snake_case(subject).split("_")
        for stem in ("_".join(words[:length]) for length in range(1, len(words) + 1)):
            if re.fullmatch(_COMMON, stem):
                if stem in self._features_by_stem and (not feature or feature in self._features_by_stem[stem]):
                    return True
            elif stem in self._features_by_stem or stem in self._source_by_feature:
                return True
        if feature in self._features_by_stem and not re.fullmatch(_COMMON, feature):
            return True
        # In the folder that mirrors a changed source, a test follows if the scope would admit what it is named after.
        folder, _, source = self._source_by_feature.get(feature, "").rpartition("/")
        return bool(feature and source) and self._admits(f"{folder}/{subject}.{source.partition('.')[2]}")


def _feature_folder(folders: list[str]) -> str:
    """The innermost folder that names a feature."""
    return next((name for name in map(_snake_case, reversed(folders)) if not re.fullmatch(_LAYOUT, name)), "")


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|-", "_", name).lower().strip("_")
