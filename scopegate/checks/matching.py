"""Where in a change a rule written as data matches."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain, groupby, islice
from typing import NamedTuple

import re2  # noqa: F401  (the packs always need it, and here it loads while git works)

from scopegate.code.parsed import ParsedFile
from scopegate.languages import language_of
from scopegate.model.change import Change, FileChange, Hunk
from scopegate.model.facts import Facts
from scopegate.model.finding import Evidence
from scopegate.model.kinds import is_test_or_example, kind_of
from scopegate.model.rule import Rule, compiled
from scopegate.model.words import path_words

MOST_EVIDENCE = 11  # a finding keeps twelve places, and one may be the rule's own line in the policy


class Match(NamedTuple):
    """A file, or a definition in it, that breaks a rule. `path` is the end of the file's change that does."""

    file: FileChange
    path: str
    evidence: list[Evidence]
    symbol: str | None = None


class Hit(NamedTuple):
    """Matched text. It may be a secret, so it goes into no report."""

    line: int
    text: bytes


def chooses(rule: Rule, file: FileChange, path: str) -> bool:
    """Whether a rule applies to one end of a changed file."""
    if rule.words and rule.words.isdisjoint(path_words(path)):
        return False
    if rule.kinds and (file.kind if path == file.path else kind_of(path)) not in rule.kinds:
        return False
    if rule.status and file.status not in rule.status:
        return False
    return not rule.paths or file.as_matched(path) in rule.paths


def has_content(rule: Rule, file: FileChange) -> bool:
    """Whether a file holds what the rule's `contains` asks for, before or after."""
    if not rule.contains:
        return True
    regex = compiled(rule.contains, across_lines=True)
    return any(regex.search(text.encode()) for text in (file.after, file.before))


def chosen_path(rule: Rule, file: FileChange) -> str | None:
    """The end of a changed file that a rule applies to, if either."""
    return next((path for path in file.paths if chooses(rule, file, path) and has_content(rule, file)), None)


def is_fixture(file: FileChange, line: int | None) -> bool:
    """Whether a line belongs to a test or an example, where a match only warns."""
    if all(map(is_test_or_example, file.paths)):
        return True
    if not (line and language_of(file.path).inline_tests_cue):
        return False
    after = _parsed(file.path, file.after)
    return after.has_inline_tests and after.tests.is_test_code(after.definition_on(line))


@lru_cache(maxsize=1)
def _parsed(path: str, text: str) -> ParsedFile:
    """A file may come from an earlier commit of the branch, which the facts have not parsed."""
    return ParsedFile(language_of(path), text)


class Lines:
    """The lines that a file gains, or those that it loses, ready to search all at once."""

    def __init__(self, file: FileChange, gained: bool, whole: bool = False) -> None:
        self._file, self._gained, self._whole = file, gained, whole

    @cached_property
    def text(self) -> bytes:
        return "\n".join(line for _, lines in self._runs() for line in lines).encode()

    def number_at(self, offset: int) -> int:
        """The number, in the file, of the line that holds this offset of `text`."""
        return self._numbers[bisect_right(self._ends, offset)]

    def search(self, regex: str, unless: str) -> Iterator[Hit]:
        if not any(lines for _, lines in self._runs()):
            return
        for found in compiled(regex).finditer(self.text):
            if not (unless and compiled(unless).search(found[0])):
                yield Hit(self.number_at(found.start()), found[0])

    @cached_property
    def _numbers(self) -> list[int]:
        return [number for start, lines in self._runs() for number in range(start, start + len(lines))]

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.text.split(b"\n")))

    def _runs(self) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each run of lines, after the number of its first."""
        for hunk in self._hunks():
            yield (hunk.new_start, hunk.added) if self._gained else (hunk.old_start, hunk.removed)

    def _hunks(self) -> tuple[Hunk, ...]:
        if not self._whole:
            return self._file.hunks
        before, after = (tuple(text.removesuffix("\n").split("\n")) for text in (self._file.before, self._file.after))
        return (Hunk(1, 1, before, after),)


class Search:
    """Searches a change's lines for one rule after another."""

    def __init__(self, change: Change) -> None:
        self._sides = {
            gained: [(file, Lines(file, gained)) for file in change.files if (file.new if gained else file.old)]
            for gained in (True, False)
        }
        self._paths = "\n".join(path for file in change.files for path in file.paths).casefold()

    def may_match(self, rule: Rule) -> bool:
        """Whether any changed path has a chance of being one that the rule chooses."""
        return not rule.clues or any(clue in self._paths for clue in rule.clues)

    def hits(self, rule: Rule, gained: bool) -> Iterator[tuple[FileChange, Iterator[Hit]]]:
        """Yield each file with its hits, which are found only as far as they are read."""
        regex = rule.added if gained else rule.removed
        opposite_texts: Counter[bytes] | None = None
        for file, hits in self._hits(rule, regex, gained):
            if opposite_texts is None:
                opposite = self._hits(rule, regex, not gained) if rule.net else ()
                opposite_texts = Counter(hit.text for _, others in opposite for hit in others)
            yield file, _net(opposite_texts, hits)

    def _hits(self, rule: Rule, regex: str, gained: bool) -> Iterator[tuple[FileChange, Iterator[Hit]]]:
        for file, lines in self._sides[gained]:
            here, there = (file.path, file.paths[-1]) if gained else (file.paths[-1], file.path)
            if not chooses(rule, file, here):
                continue
            if here != there and not chooses(rule, file, there):  # moved into or out of the rule's reach
                lines = Lines(file, gained, whole=True)
            hits = lines.search(regex, rule.unless)
            if (first := next(hits, None)) and has_content(rule, file):
                yield file, chain([first], hits)


def _net(opposite_texts: Counter[bytes], hits: Iterator[Hit]) -> Iterator[Hit]:
    """Drop one hit for each that has the same text on the other side of the change, as a `net` rule asks."""
    for hit in hits:
        opposite_texts[hit.text] -= 1
        if opposite_texts[hit.text] < 0:
            yield hit


def matches_of(rule: Rule, facts: Facts, search: Search) -> Iterator[Match]:
    if rule.added:
        yield from _lines(rule, facts, search, gained=True)
    if rule.removed:
        yield from _lines(rule, facts, search, gained=False)
    if rule.imports:
        yield from _imports(rule, facts)
    if not (rule.added or rule.removed or rule.imports):
        for file in facts.change.files:
            if path := chosen_path(rule, file):
                yield Match(file, path, [Evidence.first_change(facts.change, file, path)])


def _lines(rule: Rule, facts: Facts, search: Search, gained: bool) -> Iterator[Match]:
    place, note = (Evidence.after, "added here") if gained else (Evidence.before, "removed here")
    for file, hits in search.hits(rule, gained):
        path = file.path if gained else file.paths[-1]
        distinct = (number for number, _ in groupby(hit.line for hit in hits))
        if numbers := list(islice(distinct, MOST_EVIDENCE)):
            yield Match(file, path, [place(facts.change, path, number, note) for number in numbers])


def _imports(rule: Rule, facts: Facts) -> Iterator[Match]:
    files = {file.path: file for file in facts.change.files}
    for new in facts.impact.new_imports:
        if new.target not in rule.imports or new.path in rule.imports:  # a retired module may still import itself
            continue
        if (file := files.get(new.path)) and chooses(rule, file, new.path) and has_content(rule, file):
            yield Match(file, new.path, [Evidence.after(facts.change, new.path, new.line, f"imports `{new.target}`")])
