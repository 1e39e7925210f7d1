"""What the import graph says about a change."""

from collections.abc import Mapping
from typing import NamedTuple

MOST_BROKEN = 100  # importers confirmed for one culprit


class Importer(NamedTuple):
    path: str
    line: int


class ChangedName(NamedTuple):
    """A definition that changed. `how` is "body", "signature", "moved" or "removed"; `line` is where it now stands.

    `members` are the methods of a class whose signatures changed.
    """

    name: str
    how: str
    line: int | None = None
    imported: bool = False
    members: tuple[str, ...] = ()


class HubChange(NamedTuple):
    """A changed hub. `importers` are its direct importers in the base, outside tests, docs and examples.

    `affected` are those that import something which changed. `names` is empty in a language with no outlines.
    """

    path: str
    importers: tuple[Importer, ...]
    affected: tuple[Importer, ...] = ()
    names: tuple[ChangedName, ...] = ()
    only_adds: bool = False


class BrokenImport(NamedTuple):
    """An import in `path` that fails because `culprit` changed. With no `names`, the whole module is missing."""

    culprit: str
    path: str
    line: int
    target: str = ""
    names: tuple[str, ...] = ()


class NewImport(NamedTuple):
    """An import of a file in this repository that `path` did not have before."""

    path: str
    line: int
    target: str
    names: tuple[str, ...] = ()


class Impact(NamedTuple):
    """`reach` is the changed file with the most importers, and their number. `remarks` say what was not read.

    `test_imports` maps each changed test to the changed files that it imports.
    """

    hubs: tuple[HubChange, ...] = ()
    reach: tuple[str, int] = ("", 0)
    new_imports: tuple[NewImport, ...] = ()
    removed_names: tuple[tuple[str, str], ...] = ()  # (path, name)
    remarks: tuple[str, ...] = ()
    broken: tuple[BrokenImport, ...] = ()
    test_imports: Mapping[str, tuple[str, ...]] = {}
    vocabulary: str = ""
