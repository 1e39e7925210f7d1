"""The names that a file binds without defining them: by its imports, and by statements at the top level."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from scopegate.code.definition import FUNCTIONS
from scopegate.code.spans import Span, Spans
from scopegate.code.syntax import Captures, span_of

if TYPE_CHECKING:
    from scopegate.code.parsed import ParsedFile


class Binding(NamedTuple):
    """`name` stands for `original` in `source`. An import that brings in names unseen, as a star does, has no name.

    With no source, it exports one of the file's own definitions.
    """

    name: str
    original: str
    source: str


class Bindings:
    """What a language's `imports` query finds.

    `statements` only import or export. `others` are names that other statements bind. `signs` says what the file
    makes as it runs, such as "names" or "modules".
    """

    def __init__(self, file: "ParsedFile") -> None:
        self._file = file
        self.imports: set[Binding] = set()
        self.places: list[tuple[Binding, Span]] = []  # those in functions too
        self.others: set[str] = set()
        spans: dict[str, list[Span]] = defaultdict(list)
        for _, captures in file.syntax.matches("imports"):
            for capture, nodes in captures.items():
                spans[capture] += map(span_of, nodes)
            if not captures.keys().isdisjoint(("source", "path", "name")):
                self._add_import(captures)
        self.others.update(file.text_in(span) for span in spans["bound"] if self._is_at_top(span))
        self.others.update(map(file.text_in, spans["global"]))
        self.statements = Spans(span for span in spans["import"] if self._is_at_top(span))
        self.all_statements = Spans(spans["import"])
        self._guards, self._excuses = Spans(spans["guard"]), Spans(spans["excuse"])
        self.signs = {capture.removeprefix("makes.") for capture in spans if capture.startswith("makes.")}

    def is_guarded(self, line: int) -> bool:
        """Whether an import on a line may not run or may fail, or the grammar cannot tell what stands around it."""
        file = self._file
        start, end = file.span_of_line(line)
        if any(error.start < start < error.end for error in file.syntax.errors) or "modules" in self.signs:
            return True
        return self.is_excused(line) or bool(self._guards.around(start) or self._guards.any_within(Span(start, end)))

    def is_conditional(self, line: int) -> bool:
        """Whether a line lies in a statement, such as an `if` or a `try`, that is less than the whole file."""
        guard = self._guards.around(self._file.span_of_line(line).start)
        return bool(guard and guard != span_of(self._file.syntax.root))

    def is_excused(self, line: int) -> bool:
        """Whether a comment beside a line says that it may be in error."""
        first, last = self._file.span_of_line(max(line - 1, 1)), self._file.span_of_line(line + 1)
        return self._excuses.any_within(Span(first.start, last.end))

    @property
    def doubtful_names(self) -> set[str]:
        """Every word of a file that the grammar could not read whole, since any of them may be bound."""
        return (
            set(re.findall(r"[\w$]+", self._file.text_in(self._file.module.span))) if self._file.has_errors else set()
        )

    def _add_import(self, captures: Captures) -> None:
        texts = {capture: self._file.name_in(nodes[0]) for capture, nodes in captures.items() if capture != "import"}
        source, original = texts.get("source", ""), texts.get("name", "")
        if "path" in texts:  # its last word is the name
            source, original = source + texts["path"], "".join(re.findall(r"\w+", texts["path"])[-1:])
        binding = Binding(texts.get("alias", original), original, source)
        place = span_of(next(iter(captures.values()))[0])
        self.places.append((binding, place))
        if self._is_at_top(place):
            self.imports.add(binding)

    def _is_at_top(self, span: Span) -> bool:
        return self._file.definition_at(span.start).kind not in FUNCTIONS
