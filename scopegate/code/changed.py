"""The code of a change: each file parsed once, and the definitions that changed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate

from scopegate import limits
from scopegate.code.definition import Definition
from scopegate.code.pairing import DefinitionChange, ParsedChange, definition_changes
from scopegate.code.parsed import ParsedFile
from scopegate.code.reach import Effect, effect_of
from scopegate.languages import language_of_file
from scopegate.model.change import LINK_MODE, FileChange, Side
from scopegate.model.kinds import Kind, is_test_data, kind_of
from scopegate.model.paths import name_of

_MOST_BYTES_AHEAD = 2_000_000  # some files may turn out to be generated, and parsing those is wasted


def parse_ahead(files: Sequence[FileChange]) -> dict[Side, ParsedFile]:
    """Parse the first files of a change. tree-sitter frees the interpreter as it works, so this is worth a thread."""
    # Python 3.11 locks a cached property for its whole class, so this uses none that a waiting thread may be in.
    parsed, room = {}, _MOST_BYTES_AHEAD
    for side in (side for file in files if file.is_handwritten for side in (file.old, file.new) if side):
        if side.text is None or not _is_source(side):
            continue
        if (room := room - side.size) < 0:
            break
        parsed[side] = ParsedFile(language_of_file(side.path, side.text), side.text)
        parsed[side].prepare()
    return parsed


class ChangedCode:
    """Nothing is parsed until something is asked of it. `ahead` waits for the files that are being parsed already."""

    def __init__(self, files: Sequence[FileChange] = (), ahead: Callable[[], dict[Side, ParsedFile]] = dict) -> None:
        self._files, self._ahead = files, ahead
        self._effects: dict[str, Effect] = {}

    def parse(self, side: Side | None) -> ParsedFile | None:
        """Parse one side of a file. None for no file, a link, a binary, or a file past a limit."""
        if not side or side.text is None or side.mode == LINK_MODE or side in self._sides_left_out:
            return None
        if side not in self._parsed:
            self._parsed[side] = ParsedFile(language_of_file(side.path, side.text), side.text)
        return self._parsed[side]

    @cached_property
    def left_out(self) -> list[FileChange]:
        """The files past the limit on parsed source. A syntax tree takes some thirty times the memory of its text."""
        files = [file for file in self._files if file.is_handwritten and any(map(_is_source, (file.old, file.new)))]
        if sum(map(_size, files)) <= limits.PARSED_BYTES:
            return []
        files.sort(key=lambda file: (file.kind is not Kind.TEST, not (file.old and file.new), _size(file)))
        totals = accumulate(map(_size, files))
        return [file for file, total in zip(files, totals, strict=True) if total > limits.PARSED_BYTES]

    @cached_property
    def definitions(self) -> list[DefinitionChange]:
        """What happened to the definitions of the handwritten files that can be read."""
        return definition_changes([self._sides(file) for file in self._files if self.is_read(file)])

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

    def _sides(self, file: FileChange) -> ParsedChange:
        return ParsedChange(file, self.parse(file.old), self.parse(file.new))

    @cached_property
    def _sides_left_out(self) -> set[Side | None]:
        return {side for file in self.left_out for side in (file.old, file.new)}

    @cached_property
    def _parsed(self) -> dict[Side, ParsedFile]:
        return self._ahead()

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
    return len(file.before) + len(file.after)
