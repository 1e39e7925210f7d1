"""The changed definitions of a file, as patterns of the form PATH::NAME see them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.code.changed import ChangedCode
from scopegate.code.definition import FUNCTIONS, TYPES, VALUES, Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.code.parsed import ParsedFile
from scopegate.model.change import Change, FileChange
from scopegate.model.finding import Evidence

_BINDING_KINDS = (*FUNCTIONS, *TYPES, *VALUES)  # an extension only adds to the type that it names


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
            is_new = _is_new(definition, each, is_new_path=not file.old or path != file.old.path)
            touched = Touched(definition.name, inner, is_new, evidence_of(definition, each, change))
            found.setdefault(touched.name, touched)
    if path == file.path:
        for touched in _rebound(file, change, code):
            found.setdefault(touched.name, touched)
    return list(found.values())


def _rebound(file: FileChange, change: Change, code: ChangedCode) -> Iterator[Touched]:
    """The definitions that keep their text, though a name that they have or use now stands for something else."""
    old, new = code.parse(file.old), code.parse(file.new)
    if not (old and new):
        return
    if new.language.redefines:
        for name in sorted(_imported(new) - _imported(old)):
            if name in old.by_name and name in new.by_name:
                yield _touched(new.by_name[name][0], "an import takes its name", file, change)
    for name in sorted({*_defined_instead(old, new, code.definitions_in(file)), *_aliased_anew(old, new, code)}):
        for user in new.users_of(name):
            if user.name in old.by_name and _refers_to(user, name):
                yield _touched(user, f"the `{name}` that it uses is replaced", file, change)


def _defined_instead(old: ParsedFile, new: ParsedFile, changes: Sequence[DefinitionChange]) -> set[str]:
    """The imported names that a new definition takes over. Beside its import, it may be only an overload."""
    added = (each.definition for each in changes if each.change == "added")
    names = {each.name for each in added if each.kind in _BINDING_KINDS} & _imported(old)
    return names if new.language.redefines else names - _imported(new)


def _aliased_anew(old: ParsedFile, new: ParsedFile, code: ChangedCode) -> Iterator[str]:
    """The imported names that become the alias of another name, unless the change renames the one to the other."""
    originals = defaultdict(set)
    for binding in old.bindings.imports:
        originals[binding.name].add(binding.original)
    for name, original, source in new.bindings.imports:
        if source and name in originals and original not in ("", "default", name, *originals[name]):
            renamed = (each for each in code.definitions if each.change == "renamed")
            if not any(each.old and each.old.name in originals[name] for each in renamed):
                yield name


def _imported(file: ParsedFile) -> set[str]:
    return {binding.name for binding in file.bindings.imports if binding.source}


def _refers_to(user: Definition, name: str) -> bool:
    """Whether it uses the bare name, and does not just have that word in a string or after a dot."""
    return any(each.name == name and not each.receiver for each in user.references)


def _touched(definition: Definition, how: str, file: FileChange, change: Change) -> Touched:
    evidence = Evidence.after(change, file.path, definition.line, f"`{definition.name}`: {how}")
    return Touched(definition.name, (), False, evidence)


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
    if definition.file.language.redefines and len(definition.namesakes) > 1:
        return False
    return change.change in ("added", "renamed", "moved") and not _replaces_a_function(definition)


def _replaces_a_function(definition: Definition) -> bool:
    """Whether it is a second body for a function outside it, or holds one, as a reopened class does."""
    if definition.file.language.has_overloads:
        return False
    own = set(definition.walk())
    return any(_are_rivals(each, other) for each in own for other in each.namesakes if other not in own)


def _are_rivals(one: Definition, other: Definition) -> bool:
    """A getter and its setter share a name in peace, as do a static method and an instance's."""
    if not all(each.kind in FUNCTIONS and each.kind != "test" and each.body for each in (one, other)):
        return False
    return not one.is_member or one.modifiers == other.modifiers


def evidence_of(definition: Definition, each: DefinitionChange, change: Change) -> Evidence:
    note = f"`{definition.name}`: {each.change}"
    if definition is each.old:
        return Evidence.before(change, each.old_file.paths[-1], definition.line, note)
    if not definition.parent or not each.old or not (hunks := each.hunks):
        return Evidence.after(change, each.file.path, each.line, note)
    if hunks[0].added or each.old_file is not each.file:
        return Evidence.after(change, each.file.path, max(hunks[0].new_start, definition.lines.start), note)
    return Evidence.before(change, each.file.paths[-1], hunks[0].old_start, note)
