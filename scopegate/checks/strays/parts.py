"""A change cut into parts: one for each changed definition of its source, and one for each other file."""

import re
from collections.abc import Iterator, Mapping, Sequence

from scopegate.checks.strays.terms import Edit, Terms, names_in
from scopegate.checks.strays.ties import JOINED, tie_of_lines
from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.code.parsed import ParsedFile
from scopegate.model.change import FILE_MODE, FileChange, Hunk, Side
from scopegate.model.kinds import Kind
from scopegate.model.vocabulary import Vocabulary
from scopegate.model.words import stems_of

Lines = Mapping[int, str]

_ALIKE_DIFFERENCES = 0.1  # two parts are tied if the names that they bring in or take out are this alike


class Part(Edit):
    """Some changed lines of a file, by number. `change` is the definition that they belong to, if there is one."""

    def __init__(
        self, file: FileChange, change: DefinitionChange | None, removed: Lines, added: Lines, vocabulary: Vocabulary
    ) -> None:
        own = file._replace(hunks=(Hunk(0, 0, tuple(removed.values()), tuple(added.values())),))
        if change:
            source = "" if change.definition.children else change.definition.source.decode(errors="replace")
            own = own._replace(old=None, new=Side(file.path, FILE_MODE, "", source))
        super().__init__(own, (), vocabulary)
        self.path, self.change, self.removed, self.added = file.path, change, removed, added
        self.path_stems = set()  # all the definitions of a file share them
        sides = [side for side in (change.old, change.new) if side and side.parent] if change else []
        self.stems_around = stems_of(" ".join(side.name for side in sides))
        self._defined = {"".join(_identifiers(side.own_name)) for side in sides}  # without marks such as Ruby's `?`
        before, after = "\n".join(removed.values()), "\n".join(added.values())
        self._used = set(_identifiers(f"{before}\n{after}"))
        self._differing = Terms(names_in(before) ^ names_in(after), vocabulary)

    def is_tied_to(self, other: "Part") -> bool:
        """Whether the changed lines of one name the other, or those of both share enough rare names and words."""
        if self._defined & other._used or other._defined & self._used:
            return True
        return self._differing.likeness(other._differing) > _ALIKE_DIFFERENCES or tie_of_lines(self, other) >= JOINED


def parts_of(files: Sequence[FileChange], code: ChangedCode, vocabulary: Vocabulary) -> Iterator[Part]:
    """Imports are left out. They stand together whatever they are for, and would tie strangers."""
    for file in files:
        removed, added = dict(file.removed_lines()), dict(file.added_lines())
        if not is_cut(file, code):
            yield Part(file, None, removed, added, vocabulary)
            continue
        for change in sorted(code.definitions_in(file), key=lambda each: -_depth(each.definition)):
            own_removed = _take(removed, change.old) if change.old and change.old_file is file else {}
            own_added = _take(added, change.new) if change.new and change.file is file else {}
            if own_removed or own_added:
                yield Part(file, change, own_removed, own_added, vocabulary)


def is_cut(file: FileChange, code: ChangedCode) -> bool:
    """Whether a file is cut into definitions. A test file stays whole, so it ties together all that it tests."""
    return file.kind is Kind.SOURCE and code.is_read(file)


def groups_of(parts: Sequence[Part]) -> list[list[Part]]:
    """Join the parts that are tied, directly or through others."""
    groups: list[list[Part]] = []
    for part in parts:
        joined = [group for group in groups if any(map(part.is_tied_to, reversed(group)))]
        apart = [group for group in groups if group not in joined]
        groups = [*apart, [*(member for group in joined for member in group), part]]
    return groups


def _take(lines: dict[int, str], definition: Definition) -> Lines:
    """Take a definition's lines, with the comments above it, out of those that are left."""
    file = definition.file
    taken = {number: lines.pop(number) for number in lines_of(definition) if number in lines}
    taken = {number: text for number, text in taken.items() if text.strip()}
    if definition.parent or not taken:
        return taken
    imports = import_lines(file)
    return {number: text for number, text in taken.items() if number not in imports}


def lines_of(definition: Definition) -> range:
    """A definition's lines, with the comments above it."""
    return range(definition.file.line_at(definition.documented.start), definition.lines.stop)


def import_lines(file: ParsedFile) -> set[int]:
    spans = file.bindings.statements
    return {line for start, end in spans for line in range(file.line_at(start), file.line_at(end - 1) + 1)}


def _depth(definition: Definition) -> int:
    return len(list(definition.ancestors)) if definition.parent else -1


def _identifiers(text: str) -> list[str]:
    return re.findall(r"\w+", text)
