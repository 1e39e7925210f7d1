"""How much of a change a person must read."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from scopegate.languages import language_of
from scopegate.model.change import FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, suffix_of

_SKIMMED = 0.25  # the share that counts of tests, and of lines that are only taken away
_DELETED = 0.025  # and that of a deleted file, whose name says nearly all
_REPEATS_READ = 3
_LINES_OF_A_WHOLE_FILE = 40
_CATALOGS = ("po", "pot", "xlf", "xliff", "xtb")
_TEXTS = ("arb", "ftl", "resx", "strings", "stringsdict")
_TABLES = ("js", "mjs", "php", "ts")  # the languages in which projects write tables of messages
_LOCALE_MARKS = ("i18n", "intl", "l10n", "lang", "locale", "localis", "localiz", "messages", "strings", "translat")
_CALLS_IN_A_TABLE = 0.1  # the share of its lines, for plurals and the like
_STRING = r""""(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?"""
# English is left out: it is what the others are translated from.
_LANGUAGES = (
    "ar bg bn ca cs da de el es et fa fi fr he hi hr hu id it ja ko lt lv ms nb nl no pl pt ro ru sk sl sr sv th tr uk "
    "vi zh"
)


class Reading(NamedTuple):
    """What there is to read in one file: lines that are `added`, and lines `taken` with none in their place."""

    file: FileChange
    added: float = 0
    taken: float = 0

    @property
    def lines(self) -> float:
        """The lines to read. Any file takes one, in the list of files."""
        return max(self._own_lines, 1)

    @property
    def share_of_a_file(self) -> float:
        return min(self._own_lines / _LINES_OF_A_WHOLE_FILE, 1)

    @property
    def _own_lines(self) -> float:
        return self.added + self.taken * (_SKIMMED if self.file.new else _DELETED)


def readings_of(facts: Facts) -> list[Reading]:
    """Weigh each handwritten file. A repeated edit is read only the first few times, and a revert not at all."""
    seen: Counter[Hashable] = Counter()
    reverts = {(each.path, hunk) for each in facts.undoings if each.is_exact for hunk in each.hunks}
    return [_reading(facts, file, seen, reverts) for file in facts.change.files if file.is_handwritten]


def swept_tests(files: Sequence[FileChange]) -> set[str]:
    """Find the test files in which only words come that the same change adds to lines of source, and none go."""

    def insertions(file: FileChange) -> set[frozenset[str] | None]:
        return {_inserted_words(edit) for hunk in file.hunks for edit in _edits(hunk)}

    in_source = {words for file in files if file.kind is Kind.SOURCE for words in insertions(file) if words}
    return {file.path for file in files if file.kind is Kind.TEST and file.hunks and insertions(file) <= in_source}


def _inserted_words(edit: Hunk) -> frozenset[str] | None:
    """The words that an edit puts into lines that it otherwise keeps. None for any other edit."""
    old, new = (Counter(re.findall(r"\w+", "\n".join(lines))) for lines in (edit.removed, edit.added))
    return frozenset(new - old) if old and old <= new else None


def _reading(facts: Facts, file: FileChange, seen: Counter[Hashable], reverts: set[tuple[str, Hunk]]) -> Reading:
    if _is_translation(file) or _is_sample(file):
        return Reading(file)
    if not file.new:
        return Reading(file, taken=file.removed)
    hunks = [hunk for hunk in file.hunks if (file.path, hunk) not in reverts]
    added = taken = 0
    for edit in (edit for hunk in hunks for edit in _edits(hunk)):
        essence = _essence(edit)
        seen[essence] += 1
        if seen[essence] <= _REPEATS_READ:
            added += len(edit.added)
            taken += max(len(edit.removed) - len(edit.added), 0)
    if file.kind is Kind.TEST:
        return Reading(file, added * _SKIMMED, taken * _SKIMMED)
    tests = min(_inline_tests(facts, file), added)
    return Reading(file, added - tests + tests * _SKIMMED, taken)


def _edits(hunk: Hunk) -> Iterator[Hunk]:
    """Cut a hunk into its lines, if each takes the place of another."""
    if len(hunk.removed) != len(hunk.added):
        yield hunk
        return
    for old, new in zip(hunk.removed, hunk.added, strict=True):
        yield hunk._replace(removed=(old,), added=(new,))


def _essence(edit: Hunk) -> Hashable:
    """What an edit does wherever it is made: the words and signs that go, and those that come."""
    if not (edit.removed and edit.added):
        return tuple(map(str.strip, edit.removed)), tuple(map(str.strip, edit.added))
    old, new = (re.findall(r"\w+|\S", "\n".join(lines)) for lines in (edit.removed, edit.added))
    gone, come = Counter(old) - Counter(new), Counter(new) - Counter(old)
    if old != new and not (gone or come):  # another order is another program
        return edit.removed, edit.added
    return frozenset(gone), frozenset(come)


def _inline_tests(facts: Facts, file: FileChange) -> int:
    """Count the lines of new tests in a source file."""
    if not language_of(file.path).inline_tests_cue:
        return 0
    added = (each.definition for each in facts.code.definitions_in(file) if each.change == "added")
    tests = (each for each in added if each.parent and facts.code.is_test_code(file, each))
    return len({line for each in tests for line in each.lines})  # a module of tests holds its tests' lines too


def _is_sample(file: FileChange) -> bool:
    """Tell whether a file is data that tests read or record. A program can be imported, whatever its folder."""
    return file.kind is Kind.TEST and language_of(file.path).role != "program"


def _is_translation(file: FileChange) -> bool:
    """Tell whether a file holds text in another language. A name such as `de` alone may be a region, or any word."""
    suffix = suffix_of(file.path)
    if suffix in _CATALOGS:
        return True
    *names, _ = file.path.lower().replace(".", "/").split("/")
    if not any(map(_is_locale, names)):
        return False
    if file.kind is Kind.DOCS or suffix in _TEXTS:
        return True
    if not any(mark in name for name in names for mark in _LOCALE_MARKS):
        return False
    return language_of(file.path).role != "program" or (suffix in _TABLES and _is_mostly_text(file))


def _is_mostly_text(file: FileChange) -> bool:
    """Tell a table of messages from a program, which calls or defines something in many of its lines."""
    calls = sum("(" in re.sub(_STRING, "", line) for _, line in file.added_lines())
    return calls <= _CALLS_IN_A_TABLE * file.added


def _is_locale(name: str) -> bool:
    """Tell a name such as `de`, `pt_br`, `zh-hans` or Android's `values-fr`."""
    language, _, region = name.replace("_", "-").removeprefix("values-").removeprefix("messages-").partition("-")
    is_region = len(region.removeprefix("r")) <= 2 or region in ("hans", "hant", "latn", "419")
    return len(language) == 2 and is_region and language in _LANGUAGES.split()
