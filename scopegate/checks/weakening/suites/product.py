"""What happened to the code under test. A test may go with the feature that it tested."""

from collections.abc import Container, Iterable, Sequence, Set
from functools import cached_property

from scopegate.checks.weakening.languages.rust import before_tests
from scopegate.model.change import FileChange, Hunk
from scopegate.model.kinds import Kind, suffix_of
from scopegate.model.similarity import stems_of, words_of

_PLAIN_STEMS = {"test", "tests", "self", "the", "and", "not", "for", "with", "when", "shoul", "retur", "none", "from"}


class Product:
    def __init__(self, files: Iterable[FileChange], tests: Set[str]) -> None:
        self._files = [
            _without_inline_tests(file)
            for file in files
            if (file.path not in tests or (suffix_of(file.path) == "rs" and file.kind is not Kind.TEST))
            and not file.path.startswith(".github/workflows/")
        ]
        code = [
            file for file in self._files if file.kind is not Kind.DOCS and (file.hunks or not file.added + file.removed)
        ]
        self.is_touched = bool(code)
        hunks = [hunk for file in code if file.is_handwritten for hunk in file.hunks]
        self.shrinks = sum(len(hunk.removed) - len(hunk.added) for hunk in hunks) > 0
        self._hunks = hunks

    def lost_a_name_of(self, words: Set[str], still_tested: Container[str]) -> bool:
        """Whether one of these words left the product, and the tests too."""
        return any(len(word) > 3 and word not in still_tested for word in words & self._vanished)

    def cut_code_about(self, words: Iterable[str]) -> bool:
        return len(stems_of(words) & self._cut) >= (1 if self.shrinks else 2)

    def changed_code_about(self, words: Iterable[str]) -> bool:
        return bool(stems_of(words) & self._changed)

    @cached_property
    def _vanished(self) -> set[str]:
        vanished: set[str] = set()
        for file in self._files:
            if file.is_handwritten and (file.removed or not file.new):
                vanished |= (_words(hunk.removed for hunk in file.hunks) | words_of(file.paths[-1])) - words_of(
                    f"{file.after} {file.path}" if file.new else ""
                )
        return vanished - _words(hunk.added for hunk in self._hunks)

    @cached_property
    def _cut(self) -> set[str]:
        return (
            stems_of(_words(hunk.removed for hunk in self._hunks if len(hunk.removed) > len(hunk.added))) - _PLAIN_STEMS
        )

    @cached_property
    def _changed(self) -> set[str]:
        return stems_of(_words(hunk.removed + hunk.added for hunk in self._hunks)) - _PLAIN_STEMS


def _words(runs: Iterable[Sequence[str]]) -> frozenset[str]:
    return words_of("\n".join(line for run in runs for line in run))


def _without_inline_tests(file: FileChange) -> FileChange:
    if suffix_of(file.path) != "rs":
        return file
    before, after = before_tests(file.before), before_tests(file.after)
    old_end, new_end = before.count("\n") + 1, after.count("\n") + 1
    hunks = (
        Hunk(old, new, removed[: max(old_end - old, 0)], added[: max(new_end - new, 0)])
        for old, new, removed, added in file.hunks
    )
    kept = tuple(hunk for hunk in hunks if "".join(hunk.removed + hunk.added).strip())
    return file._replace(hunks=kept, new=file.new and file.new._replace(text=after))
