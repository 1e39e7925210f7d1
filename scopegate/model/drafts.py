"""The versions of files that lie between a change's two ends. They stay in history, though no diff shows them."""

from typing import NamedTuple

from scopegate.model.change import FileChange, Hunk, Side
from scopegate.model.kinds import kind_of


class Draft(NamedTuple):
    """A text file as one commit left it. `before` is its text in that commit's parents."""

    commit: str
    path: str
    before: str
    after: str

    def as_change(self) -> FileChange:
        """The file with each line that the commit brought in. Removed lines are left out."""
        earlier = set(self.before.split("\n"))
        lines = enumerate(self.after.split("\n"), 1)
        hunks = tuple(Hunk(0, number, (), (line,)) for number, line in lines if line not in earlier)
        old = Side(self.path, "100644", "", self.before) if self.before else None
        new = Side(self.path, "100644", "", self.after)
        return FileChange(self.path, old, new, hunks, len(hunks), 0, kind_of(self.path))


class Drafts(NamedTuple):
    """`unread` counts the versions that a limit left out."""

    read: tuple[Draft, ...] = ()
    unread: int = 0
