"""The pushes to a pull request's branch. A comment names no commit, so they must tell which head a person saw."""

from collections.abc import Iterable
from typing import NamedTuple

from scopegate.github.client import PAGE_SIZE, Client
from scopegate.github.pull import PullRequest, route


class Push(NamedTuple):
    at: str
    head: str


def pushes_to(github: Client, pull: PullRequest) -> list[Push]:
    """List the last page of pushes, the newest first. A fork under another name is not found."""
    owner, _, branch = pull.source.partition(":")
    if not owner:
        return []
    source = f"{owner}/{pull.home.name.partition('/')[2]}"
    pushes = github.get(route(source, "activity"), ref=f"refs/heads/{branch}", per_page=PAGE_SIZE)
    return [Push(push["timestamp"], push["after"]) for push in pushes]


def head_at(pushes: Iterable[Push], at: str) -> str | None:
    """Find the head at a time. Nobody has seen a push from that very second."""
    return next((push.head for push in pushes if push.at < at), None)
