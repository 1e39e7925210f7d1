"""What the App remembers, and reading it back. In a rolling upgrade, old and new servers share these records."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from scopegate.github.decisions import EVERYTHING, Decision
from scopegate.model.context import Allowance, Approval, Pin, PinnedFiles, Touch

_Record = TypeVar("_Record")


class StoredRepository(NamedTuple):
    """A repository that the App serves, or has been removed from."""

    id: int
    installation: int
    name: str
    branches: tuple[str, ...] = ()  # that key of its policy, as last read
    removed_at: float | None = None
    is_suspended: bool = False


class JudgedState(NamedTuple):
    """A pull request as it was last judged."""

    head: str = ""
    base: str = ""
    base_tip: str = ""  # the newest commit of the base for which the verdict is known to hold
    trunk: str = ""
    title: str = ""
    check: str = ""
    updated_at: str = ""
    read_until: str = ""  # the time of the last edit that was searched for a scope
    findings: str = ""  # a digest of the rules and paths that block
    pushes: int = 0  # how many those findings have survived
    folders: tuple[str, ...] = ()  # those in which it changes a file
    touches: tuple[Touch, ...] = ()
    collides: tuple[int, ...] = ()  # the pull requests that its check names
    head_since: str = ""  # the pull request's `updated_at` when this head was first judged
    stopped: str = ""  # why the evaluation of this head had to be cut short
    included: str = ""  # a digest of the files that the default branch's policy includes, if it may include any
    included_at: str = ""  # the newest commit of that branch for which the digest is known to hold
    asked: tuple[str, ...] = ()  # the requests for a review that have been made, and are still needed
    unasked: str = ""  # why the last such request failed


class StoredPull(NamedTuple):
    """What the store holds on a pull request. One that it has never seen has no `state`.

    `stamp` is GitHub's state when the check was last right, and `run` is that check's external id. Each is emptied
    before what it vouches for can change, so that a crash leaves work for the sweep.
    """

    number: int
    state: str = ""
    stamp: str = ""
    run: str = ""
    seen: JudgedState = JudgedState()


class StoredDecision(NamedTuple):
    """A decision, and the branch that the pull request was bound for at the time."""

    key: str
    login: str
    trunk: str
    decision: Decision

    @property
    def has_effect(self) -> bool:
        return self.decision.has_effect

    def bound_for(self, trunk: str) -> Decision:
        """What holds of the decision while the pull request is bound for `trunk`.

        What was granted holds only under the policy that allowed it. What was withdrawn is gone everywhere.
        """
        return self.decision if trunk == self.trunk else self.decision.without([EVERYTHING])


def restored(kind: type[_Record], fields: Mapping[str, Any]) -> _Record:
    """A NamedTuple from `plain`'s JSON. Unknown fields are dropped, so a field that is added needs only a default."""
    known = {name: value for name, value in fields.items() if name in kind.__annotations__}
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in known.items()})


def read_seen(fields: dict[str, Any]) -> JudgedState:
    return restored(JudgedState, fields)._replace(touches=tuple(restored(Touch, touch) for touch in fields["touches"]))


def read_pins(pins: list[dict[str, Any]]) -> tuple[Pin, ...]:
    return tuple(restored(Pin, pin) for pin in pins)


def read_decision(fields: dict[str, Any]) -> Decision:
    return restored(Decision, fields)._replace(
        approvals=tuple(restored(Approval, approval) for approval in fields["approvals"]),
        allowances=tuple(restored(Allowance, allowance) for allowance in fields["allowances"]),
        pin=restored(PinnedFiles, fields["pin"]) if fields.get("pin") else None,
    )
