from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from scopegate.model.author import Author
from scopegate.model.change import Change, Side
from scopegate.model.context import Context
from scopegate.model.drafts import Drafts
from scopegate.model.impact import Impact
from scopegate.model.policy import Policy
from scopegate.model.rule import Rule
from scopegate.model.scope import Scopes

if TYPE_CHECKING:
    from scopegate.code.changed import ChangedCode
    from scopegate.model.since import Since
    from scopegate.model.undoing import Undoing


class Storage(NamedTuple):
    """How a text is saved: its encoding, whether it has UTF-8's byte-order mark, and its line ends of each kind."""

    encoding: str
    has_mark: bool
    crlf: int
    lf: int


class _NoCode:
    """Stands for the code of no files. The edit hook judges a path alone, and need not load the model of code."""

    def __getattr__(self, name: str) -> object:
        from scopegate.code.changed import ChangedCode

        return getattr(ChangedCode(), name)


class Facts(NamedTuple):
    """All that a check may know.

    `packs` are the built-in rules. `unchanged_tooling` holds the text of the workflows and settings that give a changed
    one its meaning. `codeowners` is the path of the base's CODEOWNERS, when such a file changes.
    """

    change: Change
    policy: Policy = Policy()
    context: Context = Context()
    scopes: Scopes = Scopes()
    author: Author = Author()
    impact: Impact = Impact()
    code: "ChangedCode" = cast("ChangedCode", _NoCode())
    packs: tuple[Rule, ...] = ()
    unchanged_tooling: Mapping[str, str] = {}
    codeowners: str | None = None
    policy_problem: str = ""  # what is wrong with the policy that the change would leave
    drafts: Drafts = Drafts()
    undoings: "tuple[Undoing, ...]" = ()  # asked for or not
    since: "Since | None" = None  # for reports alone, if the context has a review
    is_history_partial: bool = False  # some recent version of a changed file was not compared
    added_folders: frozenset[str] = frozenset()
    base_folders: Mapping[str, tuple[str, ...]] = {}  # the names in each folder above a new file
    ignored: Mapping[str, str] = {}  # by new path, the pattern with which the base ignores it
    storage: Mapping[Side, Storage] = {}  # of both sides of a file, if they may differ
    bot_written: Mapping[str, str] = {}  # by generated path, the bot that usually writes it
    removed_folders: frozenset[str] = frozenset()
    new_hosts: Mapping[str, Mapping[str, int | None]] = {}  # by changed path, the line of each host of packages
    missing_work: Sequence[tuple[int, str | None]] = ()  # a line of the description, and its path or None for tests
    independent: tuple["Facts", ...] = ()  # under each layer that takes other files to be generated
    published: Mapping[str, Side] = {}  # by changed path, the entry file of its package
