"""One access check, and what the readers of checks share."""

import re
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from scopegate.checks.guards.vocabulary import GuardWords, Words, plain, stems
from scopegate.code.flow import Flow
from scopegate.code.parsed import ParsedFile
from scopegate.code.references import Reference
from scopegate.code.spans import Span, Spans, gaps


class GuardForm(Enum):
    DECLARED = auto()  # a decorator, a middleware, a base class or an item of a setting
    CALL = auto()
    REFUSAL = auto()  # one way for a condition to turn a request away
    FILTER = auto()
    EXEMPTION = auto()


class Evidently(IntEnum):
    """How plain it is that some code is about access. Any early exit is read, since a refusal may become one."""

    NOT = 0
    PROBABLY = 1
    SURELY = 2


class FileSide:
    """One side of a changed file, with what is read from it."""

    def __init__(self, path: str, file: ParsedFile, vocabulary: GuardWords) -> None:
        self.path, self.file, self.vocabulary = path, file, vocabulary
        self.flow = Flow(file)

    @cached_property
    def references(self) -> dict[Span, Reference]:
        """By the place of the name, without those in imports."""
        imports = self.file.bindings.all_statements
        return {each.span: each for each in self.file.module.references if not imports.around(each.span.start)}

    @cached_property
    def calls(self) -> list[Reference]:
        return [each for each in self.references.values() if each.positional is not None]

    def references_in(self, span: Span) -> list[Reference]:
        return [self.references[name] for name in self._names.within(span)]

    @cached_property
    def _names(self) -> Spans:
        return Spans(self.references)

    def words_in(self, span: Span) -> Words:
        return stems(self.file.code_in(span))

    def words_outside_strings(self, span: Span) -> Words:
        return stems(" ".join(map(self.file.code_in, gaps(span, self.flow.strings.within(span)))))

    def name_in(self, span: Span) -> str:
        """The last name in a key or a variable, such as `config["KEY"]`."""
        return plain("".join(re.findall(r"\w+", self.file.text_in(span))[-1:]))


class Guard(NamedTuple):
    """`span` is its own code, and `extent` takes in what serves only it, such as the outcome of its branch.

    `words` say what it is, and `context` adds those of its outcome and of the variables that it tests. `clauses` must
    all hold for a refusal. `setting` names the list that it is in. `only` and `excepted` name the methods of its
    class that it is for, or not for. It `stands_alone` unless it is a part of a larger statement.
    `guarded` is the code that it is for, if that is not simply what follows it.
    """

    form: GuardForm
    source: FileSide
    span: Span
    extent: Span
    name: str
    words: Words
    evidently: Evidently
    context: Words = ()
    clauses: frozenset[Words] = frozenset()
    setting: str = ""
    only: frozenset[str] | None = None
    excepted: frozenset[str] = frozenset()
    stands_alone: bool = True
    guarded: Span | None = None

    @property
    def key(self) -> tuple[bool, Words]:
        """What stays the same when it is moved or formatted."""
        return self.form is GuardForm.EXEMPTION, self.words

    @property
    def protects(self) -> bool:
        return self.form is not GuardForm.EXEMPTION and self.evidently > Evidently.NOT

    def covers(self, method: str) -> bool:
        return method not in self.excepted and (self.only is None or method in self.only)
