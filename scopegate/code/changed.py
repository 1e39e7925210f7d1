"""The code of a change: each file parsed once, and the definitions that changed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from scopegate.code.changes import DefinitionChange, ParsedChange, definition_changes
from scopegate.code.parsed import ParsedFile
from scopegate.languages import language_of_file
from scopegate.model.change import LINK_MODE, FileChange, Side


class ChangedCode:
    """Nothing is parsed until something is asked of it."""

    def __init__(self, files: Sequence[FileChange] = ()) -> None:
        self._files = files
        self._parsed: dict[tuple[str, str, str], ParsedFile] = {}

    def parse(self, side: Side | None) -> ParsedFile | None:
        """None for no file, a link, a binary or a file too large to read."""
        if not side or side.text is None or side.mode == LINK_MODE:
            return None
        key = (side.path, side.id, side.text)
        if key not in self._parsed:
            self._parsed[key] = ParsedFile(language_of_file(side.path, side.text), side.text)
        return self._parsed[key]

    @cached_property
    def definitions(self) -> list[DefinitionChange]:
        """What happened to the definitions of the handwritten files that can be read."""
        return definition_changes([self._sides(file) for file in self._files if self.is_read(file)])

    def definitions_in(self, file: FileChange) -> list[DefinitionChange]:
        """Those that are in a file, or were."""
        return self._by_path.get(file.path, [])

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

    def _sides(self, file: FileChange) -> ParsedChange:
        return ParsedChange(file, self.parse(file.old), self.parse(file.new))

    @cached_property
    def _by_path(self) -> dict[str, list[DefinitionChange]]:
        found = defaultdict(list)
        for each in self.definitions:
            for path in {each.file.path, each.old_file.path}:
                found[path].append(each)
        return found
