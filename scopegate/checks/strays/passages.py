"""Passages that stand apart: changed lines with no word of the ask, and few names of the rest of the change."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.checks.ask import all_sentences_of
from scopegate.checks.strays.ask import Ask
from scopegate.checks.strays.in_passing import moved_lines
from scopegate.checks.strays.parts import import_lines
from scopegate.code.definition import FUNCTIONS, VALUES, Definition
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import Kind, is_test_data
from scopegate.model.vocabulary import KEYWORDS, Vocabulary
from scopegate.model.words import stems_of

_TIED_SHARE = 0.3  # of a passage's names. A longer one shares a few with any edit nearby
_NAME = r"\w{3,}|\d{2}"
_NUMBER = r"(?<![#\w.])\d+(?:\.\d+)*"
_ASSIGNED = r"\s*(?:[a-z]+ ){0,2}\$?(\w+)(?:: [^=]+)? :?= "
_PLAIN = KEYWORDS | {"and", "for", "new", "not", "the", "this"}


class Passage(NamedTuple):
    """Some changed lines of one file, by their numbers before and after."""

    file: FileChange
    removed: Sequence[int]
    added: Sequence[int] = ()


class Line(NamedTuple):
    """A changed line. `holder` is the definition around it, if there is one."""

    path: str
    number: int
    is_added: bool
    text: str
    is_code: bool
    holder: Definition | None


class Passages:
    """Compares passages with the ask and the other changed lines. Imports follow from the code, and do not count."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._vocabulary = Vocabulary(facts.impact.vocabulary)
        sentences = all_sentences_of(facts)
        self._ask = Ask(sentences, self._vocabulary).stems | set(re.findall(_NUMBER, " ".join(sentences)))
        files = [file for file in facts.change.files if file.is_handwritten and not is_test_data(file.path)]
        self._lines = {line[:3]: line for file in files for line in self._lines_of(file)}
        self._names = _count_names(self._lines.values())
        moved = {(file.path, text) for file in files for text in moved_lines(file)}
        added = (line for line in self._lines.values() if line.is_added and (line.path, line.text.strip()) not in moved)
        self._answering = {line for line in added if self.asked_in(f"{line.path} {line.text}")}

    def lines_in(self, passage: Passage) -> list[Line]:
        sides = ((passage.removed, False), (passage.added, True))
        keys = ((passage.file.path, number, is_added) for numbers, is_added in sides for number in numbers)
        return [self._lines[key] for key in keys if key in self._lines]

    def asked_in(self, text: str) -> set[str]:
        """The words and numbers of the ask that a text holds."""
        return self._ask & (stems_of(text) | set(re.findall(_NUMBER, text)))

    def differing_names(self, passage: Passage) -> set[str]:
        """The names that it brings in or takes out. Of prose, and of lines that only go, just the rare ones tell."""
        lines = self.lines_in(passage)
        before, after = (_count_names(line for line in lines if line.is_added is side) for side in (False, True))
        names = before.keys() ^ after.keys()
        if passage.added and passage.file.kind is not Kind.DOCS:
            return names
        return {name for name in names if self._vocabulary.distinctive([name])}

    def stands_apart(self, passage: Passage) -> bool:
        """Whether it has no tie to the ask or the other lines, while some of those do speak of the ask."""
        own = self.lines_in(passage)
        if not own or self.asked_in("\n".join(line.text for line in own)) - self._setting_of(own):
            return False
        if self._sets_an_asked_constant(own):
            return False
        counts, names = _count_names(own), self.differing_names(passage)
        if sum(self._names[name] > counts[name] for name in names) > _TIED_SHARE * len(names):
            return False
        return not self._answering <= set(own)

    def is_beside_the_answer(self, passage: Passage) -> bool:
        """Whether other new lines of its file speak of the ask, in words that its own place does not hold."""
        own = self.lines_in(passage)
        near = (
            line for line in set(self._lines.values()).difference(own) if line.is_added and line.path == own[0].path
        )
        text = "\n".join(f"{line.holder.name if line.holder else ''} {line.text}" for line in near)
        return bool(self.asked_in(text) - self._setting_of(own))

    def shares_a_variable(self, passage: Passage) -> bool:
        """Whether it sets a variable that other new lines of its function use, or uses one that they set."""
        own = [line for line in self.lines_in(passage) if line.is_added]
        functions = {line.holder for line in own if line.holder and line.holder.kind in FUNCTIONS}
        others = [line for line in self._lines.values() if line.holder in functions and line not in own]
        return _sets_what_is_used(own, others) or _sets_what_is_used(others, own)

    def _sets_an_asked_constant(self, own: Sequence[Line]) -> bool:
        """Whether they set a constant whose name holds a word of the ask that no other new line answers."""
        constants = (line.holder for line in own if line.holder and line.holder.kind in VALUES)
        asked = self.asked_in(" ".join(each.own_name for each in constants if len(each.lines) == 1))
        others = (f"{line.path} {line.text}" for line in self._answering.difference(own))
        return bool(asked and asked - self.asked_in("\n".join(others)))

    @staticmethod
    def _setting_of(lines: Sequence[Line]) -> set[str]:
        """The words of their path and their definitions' names. Any line there may hold those, asked for or not."""
        return stems_of(" ".join({lines[0].path, *(line.holder.name for line in lines if line.holder)}))

    def _lines_of(self, file: FileChange) -> Iterator[Line]:
        is_read = self._facts.code.is_read(file)
        for side, lines, is_added in ((file.old, file.removed_lines(), False), (file.new, file.added_lines(), True)):
            if not (parsed := self._facts.code.parse(side)):
                continue
            imports = import_lines(parsed) if is_read else set()
            for number, text in lines:
                if text.strip() and number not in imports:
                    holder = parsed.definition_on(number) if is_read else None
                    holder = holder if holder and holder.parent else None
                    yield Line(file.path, number, is_added, text, parsed.is_code(number), holder)


def _sets_what_is_used(setting: Iterable[Line], using: Iterable[Line]) -> bool:
    variables = {found[1] for line in setting if (found := re.match(_ASSIGNED, line.text))}
    return any(not variables.isdisjoint(re.findall(r"\w+", line.text)) for line in using)


def _count_names(lines: Iterable[Line]) -> Counter[str]:
    """For each name, the number of these lines that hold it."""
    return Counter(name for line in lines for name in set(re.findall(_NAME, line.text)) - _PLAIN)
