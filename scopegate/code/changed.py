"""The code of a change: each file parsed once, and the definitions that changed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from scopegate import limits
from scopegate.code.definition import Definition
from scopegate.code.pairing import DefinitionChange, ParsedChange, definition_changes
from scopegate.code.parsed import ParsedFile
from scopegate.code.reach import Effect, effect_of
from scopegate.code.routes import may_hold_routes
from scopegate.code.syntax import NOT_MARKS
from scopegate.languages import language_of_file
from scopegate.languages.language import Grammar
from scopegate.model.change import LINK_MODE, FileChange, Side
from scopegate.model.kinds import Kind, is_test_data, kind_of
from scopegate.model.paths import name_of

if TYPE_CHECKING:
    from scopegate.code.routes.changes import RouteChanges

_MOST_BYTES_AHEAD = 2_000_000  # some files may turn out to be generated, and parsing those is wasted


class ParsedSides:
    """One ParsedFile for each side of a change, whichever thread asks first."""

    def __init__(self) -> None:
        self._parsed: dict[Side, ParsedFile] = {}

    def of(self, side: Side, file: FileChange | None) -> ParsedFile:
        """`file` is the change that the side belongs to, if any."""
        if side not in self._parsed:
            language = language_of_file(side.path, side.text or "")
            old = self.of(file.old, None) if file and file.old and side is file.new else None
            earlier = old if old and old.language is language else None
            self._parsed.setdefault(side, ParsedFile(language, side.text or "", earlier, file.hunks if file else ()))
        return self._parsed[side]

    def parse_ahead(self, files: Sequence[FileChange]) -> None:
        """Parse the first files of a change. tree-sitter frees the interpreter as it works, so this is worth a thread.

        It starts with the last of them, so that the thread which needs them meets it on the way.
        """
        sources = [file for file in files if file.is_handwritten and _is_source(file.new or file.old)]
        totals = accumulate(len(file.before) + len(file.after) for file in sources)
        sources = [file for file, total in zip(sources, totals, strict=True) if total <= _MOST_BYTES_AHEAD]
        parsed = [self.of(side, file) for file in sources[::-1] for side in (file.old, file.new) if side and side.text]
        grammars = dict.fromkeys(each.language.syntax for each in parsed if isinstance(each.language.syntax, Grammar))
        if not grammars:
            return
        from scopegate.code.grammar import compiled_query

        for grammar in reversed(grammars):
            compiled_query(grammar, "definitions")
        for each in parsed:
            each.prepare()
        for grammar in grammars:
            compiled_query(grammar, "imports")  # most changes touch an import
        for file in sources:  # each of these takes longer to compile than most files take to parse
            if file.old and isinstance(syntax := self.of(file.old, file).language.syntax, Grammar):
                if file.kind is Kind.TEST and not is_test_data(file.path):
                    compiled_query(syntax, "tests")
                elif may_hold_routes(file.old):
                    compiled_query(syntax, "routes")


class ChangedCode:
    """Nothing is parsed until something is asked of it, unless another thread is at work on the same `sides`."""

    def __init__(self, files: Sequence[FileChange] = (), sides: ParsedSides | None = None) -> None:
        self._files, self._parsed = files, sides or ParsedSides()
        self._by_new_side = {file.new: file for file in files if file.new}
        self._by_side = {side: file for file in files for side in (file.old, file.new) if side}
        self._effects: dict[str, Effect] = {}
        self._failures: dict[str, str] = {}

    def parse(self, side: Side | None) -> ParsedFile | None:
        """Parse one side of a file. None for no file, a link, a binary, a file past a limit, or a `failure`."""
        file = self._by_side.get(side) if side else None
        return None if file and self.failure(file) else self._reading(side)

    def failure(self, file: FileChange) -> str:
        """Why a grammar gave no tree for a handwritten file, if so. One side alone would read as all added or lost."""
        if file.path not in self._failures:
            sides = filter(None, map(self._reading, (file.old, file.new))) if file.is_handwritten else ()
            self._failures[file.path] = next((side.failure for side in sides if side.failure), "")
        return self._failures[file.path]

    @cached_property
    def paths(self) -> frozenset[str]:
        return frozenset(path for file in self._files for path in file.paths)

    @cached_property
    def left_out(self) -> list[FileChange]:
        """The files past the limit on parsed source. A syntax tree takes some thirty times the memory of its text."""
        files = [file for file in self._files if file.is_handwritten and any(map(_is_source, (file.old, file.new)))]
        characters = sum(len(file.before) + len(file.after) for file in files)
        if characters * limits.PARSED_BYTES_PER_MARK <= limits.PARSED_BYTES:  # no character counts for more
            return []
        files.sort(key=lambda file: (file.kind is not Kind.TEST, not (file.old and file.new), _size(file)))
        totals = accumulate(map(_size, files))
        return [file for file, total in zip(files, totals, strict=True) if total > limits.PARSED_BYTES]

    @cached_property
    def definitions(self) -> list[DefinitionChange]:
        """What happened to the definitions of the handwritten files that can be read."""
        return definition_changes([self._sides(file) for file in self._files if self.is_read(file)])

    @cached_property
    def routes(self) -> "RouteChanges":
        """The routes that are kept, lost and gained."""
        from scopegate.code.routes.changes import route_changes

        return route_changes(self._files, self)

    def definitions_in(self, file: FileChange) -> list[DefinitionChange]:
        """Those that are in a file, or were."""
        return self._by_path.get(file.path, [])

    def effect_in(self, file: FileChange) -> Effect | None:
        """What the change does to the code that a file already had. None if the file is new, deleted or not read."""
        old, new = self.parse(file.old), self.parse(file.new)
        if file.path not in self._effects and old and new and self.is_read(file):
            self._effects[file.path] = effect_of(self.definitions_in(file), old, new)
        return self._effects.get(file.path)

    def is_read(self, file: FileChange) -> bool:
        """Whether a file's definitions are known, before and after."""
        sides = [self.parse(side) for side in (file.old, file.new) if side]
        return file.is_handwritten and all(side and side.language.has_definitions for side in sides)

    def is_cosmetic(self, file: FileChange) -> bool:
        """Whether only comments and layout change, in a file of any language."""
        old, new = self.parse(file.old), self.parse(file.new)
        if not (old and new) or file.old_path:
            return False
        if self.is_read(file):
            return all(each.change == "cosmetic" for each in self.definitions_in(file))
        return not old.language.has_definitions and old.module.body_tokens == new.module.body_tokens

    def holds_tests(self, file: FileChange) -> bool:
        """Whether a file is a test, or source with tests in it, on either side. Fixtures and samples hold none."""
        if not file.is_handwritten or is_test_data(file.paths[-1]):
            return False
        if any(Kind.TEST in (kind_of(path), kind_of(name_of(path))) for path in file.paths):
            return True
        sides = filter(None, map(self.parse, (file.old, file.new)))
        return any(side.has_inline_tests for side in sides)

    def edits_tests(self, file: FileChange) -> bool:
        """Whether the change alters or removes test code that was there."""
        if not self.holds_tests(file):
            return False
        edited = (each.old for each in self.definitions_in(file) if each.old and each.change != "cosmetic")
        return any(self.is_test_code(file, definition) for definition in edited)

    def is_test_code(self, file: FileChange, definition: Definition) -> bool:
        """Whether a definition of a changed file exists only for testing."""
        if not self.holds_tests(file):
            return False
        is_mixed = file.kind is not Kind.TEST and definition.file.language.inline_tests_cue
        return definition.file.tests.is_test_code(definition) if is_mixed else True

    def misread_lines(self, file: FileChange) -> list[int]:
        """The added lines on which the grammar found an error. The code may be valid, and newer than the grammar."""
        new = self.parse(file.new)
        if not new or not self.is_read(file) or not new.has_errors:
            return []
        return [line for line, _ in file.added_lines() if new.has_errors_in(new.span_of_line(line))]

    def _reading(self, side: Side | None) -> ParsedFile | None:
        if not side or side.text is None or side.mode == LINK_MODE or side in self._sides_left_out:
            return None
        return self._parsed.of(side, self._by_new_side.get(side))

    def _sides(self, file: FileChange) -> ParsedChange:
        return ParsedChange(file, self.parse(file.old), self.parse(file.new))

    @cached_property
    def _sides_left_out(self) -> set[Side | None]:
        return {side for file in self.left_out for side in (file.old, file.new)}

    @cached_property
    def _by_path(self) -> dict[str, list[DefinitionChange]]:
        found = defaultdict(list)
        for each in self.definitions:
            for path in {each.file.path, each.old_file.path}:
                found[path].append(each)
        return found


def _is_source(side: Side | None) -> bool:
    return bool(side and language_of_file(side.path, side.text or "").has_definitions)


def _size(file: FileChange) -> int:
    """Measure both sides in bytes of ordinary source. Dense text counts for more, since each mark becomes a node."""
    text = (file.before + file.after).encode(errors="replace")
    return max(len(text), limits.PARSED_BYTES_PER_MARK * len(text.translate(None, NOT_MARKS)))
