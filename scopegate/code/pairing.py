"""Pair the definitions before a change with those after it, across all its files."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from scopegate.code.definition import FUNCTIONS, TYPES, VALUES, Definition
from scopegate.code.parsed import ParsedFile
from scopegate.model.change import FileChange, Hunk
from scopegate.model.matching import Matching
from scopegate.model.similarity import identifiers_in

# The kinds of change, in the order in which they matter to a reviewer.
CHANGES = ("removed", "signature", "renamed", "moved", "body", "added", "cosmetic")
_TELLING_LENGTH = 40  # shorter code, such as `return None`, does not tell one definition from another
_ALIKE_WHEN_MOVED, _ALIKE_WHEN_RENAMED = 0.5, 0.7


class ParsedChange(NamedTuple):
    """A changed file, parsed on each side that it has."""

    file: FileChange
    old: ParsedFile | None
    new: ParsedFile | None


class DefinitionChange(NamedTuple):
    """What happened to one definition. `file` is where it now stands, or stood; `old_file` is where it came from."""

    file: FileChange
    old_file: FileChange
    old: Definition | None
    new: Definition | None
    change: str

    @property
    def definition(self) -> Definition:
        """The definition after the change, or as it was if it is removed."""
        definition = self.new or self.old
        assert definition
        return definition

    @property
    def line(self) -> int:
        """The line of its name. For the code outside all definitions, it is the first line that changed there."""
        definition = self.definition
        if definition.parent:
            return definition.line
        lines = (line for line, _ in (self.file.added_lines() if self.new else self.file.removed_lines()))
        own = (
            line
            for line in lines
            if definition.file.is_code(line) and definition.file.definition_on(line) is definition
        )
        return next(own, 1)

    @property
    def changes_body(self) -> bool:
        return bool(self.old and self.new and not self.old.has_body_of(self.new))

    @property
    def only_adds_parameters(self) -> bool:
        """Whether the old parameters stay as they were, and callers may leave out those that follow them."""
        if (
            self.change != "signature"
            or not (self.old and self.new)
            or self.old.signature.rest != self.new.signature.rest
        ):
            return False
        old, new = self.old.parameters, self.new.parameters
        added = [parameter for parameter in new if parameter not in old]
        if not added or any(parameter.kind == "required" for parameter in added):
            return False
        fixed = tuple(parameter for parameter in old if parameter.kind != "keywords")
        return new[: len(fixed)] == fixed and len(new) == len(old) + len(added)

    @property
    def hunks(self) -> Sequence[Hunk]:
        """The hunks of `file` that touch its lines."""
        hunks, lines = self.file.hunks, self.definition.lines
        extent: Callable[[Hunk], range] = attrgetter("new_lines" if self.new else "old_lines")
        first = bisect_left(hunks, lines.start, key=lambda hunk: max(extent(hunk).stop - 1, extent(hunk).start))
        return hunks[first : bisect_left(hunks, lines.stop, key=lambda hunk: extent(hunk).start)]


def definition_changes(files: Sequence[ParsedChange]) -> list[DefinitionChange]:
    """List only the innermost changed definitions, and one that comes or goes whole only once."""
    homes = {side: each.file for each in files for side in (each.old, each.new) if side}
    matching = _paired(files, homes)
    changes = [*_edits(_successors(matching, files), homes), *_unpaired(matching, files, homes)]
    holders = {outer for change in changes for side in (change.old, change.new) if side for outer in _around(side)}
    return [each for each in changes if each.change != "cosmetic" or holders.isdisjoint((each.old, each.new))]


def successors_in(files: Sequence[ParsedChange]) -> dict[Definition, Definition]:
    """Map each old definition that lives on, changed or not, to its new form."""
    homes = {side: each.file for each in files for side in (each.old, each.new) if side}
    return _successors(_paired(files, homes), files)


def _successors(matching: Matching[Definition], files: Sequence[ParsedChange]) -> dict[Definition, Definition]:
    return dict(matching.pairs) | {each.old.module: each.new.module for each in files if each.old and each.new}


def _paired(files: Sequence[ParsedChange], homes: Mapping[ParsedFile, FileChange]) -> Matching[Definition]:
    """Pair by the surest sign first: the same name in the same file, then the same code, then similar code."""
    matching = Matching(
        (definition for each in files if each.old for definition in each.old.definitions),
        (definition for each in files if each.new for definition in each.new.definitions),
    )

    def home(definition: Definition) -> str:
        return homes[definition.file].path

    turns = {each: turn for side in homes for namesakes in side.by_name.values() for turn, each in enumerate(namesakes)}

    def by_name(each: Definition) -> object:
        count = len(each.namesakes)
        return home(each), each.name, count > 1 and (count, turns[each], each.source)

    matching.pair_by(by_name)
    # Namesakes with one signature stand in different branches, so only their order tells them apart.
    matching.pair_by(lambda each: (home(each), each.name, len(each.namesakes), turns[each], each.signature))
    matching.pair_by(lambda each: (home(each), each.name, each.source))
    matching.pair_by(lambda each: (home(each), each.name, each.signature, each.body_tokens))
    matching.pair_by(lambda each: (home(each), each.name, each.signature))
    matching.pair_by(lambda each: (home(each), each.name, _family(each)))
    matching.pair_by(lambda each: (home(each), each.name))
    matching.pair_by(lambda each: (each.name, _whole(each)))
    matching.pair_by(lambda each: (home(each), each.name.removesuffix(each.own_name), _whole(each)))
    matching.pair_by(lambda each: _whole(each) if _is_telling(each) else each)
    matching.pair_alike(_words, _ALIKE_WHEN_MOVED, lambda old, new: _are_kin(old, new) and old.own_name == new.own_name)
    matching.pair_alike(_words, _ALIKE_WHEN_RENAMED, lambda old, new: _are_kin(old, new) and home(old) == home(new))
    while _pair_members(matching):
        pass
    return matching


def _pair_members(matching: Matching[Definition]) -> bool:
    """Let members follow their type, once that is paired. Returns whether any did."""
    successors, count = dict[Definition | None, Definition](matching.pairs), len(matching.pairs)

    def place(member: Definition) -> object:
        return successors.get(member.parent, member.parent), member.is_named_after_parent or member.own_name

    matching.pair_by(place)
    return len(matching.pairs) > count


def _edits(
    successors: Mapping[Definition, Definition], homes: Mapping[ParsedFile, FileChange]
) -> Iterator[DefinitionChange]:
    for old, new in successors.items():
        old_file, file = homes[old.file], homes[new.file]
        is_elsewhere = old_file is not file or file.old_path or old.name != new.name
        if old.own_name != new.own_name and not (old.is_named_after_parent and new.is_named_after_parent):
            change = "renamed"
        elif is_elsewhere and old.parent and not (old.parent.parent and successors.get(old.parent) is new.parent):
            change = "moved"
        elif old.source == new.source and not (old.section or (old.wrapper and len(old.wrapper.members) > 1)):
            continue
        elif not old.has_signature_of(new):
            change = "signature"
        elif not old.has_body_of(new):
            change = "body"
        elif old.source != new.source and old.own_name == new.own_name:
            change = "cosmetic"
        else:
            continue
        yield DefinitionChange(file, old_file, old, new, change)


def _unpaired(
    matching: Matching[Definition], files: Sequence[ParsedChange], homes: Mapping[ParsedFile, FileChange]
) -> Iterator[DefinitionChange]:
    opposites = {one: other for _, old, new in files for one, other in ((old, new), (new, old)) if one}
    gone = [each.old.module for each in files if each.old and not each.new and each.old.module.body_tokens]
    come = [each.new.module for each in files if each.new and not each.old and each.new.module.body_tokens]
    for definitions, change in ((gone + matching.lost, "removed"), (come + matching.fresh, "added")):
        # Methods that come in an extension are listed by themselves, since their type is not new.
        whole = {each for each in definitions if each.parent and each.kind != "extension"}
        for each in definitions:
            opposite = opposites[each.file]
            is_misread = opposite and opposite.has_errors and each.source in opposite.source
            if each.parent not in whole and not is_misread and (each.kind != "extension" or not each.children):
                file = homes[each.file]
                old, new = (each, None) if change == "removed" else (None, each)
                yield DefinitionChange(file, file, old, new, change)


def _around(definition: Definition) -> list[Definition]:
    return [*definition.ancestors, definition.file.module] if definition.parent else []


def _family(definition: Definition) -> object:
    """A function may become a method, but not a type."""
    return next((kinds for kinds in (TYPES, FUNCTIONS, VALUES) if definition.kind in kinds), definition.kind)


def _whole(definition: Definition) -> object:
    """All its code but its own name."""
    inner = [
        (each.is_named_after_parent or each.own_name, each.signature, each.body_tokens) for each in definition.walk()
    ]
    return _family(definition), inner[0][1:], tuple(inner[1:])


def _is_telling(definition: Definition) -> bool:
    body = definition.body
    return bool(body and len("".join(definition.file.code_in(body).split())) >= _TELLING_LENGTH)


def _are_kin(old: Definition, new: Definition) -> bool:
    return _family(old) == _family(new) and old.file.language.name == new.file.language.name


def _words(definition: Definition) -> frozenset[str]:
    if not _is_telling(definition):
        return frozenset()
    return identifiers_in(definition.file.code_in(definition.span)) - {definition.own_name}
