"""The head that a person saw when they gave a command."""

from collections.abc import Iterable

from scopegate.errors import GateError
from scopegate.github.authority import Authority, Refused
from scopegate.github.client import Client
from scopegate.github.commands import CommandMessage
from scopegate.github.pull import PullRequest
from scopegate.github.pushes import head_at, pushes_to
from scopegate.model.context import Review


def approved_heads(
    github: Client, pull: PullRequest, messages: Iterable[CommandMessage], authority: Authority
) -> list[Review]:
    """Find the head of the last approval, if no review on GitHub is as new. That takes one call, and may fail."""
    approvals = [message for message in messages if _is_approval(message, authority)]
    if not approvals:
        return []
    last = approvals[-1]
    if any(review.at >= last.at or review.head == pull.head for review in pull.reviews):
        return []
    if last.at >= pull.updated_at:  # nothing has happened since
        return [Review(pull.head, last.by, last.at)]
    try:
        head = head_at(pushes_to(github, pull), last.at)
    except GateError:
        return []
    return [Review(head, last.by, last.at)] if head else []


def _is_approval(message: CommandMessage, authority: Authority) -> bool:
    """Whether someone who may approve did. Its codes are not asked about: they lapse with the very edits to show."""
    if not any(command.verb in ("approve", "override") for command in message.commands):
        return False
    try:
        authority.check_may_command(message)
        authority.check_may_grant(message, "approve")
    except Refused:
        return False
    return True
