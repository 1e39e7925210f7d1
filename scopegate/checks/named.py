"""The changed definitions of a file, as patterns of the form PATH::NAME see them."""

from collections.abc import Iterator
from typing import NamedTuple

from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.model.change import Change, FileChange
from scopegate.model.finding import Evidence


class Touched(NamedTuple):
    """A definition that a change touches at one path. It `is_new` if it takes the place of nothing that was there.

    `inner` are the names nested in it that come, go or move with it.
    """

    name: str
    inner: tuple[str, ...]
    is_new: bool
    evidence: Evidence


def touched_at(path: str, file: FileChange, change: Change, code: ChangedCode) -> list[Touched] | None:
    """List what changes at one end of a file's change, cosmetic edits aside. None if the file cannot be read so."""
    if not code.is_read(file) or (file.old and file.new and file.old.mode != file.new.mode):
        return None
    found: dict[str, Touched] = {}
    for each in code.definitions_in(file):
        for definition in _sides_at(path, each) if each.change != "cosmetic" else ():
            is_whole = each.change not in ("body", "signature")
            inner = tuple(nested.name for nested in definition.walk()) if is_whole and definition.parent else ()
            is_new = _is_new(definition, each, code.parse(file.old) is None or path != file.paths[-1])
            found.setdefault(
                definition.name, Touched(definition.name, inner, is_new, _evidence(definition, each, change))
            )
    return list(found.values())


def _sides_at(path: str, change: DefinitionChange) -> Iterator[Definition]:
    if change.new and change.file.path == path:
        yield change.new
    is_elsewhere = change.change in ("removed", "renamed", "moved")
    if change.old and is_elsewhere and change.old_file.paths[-1] == path:
        yield change.old


def _is_new(definition: Definition, change: DefinitionChange, is_new_path: bool) -> bool:
    """Imports count as new. A definition does not if it replaces an earlier one of its name."""
    if definition is change.old:
        return not definition.parent  # a deleted file's imports go with its definitions
    if is_new_path:
        return True
    if not definition.parent:
        return bool(change.old and change.old.has_statements_of(definition))
    replaces = definition.file.language.redefines and len(definition.namesakes) > 1
    return change.change in ("added", "renamed", "moved") and not replaces


def _evidence(definition: Definition, each: DefinitionChange, change: Change) -> Evidence:
    note = f"`{definition.name}`: {each.change}"
    if definition is each.old:
        return Evidence.before(change, each.old_file.paths[-1], definition.line, note)
    if not definition.parent or not each.old or not (hunks := each.hunks):
        return Evidence.after(change, each.file.path, each.line, note)
    if hunks[0].added or each.old_file is not each.file:
        return Evidence.after(change, each.file.path, max(hunks[0].new_start, definition.lines.start), note)
    return Evidence.before(change, each.file.paths[-1], hunks[0].old_start, note)
