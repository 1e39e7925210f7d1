"""Which changed files name what others add, take away or reshape. Imports miss members, and generated code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.spans import gaps
from scopegate.languages import language_of
from scopegate.model.change import FileChange
from scopegate.model.kinds import Kind
from scopegate.split.cycles import Need

BREAKING = ("removed", "signature", "renamed", "moved")
_WORD = re.compile(r"\w+")


class _Names(NamedTuple):
    """A file's part in a change. It `offers` and `withdraws` names, and its changed code `uses` and `used` others."""

    offers: set[str]
    withdraws: set[str]
    uses: set[str]
    used: set[str]


def needs_by_name(files: Sequence[FileChange], code: ChangedCode) -> Iterator[Need]:
    """A use comes with or after what it names, and a name goes or changes shape only once its old uses have."""
    files = [file for file in files if file.kind in (Kind.SOURCE, Kind.TEST) or language_of(file.path).is_schema]
    names = {file.path: _names(file, code) for file in files}
    offering, withdrawing = defaultdict(list), defaultdict(list)
    for file in files:
        for name in names[file.path].offers:
            offering[name].append(file)
        for name in names[file.path].withdraws:
            withdrawing[name].append(file)
    known = set[str]().union(*(_words([file.old.text or ""]) for file in files if file.old))
    for user in files:
        own = names[user.path]
        for name in own.uses - own.offers:
            for home in (each for each in offering.get(name, ()) if _may_use(user, each)):
                # A name that was about already, or that several files add, may be a namesake.
                is_new = name not in known and len(offering[name]) == 1
                is_firm = is_new or name in names[home.path].withdraws or language_of(home.path).is_schema
                yield Need(user.path, home.path, is_firm)
        for name in own.used:
            yield from (Need(home.path, user.path) for home in withdrawing.get(name, ()) if _may_use(user, home))


def _may_use(user: FileChange, home: FileChange) -> bool:
    own, other = language_of(user.path), language_of(home.path)
    if user is home or own.is_schema or (home.kind is Kind.TEST and user.kind is not Kind.TEST):
        return False
    return other.is_schema or (own.resolver or own.name) == (other.resolver or other.name)


def _names(file: FileChange, code: ChangedCode) -> _Names:
    added, removed = (_words(text for _, text in lines) for lines in (file.added_lines(), file.removed_lines()))
    if language_of(file.path).is_schema:
        return _Names(added - removed, removed - added, set(), set())
    names = _Names(set(), set(), added, removed)
    for each in code.definitions_in(file):
        old = each.old if each.old_file is file else None
        new = each.new if each.file is file else None
        if each.change == "cosmetic":
            continue
        # An argument may change on another line than the name of what is called.
        names.used.update(_own_words(old) if old else ())
        names.uses.update(_own_words(new) if new else ())
        if new and each.change != "body":
            names.offers.update(_called_as(new))
        if old and each.change in BREAKING and not each.only_adds_parameters:
            names.withdraws.update(_called_as(old))
    return names


def _called_as(definition: Definition) -> list[str]:
    """The words by which other files name a definition. A constructor goes by its type."""
    if not definition.parent or definition.kind in ("test", "suite", "extension"):
        return []
    language, names = definition.file.language, [definition.own_name]
    if language.is_private and definition.is_private:  # elsewhere, privacy is a custom that callers may ignore
        return []
    if definition.kind == "constructor":
        names = [definition.owner or definition.parent.own_name]
    return [word for name in names for spelling in language.spellings(name) for word in _WORD.findall(spelling)[:1]]


def _own_words(definition: Definition) -> set[str]:
    spans = gaps(definition.span, [child.span for child in definition.children])
    return _words(map(definition.file.code_in, spans))


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text)}
