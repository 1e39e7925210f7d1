"""The work that a pull request's description reports, and its change lacks."""

import os
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from scopegate import cache, policy
from scopegate.code.changed import ChangedCode
from scopegate.git.diff import decode
from scopegate.git.objects import Objects, list_tree
from scopegate.languages import UNKNOWN, language_of
from scopegate.model.change import Change, FileChange
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.paths import name_of
from scopegate.model.words import path_words

_AROUND_A_PATH = str.maketrans(dict.fromkeys("`*\"'()[]<>,;:|!?#=\u2014", " "))
_TEST_WORDS = ("test", "tests", "testing", "spec", "specs", "e2e")
_LONGEST_PATH = 300


def missing_work(objects: Objects, change: Change, code: ChangedCode, body: str) -> list[tuple[int, str | None]]:
    """List each such line, with its path or None for tests. Markdown is parsed only if the text could hold one."""
    work = _Work(objects, change, code)
    is_suspect = not all(map(work.has_path, _files_in(body)))
    if not (is_suspect or (any(word in body.lower() for word in ("test", "spec")) and not work.has_tests)):
        return []
    name = "reported-work-" + cache.key(body, cache.stamp(os.path.dirname(policy.__file__)))
    missing = []
    for line, path, text, is_ticked, tells_of_removal in cache.remember(name, lambda: _reported(body)):
        is_missing = work.lacks(path, tells_of_removal) if path else not work.has_tests
        if is_missing and (is_ticked or not work.is_template(text)):
            missing.append((line, path))
    return missing


def _reported(body: str) -> list[tuple[object, ...]]:
    from scopegate.policy.reported_work import reported_work_in  # slow to import, and a warm check has it cached

    return list(reported_work_in(body))


def _files_in(text: str) -> set[str]:
    """The words of a text that may name a file."""
    words = {word.rstrip(".") for word in text.translate(_AROUND_A_PATH).split() if len(word) < _LONGEST_PATH}
    return set(filter(_looks_like_a_file, words))


def _looks_like_a_file(word: str) -> bool:
    return not word.startswith("//") and (language_of(word) is not UNKNOWN or kind_of(name_of(word)) is not Kind.OTHER)


class _Work:
    """What a change holds. The base's files are listed only for a path that it does not plainly hold."""

    def __init__(self, objects: Objects, change: Change, code: ChangedCode) -> None:
        self._objects, self._change, self._code = objects, change, code
        written = (each for file in change.files for each in (file, file.as_written) if each)
        self._changed = _endings(path for file in written for path in file.paths)

    def has_path(self, path: str) -> bool:
        return path.lower().removeprefix("./") in self._changed

    @cached_property
    def has_tests(self) -> bool:
        return any(map(self._touches_tests, self._change.files))

    def lacks(self, path: str, may_be_gone: bool) -> bool:
        """Whether a word surely names a file of this repository, which the change neither touches nor is about."""
        path = path.removeprefix("./")
        if not _looks_like_a_file(path) or self.has_path(path) or path.lower() in self._named_in_code:
            return False
        if count := self._base_endings[path.lower()]:
            return count == 1 or path in self._base  # a name that many files have may stand for their format
        if may_be_gone or self.has_path(name_of(path)):  # or only its folder is misspelt
            return False
        if "/" not in path:  # as `Node.js` or `response.json`, it may be no file at all
            return kind_of(path) is Kind.TEST
        return path.partition("/")[0] in self._top_folders

    def is_template(self, text: str) -> bool:
        return " ".join(text.split()) in self._templates

    def _touches_tests(self, file: FileChange) -> bool:
        """Whether a file holds tests in the widest sense: doctests, fixtures and steps of CI count too."""
        if file.kind is Kind.TEST or file.path.endswith(".feature"):
            return True
        if file.kind is not Kind.DOCS and not path_words(file.path).isdisjoint(_TEST_WORDS):
            return True
        added = [line.strip() for _, line in file.added_lines()]
        if any(line.startswith((">>> ", "/// assert", "//! assert", "iex> ", 'test "')) for line in added):
            return True
        if file.kind is Kind.CONFIG and any("test" in line.replace("latest", "") for line in added):
            return True
        edited = self._code.definitions_in(file) if self._code.holds_tests(file) else ()
        return any(self._code.is_test_code(file, each.definition) for each in edited)

    @cached_property
    def _named_in_code(self) -> Counter[str]:
        """The files that changed lines name, outside docs. A sentence may be about those lines, and not the file."""
        hunks = (hunk for file in self._change.files if file.kind is not Kind.DOCS for hunk in file.hunks)
        return _endings(_files_in("\n".join(line for hunk in hunks for line in (*hunk.removed, *hunk.added))))

    @cached_property
    def _top_folders(self) -> set[str]:
        return {path.partition("/")[0] for path in self._base}

    @cached_property
    def _base(self) -> dict[str, str]:
        return {path: entry.id for path, entry in list_tree(self._objects.repository, self._change.base).items()}

    @cached_property
    def _base_endings(self) -> Counter[str]:
        return _endings(self._base)

    @cached_property
    def _templates(self) -> str:
        ids = [id for path, id in self._base.items() if "pull_request_template" in path.lower()]
        return " ".join(word for content in self._objects.read(ids) for word in (decode(content or b"") or "").split())


def _endings(paths: Iterable[str]) -> Counter[str]:
    """Count the ways to spell some paths in lower case: whole, or without some leading folders."""
    split = (path.lower().split("/") for path in paths)
    return Counter("/".join(parts[start:]) for parts in split for start in range(len(parts)))
