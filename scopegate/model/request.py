"""What an interface asks the gate."""

from typing import NamedTuple

from scopegate.model.author import Author
from scopegate.model.context import Context
from scopegate.model.policy import PolicySource
from scopegate.model.scope import Scope


class Request(NamedTuple):
    """What an interface asks the gate.

    The change is what merging `head` into `base` would do. With no `head` it is `patch`, or the tree `staged` on top
    of HEAD, or else the work tree. With `exact`, `base` and `head` are compared as they are, and may be trees.
    A tree has no past, so `history` then names the commit whose recent work the change should not undo.

    The policy is `policy`, or else the one at the first of `policy_refs` (by default, `base`) that has one, or else
    `owner_policy`, whose floor lies under any of them. `scopes` are declarations that come from the caller, such
    as `--allow`. `author` is for an interface that knows who is at work, as an agent's hook does.
    """

    base: str | None = None
    head: str | None = None
    patch: bytes | None = None
    exact: bool = False
    context: Context = Context()
    policy: PolicySource | None = None
    policy_refs: tuple[str, ...] = ()
    owner_policy: PolicySource | None = None
    scopes: tuple[Scope, ...] = ()
    author: Author | None = None
    staged: str | None = None
    history: str | None = None
