"""What a repository's files suggest for its first policy."""

from typing import NamedTuple


class SensitivePath(NamedTuple):
    """A folder or file that is worth protecting, with its area, such as "billing", and how many files it holds.

    `does` says what its code was seen to do, if it was chosen for that.
    """

    pattern: str
    area: str
    files: int
    does: str = ""


class Survey(NamedTuple):
    """The suggestions. `left_out` counts the sensitive paths beyond the largest few of each area."""

    protected: list[SensitivePath]
    left_out: int
    infrastructure: list[str]
    generated: list[str]
    verify: list[str]
    has_codeowners: bool
    teams: list[str]  # patterns for the policies that teams keep in their own folders
