"""The versions of files that lie between a change's two ends. They stay in history, though no diff shows them."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from scopegate.model.change import FileChange, Hunk, Side
from scopegate.model.kinds import kind_of


class Draft(NamedTuple):
    """A text file as one commit left it, empty if it deleted it. `before` is its text in that commit's parents."""

    commit: str
    path: str
    before: str
    after: str

    def as_change(self) -> FileChange:
        """Show the file as a change that adds the commit's own lines. Its other lines are left blank."""
        earlier = set(self.before.split("\n"))
        lines = tuple("" if line in earlier else line for line in self.after.split("\n"))
        old = Side(self.path, "100644", "", self.before) if self.before else None
        new = Side(self.path, "100644", "", self.after)
        return FileChange(self.path, old, new, (Hunk(0, 1, (), lines),), len(lines), 0, kind_of(self.path))


class Drafts(NamedTuple):
    """`unread` counts the versions that a limit left out. `commits_by_path` is empty for a change of one commit."""

    read: tuple[Draft, ...] = ()
    unread: int = 0
    commits_by_path: Mapping[str, Set[str]] = {}
