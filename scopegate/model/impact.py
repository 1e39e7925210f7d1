"""What the import graph says about a change."""

from typing import NamedTuple


class Importer(NamedTuple):
    path: str
    line: int


class HubChange(NamedTuple):
    """A changed hub. `importers` are its direct importers in the base, outside tests, docs and examples."""

    path: str
    importers: tuple[Importer, ...]


class NewImport(NamedTuple):
    """An import of a file in this repository that `path` did not have before."""

    path: str
    line: int
    target: str
    names: tuple[str, ...] = ()


class Impact(NamedTuple):
    """`reach` is the changed file with the most importers, and their number. `remarks` say what was not read."""

    hubs: tuple[HubChange, ...] = ()
    reach: tuple[str, int] = ("", 0)
    new_imports: tuple[NewImport, ...] = ()
    removed_names: tuple[tuple[str, str], ...] = ()  # (path, name)
    remarks: tuple[str, ...] = ()
