"""A source file, parsed once."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice
from threading import RLock
from typing import TYPE_CHECKING, cast

from scopegate.code.definition import Definition
from scopegate.code.outline import Outline
from scopegate.code.spans import Span, Spans, gaps, occurrences
from scopegate.code.syntax import Captures, Node, Syntax, Tokens, span_of
from scopegate.languages.language import Grammar, Language
from scopegate.model.change import Hunk

if TYPE_CHECKING:
    from scopegate.code.bindings import Bindings
    from scopegate.code.tests import Tests

_WORD = re.compile(rb"[\w\x80-\xff]+")


class ParsedFile:
    """Each part is read when first asked for, and so is the module that reads it. Offsets count bytes of `source`.

    Parsing is quicker given an `earlier` version in the same language, and the `hunks` since.
    """

    def __init__(
        self, language: Language, text: str, earlier: "ParsedFile | None" = None, hunks: Sequence[Hunk] = ()
    ) -> None:
        self.language = language
        self.source = text.encode(errors="surrogatepass")
        self._earlier, self._hunks = earlier, hunks
        self._lock = RLock()  # not a cached property's: Python 3.11 has one of those for the whole class
        self._syntax: Syntax | None = None
        self._matches: Sequence[tuple[int, Captures]] | None = None

    @property
    def syntax(self) -> Syntax:
        if not self._syntax:
            with self._lock:
                self._syntax = self._syntax or self._parse()
        return self._syntax

    @property
    def failure(self) -> str:
        """Why its grammar gave no tree, if so. It then has no definitions, and an error throughout."""
        return self.syntax.failure if isinstance(self.language.syntax, Grammar) else ""

    def prepare(self) -> Sequence[tuple[int, Captures]]:
        """Do the part of the reading that runs outside Python. Of all that is here, only this may run in a thread."""
        with self._lock:
            if self._matches is None:
                self._matches = self.syntax.matches("definitions")
            return self._matches

    @property
    def module(self) -> Definition:
        return self._outline.module

    @cached_property
    def definitions(self) -> list[Definition]:
        """All but the module, in order."""
        return list(self.module.walk())[1:]

    @cached_property
    def by_name(self) -> dict[str, list[Definition]]:
        """The definitions of each dotted name."""
        found: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            found.setdefault(definition.name, []).append(definition)
        return found

    @cached_property
    def comments(self) -> Spans:
        """Docstrings count too."""
        return Spans(map(span_of, self._outline.comments))

    @cached_property
    def decorators(self) -> Spans:
        return Spans(map(span_of, self._outline.decorators))

    @cached_property
    def bindings(self) -> "Bindings":
        from scopegate.code.bindings import Bindings

        return Bindings(self)

    @cached_property
    def tests(self) -> "Tests":
        from scopegate.code.tests import Tests

        return Tests(self)

    @cached_property
    def has_inline_tests(self) -> bool:
        """Whether it keeps tests beside its other code, as Rust allows."""
        cue = self.language.inline_tests_cue
        return bool(cue) and cue.encode() in self.source and any(map(self.tests.is_test_code, self.definitions))

    @property
    def has_errors(self) -> bool:
        """Whether the grammar could not read all of it. The code may be valid, and newer than the grammar."""
        return bool(self.syntax.errors)

    def has_errors_in(self, span: Span) -> bool:
        return self.has_errors and bool(self._errors.around(span.start) or self._errors.any_within(span))

    def named(self, name: str) -> Sequence[Definition]:
        """The definitions, at any depth, whose own name this is."""
        return self._by_own_name.get(name, ())

    def definition_at(self, offset: int) -> Definition:
        """The innermost definition that holds an offset."""
        span = self._definition_spans.around(offset)
        return self._by_span[span] if span else self.module

    def definition_on(self, line: int) -> Definition:
        """The innermost definition in which a line starts."""
        start, end = self.span_of_line(line)
        return self.definition_at(end - len(self.source[start:end].lstrip()))

    def mentions(self, name: str) -> Iterator[int]:
        """Where a name stands outside comments. A string counts, since code can look a name up."""
        return (at for at in occurrences(self.source, name) if not self.comments.around(at))

    def is_used(self, name: str) -> bool:
        """Whether a name stands anywhere outside comments, besides where it is defined."""
        return len(list(islice(self.mentions(name), 2))) > 1

    def users_of(self, name: str) -> list[Definition]:
        """The definitions whose own code mentions a name, other than in an import or as the name that they define."""
        word = _WORD.search(name.encode(errors="surrogatepass"))
        users = self._users_by_word.get(word[0], []) if word else []
        if self.module in users[:1]:
            statements = (at for at in self.mentions(name) if self.definition_at(at) is self.module)
            return users[1:] if all(map(self.bindings.statements.around, statements)) else users
        return users

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def span_of_line(self, line: int) -> Span:
        """A line without its end. One past the last is empty."""
        if not 0 < line < len(self._line_starts):
            return Span(len(self.source), len(self.source))
        return Span(self._line_starts[line - 1], self._line_starts[line] - 1)

    def is_code(self, line: int) -> bool:
        """Whether a line holds more than comments and space."""
        return bool(self.code_in(self.span_of_line(line)).strip())

    def text_in(self, span: Span) -> str:
        return self.source[span.start : span.end].decode(errors="replace")

    def code_in(self, span: Span) -> str:
        """The text of a span without its comments."""
        return "".join(map(self.text_in, gaps(span, self._comments_over(span))))

    def name_in(self, node: Node) -> str:
        """The text of a name, or of a test's title, on one line and without quotes."""
        name = self.source[node.start_byte : node.end_byte].decode(errors="replace")
        if name.isidentifier():
            return name
        is_quoted = len(name) > 1 and name[0] == name[-1] and name[0] in "\"'`"
        sigils = self.language.syntax.sigils if isinstance(self.language.syntax, Grammar) else ""
        return " ".join((name[1:-1] if is_quoted else name.lstrip(sigils)).split())

    def tokens(self, node: Node, skipped: Sequence[Span] = ()) -> Tokens:
        """The tokens of a node, without its comments and some other spans."""
        spans = [*skipped, *self._comments_over(span_of(node))]
        return self.syntax.tokens(node, sorted(spans, key=lambda span: (span.start, -span.end)))

    @property
    def markup(self) -> list[bytes]:
        """The words outside the scripts of a component."""
        syntax = self.language.syntax
        if not isinstance(syntax, Grammar) or not syntax.scripts:
            return []
        outside = gaps(self.module.span, map(Span._make, syntax.scripts(self.source)))
        return [word for start, end in outside for word in self.source[start:end].split()]

    def _parse(self) -> Syntax:
        if not isinstance(self.language.syntax, Grammar):
            from scopegate.code.indentation import IndentedSyntax

            return IndentedSyntax(self.language.syntax, self.source)
        from scopegate.code.grammar import GrammarSyntax

        earlier = cast(GrammarSyntax, self._earlier.syntax) if self._earlier else None
        return GrammarSyntax(self.language.syntax, self.source, earlier, self._hunks)

    def _comments_over(self, span: Span) -> list[Span]:
        first = self.comments.around(span.start)
        return [*([first] if first else []), *self.comments.within(span)]

    @cached_property
    def _outline(self) -> Outline:
        outline, self._matches = Outline(self, self.prepare()), ()
        return outline

    @cached_property
    def _errors(self) -> Spans:
        return Spans(self.syntax.errors)

    @cached_property
    def _by_own_name(self) -> dict[str, list[Definition]]:
        found: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            found.setdefault(definition.own_name, []).append(definition)
        return found

    @cached_property
    def _users_by_word(self) -> dict[bytes, list[Definition]]:
        code = bytearray(self.source)
        for start, end in (*self.comments, *(span_of(each.captures["name"][0]) for each in self.definitions)):
            code[start:end] = bytes(end - start)
        source, found = bytes(code), defaultdict(list)
        for definition in (self.module, *self.definitions):
            own = gaps(definition.span, [child.span for child in definition.children])
            for word in {word for start, end in own for word in _WORD.findall(source, start, end)}:
                found[word].append(definition)
        return found

    @cached_property
    def _by_span(self) -> dict[Span, Definition]:
        spans = {definition.wrapper.span: definition for definition in self.definitions if definition.wrapper}
        return spans | {definition.span: definition for definition in self.definitions}

    @cached_property
    def _definition_spans(self) -> Spans:
        return Spans(self._by_span)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.source.split(b"\n"))]
