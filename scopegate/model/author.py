"""Who wrote a change."""

from collections.abc import Iterable
from typing import NamedTuple


class Agent(NamedTuple):
    name: str
    verified: bool
    signal: str


class Author(NamedTuple):
    """Names as a policy's `who` spells them, in lower case.

    `verified` comes from the pull request's account alone. `marks` adds what the commits, branch and body claim.
    """

    agent: Agent | None = None
    verified: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()

    def is_surely(self, who: Iterable[str]) -> bool:
        return not self.verified.isdisjoint(who)

    def may_be(self, who: Iterable[str]) -> bool:
        return not (self.verified | self.marks).isdisjoint(who)
