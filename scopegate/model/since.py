"""How a change differs from what a person last reviewed. Only reports read this, so it never moves a level."""

from typing import NamedTuple

from scopegate.model.change import FileChange


class NewEdit(NamedTuple):
    """A file as it was reviewed and as it is now, on the same base. `names` are the definitions that differ.

    If it `had_conflict`, the reviewed version does not apply to that base, and its lines may hold conflict markers.
    """

    file: FileChange
    names: tuple[str, ...] = ()
    had_conflict: bool = False


class Since(NamedTuple):
    """The edits since a review, or the `problem` that kept them from being found."""

    edits: tuple[NewEdit, ...] = ()
    problem: str = ""
