"""Where a change puts back what a recent commit of its base replaced."""

from typing import NamedTuple

from scopegate.model.change import Hunk


class Undoing(NamedTuple):
    """The hunks of one changed file that undo one commit. A file with no lines, such as an image, has none.

    With `is_exact` they hold nothing else. With `is_whole`, the commit keeps next to nothing of its edit to the file.
    """

    commit: str
    subject: str
    path: str
    hunks: tuple[Hunk, ...]
    is_exact: bool
    is_whole: bool
