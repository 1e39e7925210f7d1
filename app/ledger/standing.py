"""What the pages list of a pull request's latest verdict. It is stored, so a new field needs a default."""

from collections.abc import Sequence
from typing import NamedTuple

_STATES = {"forbid": "must be undone", "review": "needs approval", "error": "could not evaluate"}


class Standing(NamedTuple):
    """`approvers` are those who may approve some finding, as a policy names them, or None if any writer may.

    `barred` is its author, if the policy lets them grant nothing. `held_by` is another pull request on the same commit,
    whose verdict fails the check that the two share.

    Findings with a quorum are in `needed` instead: each entry has whom it names, if anyone, and who has approved.
    `requesters` may grant nothing, because they asked an agent for the change.
    """

    title: str = ""
    author: str = ""
    url: str | None = None
    mark: str = ""
    headline: str = ""
    rules: tuple[str, ...] = ()
    collides: tuple[int, ...] = ()
    agent: str | None = None
    approvers: tuple[str, ...] | None = None
    overriders: tuple[str, ...] = ()
    barred: str = ""
    held_by: int | None = None
    needed: Sequence[tuple[Sequence[str], Sequence[str]]] = ()
    requesters: tuple[str, ...] = ()

    @property
    def state(self) -> str:
        return f"held by #{self.held_by}" if self.held_by else _STATES.get(self.mark, self.mark)

    @property
    def reasons(self) -> tuple[str, ...]:
        return ("error",) if self.mark == "error" else self.rules
