"""What a repository's files suggest for its first policy."""

from typing import NamedTuple


class Place(NamedTuple):
    pattern: str
    area: str
    files: int


class Survey(NamedTuple):
    """`left_out` counts the further places that were found, beyond the largest few of each area."""

    protected: list[Place]
    left_out: int
    infrastructure: list[str]
    generated: list[str]
    verify: list[str]
    has_codeowners: bool
