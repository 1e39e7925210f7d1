"""What the App remembers."""

from typing import Any, NamedTuple

from scopegate.github.decisions import Decision
from scopegate.model.context import Allowance, Approval, Pin, Touch

from ..stored import restored


class Installed(NamedTuple):
    """A repository. `branches` is that key of its policy, as last read."""

    id: int
    installation: int
    name: str
    branches: tuple[str, ...] = ()


class Seen(NamedTuple):
    """A pull request as it was last judged.

    `read_until` is the time of the last edit that was searched for a scope. `findings` is a digest of the rules and
    paths that block, and `pushes` counts those that they have survived. `collides` numbers the pull requests shown.
    `stopped` is why the evaluation of this head had to be cut short.
    """

    head: str = ""
    base: str = ""
    trunk: str = ""
    title: str = ""
    check: str = ""
    updated_at: str = ""
    read_until: str = ""
    findings: str = ""
    pushes: int = 0
    touches: tuple[Touch, ...] = ()
    collides: tuple[int, ...] = ()
    stopped: str = ""


class Known(NamedTuple):
    """`stamp` is GitHub's state when the check was last right, and `run` is that check's external id.

    Each is emptied before what it vouches for can change, so that a crash leaves work for the sweep.
    """

    number: int
    state: str = ""
    stamp: str = ""
    run: str = ""
    seen: Seen = Seen()


class Given(NamedTuple):
    """A decision, and the branch that the pull request was bound for at the time."""

    key: str
    login: str
    trunk: str
    decision: Decision

    @property
    def has_effect(self) -> bool:
        return bool(self.decision.approvals or self.decision.allowances or self.decision.withdrawn)

    def bound_for(self, trunk: str) -> Decision:
        """What was granted holds only under the policy that allowed it. What was withdrawn is gone everywhere."""
        return self.decision if trunk == self.trunk else self.decision._replace(approvals=(), allowances=())


def read_seen(fields: dict[str, Any]) -> Seen:
    return restored(Seen, fields)._replace(touches=tuple(restored(Touch, touch) for touch in fields["touches"]))


def read_pins(pins: list[dict[str, Any]]) -> tuple[Pin, ...]:
    return tuple(restored(Pin, pin) for pin in pins)


def read_decision(fields: dict[str, Any]) -> Decision:
    return restored(Decision, fields)._replace(
        approvals=tuple(restored(Approval, approval) for approval in fields["approvals"]),
        allowances=tuple(restored(Allowance, allowance) for allowance in fields["allowances"]),
    )
