"""Tests that expected a denial, and now expect the same request to succeed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.guards.vocabulary import GuardWords, Words, stems
from scopegate.code.definition import Definition
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts


class Reversal(NamedTuple):
    """`line` is the first changed line of the test. `words` are those of its code and of its file's name."""

    path: str
    line: int
    name: str
    words: frozenset[str]


def reversals(facts: Facts, tests: Sequence[FileChange], vocabulary: GuardWords) -> Iterator[Reversal]:
    for file in tests:
        for each in facts.code.definitions_in(file):
            if each.old and each.new and each.file is file and _is_reversed(each.old, each.new, vocabulary):
                added = (hunk.new_start for hunk in each.hunks if hunk.added)
                words = frozenset((*_words(each.new), *stems(file.path.rpartition("/")[2])))
                yield Reversal(file.path, next(added, each.new.line), each.new.name, words)


def _is_reversed(old: Definition, new: Definition, vocabulary: GuardWords) -> bool:
    """A test that gains other words too may now log in first, or ask for something else."""
    before, after = Counter(_words(old)), Counter(_words(new))
    lost, gained = tuple(before - after), tuple(after - before)
    only_expects = all(vocabulary.has("successes", (word,)) for word in gained)
    return bool(gained) and only_expects and vocabulary.has("denials", lost)


def _words(test: Definition) -> Words:
    return stems(test.file.code_in(test.body)) if test.body else ()
