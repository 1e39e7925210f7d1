"""What the import graph says about a change."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from scopegate.model.change import Side
from scopegate.model.policy import Hubs
from scopegate.model.wording import named

if TYPE_CHECKING:  # the edit hook needs no model of code
    from scopegate.code.definition import Definition
    from scopegate.code.pairing import DefinitionChange

MOST_USES = 8  # shown for one hub
MOST_BROKEN = 100  # importers confirmed for one culprit
MOST_STALE = 11  # uses confirmed for one definition: a finding shows no more


class Importer(NamedTuple):
    path: str
    line: int


class Use(NamedTuple):
    """A line that uses the definition `name` of another file, itself or `through` a definition there that uses it."""

    path: str
    line: int
    name: str
    through: str = ""

    @property
    def said(self) -> str:
        """The use in words, to follow its place."""
        return f"uses {named([self.name])}" + (f" through {named([self.through])}" if self.through else "")


class ChangedName(NamedTuple):
    """Something that changed in a hub. `how` is a kind of change to a definition, or "import" or "statements"."""

    name: str
    how: str


class HubChange(NamedTuple):
    """A changed hub. `importers` are its direct importers in the base, outside tests, docs and examples.

    `affected` are those that use something which changed. `names` is empty where the definitions are not known.
    `uses` is a sample of their uses, the most telling first. If none is direct, they go `through` these definitions.
    """

    path: str
    importers: tuple[Importer, ...]
    affected: tuple[Importer, ...] = ()
    names: tuple[ChangedName, ...] = ()
    only_adds: bool = False
    uses: tuple[Use, ...] = ()
    through: tuple[str, ...] = ()


class BrokenImport(NamedTuple):
    """An import in `path` that fails because `culprit` changed. With no `names`, the whole module is missing."""

    culprit: str
    path: str
    line: int
    target: str = ""
    names: tuple[str, ...] = ()


class StaleUse(NamedTuple):
    """A use that fitted a definition before the change, and what is wrong with it now."""

    path: str
    line: int
    fault: str
    is_certain: bool


class StaleDefinition(NamedTuple):
    """A changed definition with its stale uses, the certain first. `unread` files mention it, and were not read."""

    change: "DefinitionChange"
    uses: tuple[StaleUse, ...]
    unread: int = 0


class NewImport(NamedTuple):
    """An import of a file in this repository that `path` did not have before."""

    path: str
    line: int
    target: str
    names: tuple[str, ...] = ()


class UndeclaredImport(NamedTuple):
    """A new import of a package that no manifest declares."""

    path: str
    line: int
    package: str


class Dependency(NamedTuple):
    """A file that a test imports, the names that it takes, and the changed files that the file itself depends on."""

    target: str
    names: tuple[str, ...]
    behind: frozenset[str]


class Support(NamedTuple):
    """The test code around a change. `imports` maps each file of it to the others that it uses, before or after.

    `unchanged` holds those outside the change. `users` are the tests among them that use a changed helper.
    """

    imports: Mapping[str, tuple[str, ...]] = {}
    unchanged: Mapping[str, Side] = {}
    users: tuple[str, ...] = ()


class Impact(NamedTuple):
    """`reach` is the changed file with the most importers, and their number. `remarks` say what was not read.

    `test_imports` maps each changed test to the changed files that it imports. `dependencies` holds the imports, in
    the base, of each test that loses lines. `users` holds the source files that use each changed definition there.
    """

    hubs: tuple[HubChange, ...] = ()
    reach: tuple[str, int] = ("", 0)
    new_imports: tuple[NewImport, ...] = ()
    undeclared: tuple[UndeclaredImport, ...] = ()
    removed_names: tuple[tuple[str, str], ...] = ()  # (path, name)
    remarks: tuple[str, ...] = ()
    broken: tuple[BrokenImport, ...] = ()
    stale: tuple[StaleDefinition, ...] = ()
    test_imports: Mapping[str, tuple[str, ...]] = {}
    dependencies: Mapping[str, tuple[Dependency, ...]] = {}
    users: Mapping["Definition", frozenset[str]] = {}
    tests_with_new_literals: Mapping["Definition", tuple[Side, ...]] = {}  # by the function that gains them
    vocabulary: str = ""
    support: Support = Support()
    layers_hubs: Mapping[tuple[str, Hubs], tuple[HubChange, ...]] = {}  # by each layer's folder and `hubs`

    def affected_by(self, change: "DefinitionChange") -> frozenset[str]:
        """Find the files that use a changed definition, unless they cannot notice the change."""
        if not (change.old and change.old.parent) or change.change == "cosmetic":
            return frozenset()
        users = self.users.get(change.old, frozenset())
        if users and change.only_adds_parameters and not change.changes_body:
            return frozenset()
        return users
