"""Work out what files hold once some of their definitions are put back."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from scopegate import limits
from scopegate.code.definition import Definition
from scopegate.code.pairing import ParsedChange, successors_in
from scopegate.errors import GateError
from scopegate.git.diff import decode
from scopegate.model.change import FileChange
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named
from scopegate.run.restore.files import Item, WorkTree
from scopegate.run.restore.imports import mend_imports
from scopegate.run.restore.point import RestorePoint
from scopegate.run.restore.splice import Splice, Version
from scopegate.run.restore.targets import Target, definitions_named


class Rewrite(NamedTuple):
    """What a file will hold, the `names` that are put back in it, and what the user must know."""

    item: Item | None
    names: Mapping[str, bool]  # whether each comes back, or only goes
    notes: list[str]


class _File(NamedTuple):
    change: FileChange
    old: Version | None
    new: Version | None

    @property
    def parsed(self) -> ParsedChange:
        return ParsedChange(self.change, self.old.parsed if self.old else None, self.new.parsed if self.new else None)


def rewrites(
    targets: Sequence[Target], verdict: Verdict, point: RestorePoint, work: WorkTree, whole: Container[str] = ()
) -> dict[str, Rewrite]:
    """Put back the named definitions, in memory, in the files that do not go back `whole`.

    Raises GateError if one cannot go back without other code.
    """
    if not targets:
        return {}
    written = {file.path: file.as_written.path for file in verdict.files if file.as_written}
    targets = [each._replace(path=written.get(each.path, each.path)) for each in targets]  # the base may have moved it
    files = [_read(file, point, work) for file in _files_involved(targets, verdict)]
    successors = successors_in([file.parsed for file in files])
    chosen: set[Definition] = set()
    for target in targets:
        file = next((each for each in files if target.path in each.change.paths), None)
        if file:
            chosen.update(definitions_named(target, [side.parsed for side in (file.old, file.new) if side]))
        else:  # the file has not changed, and a misspelt name is still an error
            definitions_named(target, [_version(target.path, work.look(target.path)).parsed])
    notes = _take_in_other_ends(chosen, successors)
    found = {}
    for file in files:
        if file.change.path not in whole and (rewrite := _rewrite(file, chosen, successors, work)):
            found[file.change.path] = rewrite._replace(notes=rewrite.notes + notes)
    return found


def _files_involved(targets: Sequence[Target], verdict: Verdict) -> list[FileChange]:
    """The named files, and those with which they have traded definitions."""
    paths = {target.path for target in targets}
    trades = [{*_own(each.file).paths, *_own(each.old_file).paths} for each in verdict.facts.code.definitions]
    while more := {path for trade in trades if trade & paths for path in trade} - paths:
        paths |= more
    return [file for file in map(_own, verdict.files) if not paths.isdisjoint(file.paths)]


def _own(file: FileChange) -> FileChange:
    return file.as_written or file


def _read(file: FileChange, point: RestorePoint, work: WorkTree) -> _File:
    old = _version(file.old.path, point.item(file.old.path)) if file.old else None
    return _File(file, old, _version(file.path, work.look(file.path)) if file.new else None)


def _version(path: str, item: Item | None) -> Version:
    is_file = item and not (item.is_link or item.is_folder or item.is_special)
    content = item.read() if item and is_file else b"\0"
    version = Version(path, content)
    if decode(content) is None or len(content) > limits.PARSED_BYTES or not version.parsed.language.has_definitions:
        raise GateError(f"The definitions of `{path}` cannot be read. Name the file alone to put all of it back.")
    return version


def _take_in_other_ends(chosen: set[Definition], successors: dict[Definition, Definition]) -> list[str]:
    """Add the other side of each chosen definition, so that a move or a rename is undone at both ends.

    One that only resembles a chosen one, under another name, may be new work. It stays, and is no longer its successor.
    """
    notes = []
    for old, new in list(successors.items()):
        is_new_work = old.own_name != new.own_name and not (old.is_named_after_parent or _has_same_code(old, new))
        if old in chosen and new not in chosen and is_new_work:
            notes.append(f"`{new.name}` stays. If it is the new form of `{old.name}`, undo this and name `{new.name}`.")
            for each in old.walk():
                successors.pop(each, None)
    while more := {end for pair in successors.items() if not chosen.isdisjoint(pair) for end in pair} - chosen:
        chosen.update(inner for each in more for inner in each.walk())
    return notes


def _has_same_code(old: Definition, new: Definition) -> bool:
    return [_code(each) for each in old.walk()] == [_code(each) for each in new.walk()]


def _rewrite(
    file: _File, chosen: set[Definition], successors: Mapping[Definition, Definition], work: WorkTree
) -> Rewrite | None:
    coming, going = _outermost(file.old, chosen), _outermost(file.new, chosen)
    names = {each.name: False for each in going} | {each.name: True for each in coming}
    if not names:
        return None
    path, present = file.change.path, work.look(file.change.path)
    if not (file.new and present):
        raise GateError(f"{named(list(names))} went with all of `{path}`. Name the file alone to put it back.")
    if unclear := [each.name for each in going if _has_no_clear_end(each, file.new)]:
        raise GateError(
            f"`{path}` has a syntax error, so the end of {named(unclear)} is not certain. "
            "Mend the error first, or name the file alone to put all of it back."
        )
    old = file.old or Version(path, b"")
    successors = {each: successors[each] for each in old.parsed.definitions if each in successors}
    old.detach_comments(file.new, successors)
    file.new.detach_comments(old, {after: before for before, after in successors.items()})
    successors[old.parsed.module] = file.new.parsed.module
    splice = Splice(old, file.new, successors, chosen)
    _plan_edits(splice, coming, going, successors)
    result = Version(path, splice.content())
    if not _is_exact(splice, result, coming, going):
        raise GateError(
            f"{named(list(names))} cannot be put back without changing other code in `{path}`. "
            "Edit it by hand, or name the definition around it or the whole file."
        )
    mend_imports(splice, result.parsed.by_name, coming)
    mended = Version(path, splice.content())
    if _outline(mended.parsed.definitions) == _outline(result.parsed.definitions) and not _is_worse(mended, result):
        result = mended
    if not file.old and not result.content.strip():  # it was made to hold them
        return Rewrite(None, names, [])
    item = Item(present.mode, partial(bytes, result.content))
    return Rewrite(item, names, list(_loose_ends(splice, result, coming, going)))


def _has_no_clear_end(definition: Definition, version: Version) -> bool:
    """Tell whether an error may have made the parser stop too early, or take in the code that follows."""
    next_line = version.blank_from(definition.lines[-1]).stop + 1
    if version.parsed.has_errors_in(version.parsed.span_of_line(next_line)):
        return True
    if not definition.has_errors:
        return False
    indent = len(version.indent_of(definition))
    inner = version.lines[definition.line : definition.lines[-1]]
    return any(re.match(rb"[ \t]{0,%d}(?!end\s*$)[\w@]" % indent, line) for line in inner)


def _outermost(version: Version | None, chosen: set[Definition]) -> list[Definition]:
    definitions = version.parsed.definitions if version else []
    return [each for each in definitions if each in chosen and each.parent not in chosen]


def _plan_edits(
    splice: Splice, coming: list[Definition], going: list[Definition], successors: Mapping[Definition, Definition]
) -> None:
    in_place = {}
    for each in coming:
        assert each.parent
        holder, successor = successors.get(each.parent), successors.get(each)
        if not holder or holder.file is not splice.new.parsed:
            raise GateError(f"`{each.name}` went with all of `{each.parent.name}`. Name that to put it back.")
        if successor and successor.parent is holder:
            in_place[each] = successor
    removed = set(going) - set(in_place.values())
    for each in removed:
        splice.remove(splice.new.lines_of(each))
    holders = {each.parent for each in removed}
    for old, new in successors.items():
        if new in holders:
            splice.aligned(old)
            # A class that held only `pass` would be left with no body.
            if old.parent and not old.children and removed.issuperset(new.children) and not old.has_body_of(new):
                raise GateError(f"Nothing would be left in `{new.name}`. Name that to put it back.")
    for each in coming:
        assert each.parent
        lines = splice.old.lines_of(each)
        if lines.start in splice.restored:  # it shares its line with the one before it
            continue
        if each in in_place:
            splice.replace(splice.new.lines_of(in_place[each]), lines, each.parent)
        else:
            splice.insert(lines, each.parent)


def _is_exact(splice: Splice, result: Version, coming: list[Definition], going: list[Definition]) -> bool:
    """Read the result again: the chosen definitions must be as they were, and all other code as it is."""
    back, gone = ([inner for each in side for inner in each.walk()] for side in (coming, going))
    wanted = _outline(splice.new.parsed.module.walk()) - _outline(gone) + _outline(back)
    restored = b"".join(splice.old.lines[line] for line in splice.restored)
    is_recoded = not splice.new.content.isascii() and _is_utf8(splice.old.content) != _is_utf8(splice.new.content)
    mixes_encodings = is_recoded and not restored.isascii()
    if mixes_encodings or (_is_worse(result, splice.new) and _is_worse(result, splice.old)):
        return False
    return _outline(result.parsed.module.walk()) == wanted


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content


def _is_worse(one: Version, other: Version) -> bool:
    if len(one.parsed.syntax.errors) > len(other.parsed.syntax.errors):
        return True
    is_well_formed = one.parsed.language.is_well_formed
    return not is_well_formed(one.parsed.source) and is_well_formed(other.parsed.source)


def _outline(definitions: Iterable[Definition]) -> Counter[object]:
    return Counter((each.own_name, len(list(each.ancestors)), _code(each)) for each in definitions)


def _code(definition: Definition) -> object:
    return definition.signature, definition.body_tokens


def _loose_ends(splice: Splice, result: Version, coming: list[Definition], going: list[Definition]) -> Iterator[str]:
    """Tell of names that the file uses, and that nothing in it defines or imports any longer."""
    known = _bound_in(result)
    used = {reference.name for each in coming for reference in each.references}
    gone = {each.own_name for each in going if result.parsed.users_of(each.own_name)}
    if missing := sorted((used & _bound_in(splice.old) | gone) - known):
        yield f"`{result.path}` still uses {named(missing)}, which it no longer defines or imports."


def _bound_in(version: Version) -> set[str]:
    bindings = version.parsed.bindings
    return {each.own_name for each in version.parsed.definitions} | {each.name for each in bindings.imports}
