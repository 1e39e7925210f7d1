"""Whether leaving something out of a check loses anything."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase

from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of, parent
from scopegate.model.similarity import identifiers_in

_NOT_OUR_CODE = (
    r"(?i)(?:^|/)[._]{0,2}(?:node_modules|dist|v?env|vendor(?:ed)?|third.party|pycache|\w*snapshots?|fixtures|testdata"
    r"|worktrees?|changelog\.md|\w+_cache)_{0,2}(?:$|/)|(?:^|/)\.(?:git|tox|next|cache)\b"
    r"|(?<![a-z])(?:generated|pb2?)(?![a-z])|\.(?:min|gen|snap|d)\.|[.-]lock(?:\.\w+)?$|\.snap$"
)
_OUTPUT_FOLDERS = frozenset({"build", "out", "target", "coverage", "cache", "tmp", "gen", "obj", "changelog"})


class Exclusions:
    """Judges entries such as `tests/slow/**` by the paths that a change adds and removes."""

    def __init__(self, facts: Facts) -> None:
        change = facts.change
        renamed = [file for file in change.files if file.old_path]
        added = [file.path for file in change.files if not file.old]
        deleted = [file.path for file in change.files if not file.new]
        self._added = _Paths([*added, *facts.added_folders])
        self._renamed = _Paths(file.path for file in renamed)
        self._gone = _Paths([*deleted, *(file.paths[-1] for file in renamed), *facts.removed_folders])
        tests = (name_of(path) for path in added if kind_of(path) is Kind.TEST)
        self._new_test_topics = {word for name in tests for word in re.findall(r"[^\W_]+", name.rpartition(".")[0])}

    def that_matter(self, entries: Iterable[str], before: Iterable[str]) -> list[str]:
        """Keep the entries that leave out something which was checked.

        That is not so of build output, of what this change adds, or of an earlier entry that is respelled.
        """
        earlier = set(map(as_glob, before))
        follows_a_move = any(self._gone.has(glob) for glob in earlier)
        spellings = set(map(_spelling, earlier))

        def matters(glob: str) -> bool:
            if _is_never_checked(glob) or _spelling(glob) in spellings:
                return False
            is_new = self._added.has(glob) or (glob in self._new_test_topics and bool(_telling_words(glob)))
            return not is_new and not (follows_a_move and self._renamed.has(glob))

        return [entry for entry in sorted(entries) if matters(as_glob(entry))]

    def still_there(self, entries: Iterable[str]) -> list[str]:
        """Keep the entries whose file or folder the change does not take away."""
        return [entry for entry in sorted(entries) if not self._gone.has(as_glob(entry))]


class _Paths:
    """Files and folders, indexed by the words of their names."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_word = defaultdict(list)
        for path in paths:
            for word in identifiers_in(name_of(path)):
                self._by_word[word].append(f"/{path}")

    def has(self, glob: str) -> bool:
        """Tell whether a pattern names one of them, or files inside one.

        A pattern such as `*.test.ts` names a kind, which has other members.
        """
        folder = parent(glob.partition("*")[0]) if "*" in glob else ""
        return self._match(glob) or (bool(folder) and self._match(folder))

    def _match(self, glob: str) -> bool:
        name = name_of(glob)
        words = _telling_words(name) if "*" in name else identifiers_in(name)
        candidates = min((self._by_word[word] for word in words), key=len, default=[])
        return any(fnmatchcase(path, f"*/{glob}") for path in candidates)


def as_glob(entry: str) -> str:
    """Respell a path, a glob or a simple regular expression as a pattern for fnmatch, with no fixed start."""
    glob = entry.partition("::")[0].replace("<rootDir>", "").strip("^$")
    glob = re.sub(r"(?<![^/])\.[*+]|\.\*$", "*", glob).replace("\\.", ".").replace("\\/", "/").replace("\\", "/")
    parts = [part for part in glob.replace("**/", "*").split("/") if part not in ("", ".")]
    while parts and not parts[-1].strip("*"):
        parts.pop()
    return "/".join(parts)


def _is_never_checked(glob: str) -> bool:
    """Tell output and others' code. Below tests or sources, a folder such as `cache` is about that subject instead."""
    if re.search(_NOT_OUR_CODE, glob.replace("*", "/")):
        return True
    parts = glob.lower().replace("*", "").split("/")
    for at, part in enumerate(parts):
        if part.lstrip("._") in _OUTPUT_FOLDERS:
            return "src" not in parts[:at] and kind_of("/".join([*parts[:at], "_"])) is not Kind.TEST
    return False


def _spelling(glob: str) -> frozenset[str]:
    return _telling_words(glob) or identifiers_in(glob) or frozenset({glob})


def _telling_words(glob: str) -> frozenset[str]:
    """Return the words of a pattern, less those that any source or test file may have."""
    words = identifiers_in(glob)
    common = {word for word in words if Kind.SOURCE is kind_of(f"_.{word}") or kind_of(f"{word}/_") is Kind.TEST}
    return words - common - {"src"}
