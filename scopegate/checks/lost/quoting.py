"""Where a changed file only shows text, and does not mean it."""

from functools import cached_property

from scopegate.code.spans import Spans
from scopegate.languages.language import Grammar
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.kinds import suffix_of

_SHOWN = ("fence", "code_block", "html_block")


def is_markdown(path: str) -> bool:
    return suffix_of(path) in ("md", "mdx", "mdc", "markdown")


class Quotations:
    """The strings and comments of a file after the change, or its blocks of code if it is a document."""

    def __init__(self, facts: Facts, file: FileChange) -> None:
        self._file, self._parsed = file, facts.code.parse(file.new)

    @property
    def are_known(self) -> bool:
        """Whether a grammar reads all of the file, and not just the scripts in a page."""
        syntax = self._parsed and self._parsed.language.syntax
        return isinstance(syntax, Grammar) and not syntax.scripts

    def hold(self, line: int) -> bool:
        """Whether a line starts inside one of them."""
        if is_markdown(self._file.path):
            return line in self._shown_lines
        if not self._parsed:
            return False
        start = self._parsed.span_of_line(line).start
        if self._parsed.language.role == "prose":
            return self._parsed.source[start : start + 1] in b" \t"  # reStructuredText indents its blocks
        around = self._strings.around(start) or self._parsed.comments.around(start)
        return bool(around and around.start < start)

    @cached_property
    def _strings(self) -> Spans:
        return Spans(self._parsed.syntax.strings if self._parsed else ())

    @cached_property
    def _shown_lines(self) -> set[int]:
        from scopegate.model.commonmark import blocks_of  # slow to import, and rarely needed

        blocks = blocks_of(self._file.after)
        shown = (
            block.map for block in blocks if block.type in _SHOWN and not block.content.lstrip().startswith("<!--")
        )
        return {line + 1 for span in shown if span for line in range(*span)}
