"""Who wrote a change."""

from collections.abc import Iterable
from typing import NamedTuple


class Agent(NamedTuple):
    """A coding agent, and the signal by which it was recognised."""

    name: str
    verified: bool
    signal: str


class Author(NamedTuple):
    """The names that a change's author goes by, as a policy's `who` spells them, in lower case.

    `verified` comes from the pull request's account alone. `marks` adds what the commits, branch and body claim.
    """

    agent: Agent | None = None
    verified: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()

    def is_surely(self, who: Iterable[str]) -> bool:
        return not self.verified.isdisjoint(who)

    def may_be(self, who: Iterable[str]) -> bool:
        return not (self.verified | self.marks).isdisjoint(who)
