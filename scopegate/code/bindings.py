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

    `statements` only import or export. `guards` hold code that may not run, or may fail. `others` are names that
    other statements bind. `signs` holds "names" if the file makes names as it runs, and "modules" if it makes those.
    """

    def __init__(self, file: "ParsedFile") -> None:
        self._file = file
        self.imports: set[Binding] = set()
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
        self.guards = Spans(spans["guard"])
        self.excuses = Spans(spans["excuse"])
        self.signs = {capture.removeprefix("makes.") for capture in spans if capture.startswith("makes.")}

    def _add_import(self, captures: Captures) -> None:
        texts = {capture: self._file.name_in(nodes[0]) for capture, nodes in captures.items() if capture != "import"}
        if not self._is_at_top(span_of(next(iter(captures.values()))[0])):
            return
        source, original = texts.get("source", ""), texts.get("name", "")
        if "path" in texts:  # its last word is the name
            source, original = source + texts["path"], "".join(re.findall(r"\w+", texts["path"])[-1:])
        self.imports.add(Binding(texts.get("alias", original), original, source))

    def _is_at_top(self, span: Span) -> bool:
        return self._file.definition_at(span.start).kind not in FUNCTIONS
