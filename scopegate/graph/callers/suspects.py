"""The definitions whose users a change may break. A warm check that has none imports no more of this package."""

from collections.abc import Iterator
from typing import NamedTuple

from scopegate.code.changed import ChangedCode
from scopegate.code.definition import Definition
from scopegate.code.pairing import DefinitionChange
from scopegate.languages.language import Grammar

_NEVER_NAMED = ("test", "suite", "module", "extension")


class Suspect(NamedTuple):
    """A definition as it was, and the change that took it away or gave it other parameters."""

    old: Definition
    change: DefinitionChange

    @property
    def places(self) -> set[tuple[str, str]]:
        """The files of the head, each with a dotted name, in which a use that was not updated would look for it."""
        change, new = self.change, self.change.new
        places = {(change.old_file.path, self.old.name)}
        if new and new.own_name == self.old.own_name:
            places.add((change.file.path, new.name))
        return places


def suspects_in(code: ChangedCode) -> Iterator[Suspect]:
    for change in code.definitions:
        old = change.old
        if not old or change.change in ("body", "cosmetic") or old.kind in _NEVER_NAMED:
            continue
        if isinstance(old.file.language.syntax, Grammar) and not old.has_errors and not _keeps_its_users(old, change):
            yield Suspect(old, change)


def _keeps_its_users(old: Definition, change: DefinitionChange) -> bool:
    new = change.new
    if not new or new.name != old.name or change.file is not change.old_file:
        return old.is_implicit and old.kind != "constructor" and not old.owner  # whatever it overrode takes its place
    if old.signature.parameters == new.signature.parameters or change.only_adds_parameters:
        return True
    return [(each.name, each.kind) for each in old.parameters] == [(each.name, each.kind) for each in new.parameters]
