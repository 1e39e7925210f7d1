"""What a migration does on the way up, whatever it is written in."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Action(StrEnum):
    DROPS = "drops"
    DROPS_SCHEMA = "drops_schema"
    EMPTIES = "empties"  # every row, or every value of a column
    DELETES = "deletes"  # some rows
    DESTROYS = "destroys"  # by a call that the policy names
    CREATES = "creates"
    MENTIONS = "mentions"  # a column, in its table's block, by a call that may add it
    RENAMES = "renames"  # either end of it
    COPIES = "copies"  # from the table
    WRITES = "writes"


DESTRUCTIVE = (Action.DROPS, Action.DROPS_SCHEMA, Action.EMPTIES, Action.DELETES, Action.DESTROYS)


class SchemaStep(NamedTuple):
    """One operation. A name that is not known is empty. A step that `is_computed` makes a name as it runs.

    One that `is_conditional` has an `IF EXISTS` or an `IF NOT EXISTS`.
    """

    action: Action
    line: int
    table: str = ""
    column: str = ""
    is_computed: bool = False
    is_conditional: bool = False

    @property
    def target(self) -> tuple[str, str]:
        return self.table.lower(), self.column.lower()


class WayUp(NamedTuple):
    """`words` are its code without comments and layout. `all_words` take in the way down too, for comparing."""

    steps: Sequence[SchemaStep] = ()
    words: Sequence[str] = ()
    all_words: Sequence[str] = ()
    is_misread: bool = False
