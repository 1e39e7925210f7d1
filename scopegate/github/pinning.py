"""`/scopegate pin`: which commit a person was looking at, and the files that it changed."""

import re
from collections.abc import Iterator
from functools import cached_property

from scopegate import limits
from scopegate.errors import GateError
from scopegate.facts.change import locate
from scopegate.facts.merging import MergePreview
from scopegate.git.fetch import fetch_commits
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.github.authority import Authority, Refused
from scopegate.github.client import PAGE_SIZE, Client, GitHubError
from scopegate.github.commands import CommandMessage
from scopegate.github.pull import PullRequest
from scopegate.github.pushes import Push, head_at, pushes_to
from scopegate.model.context import PinnedFiles
from scopegate.model.patterns import escape
from scopegate.model.request import Request

_USAGE = "`pin` takes nothing, or the commit that you reviewed. To add paths to the scope, use `allow`."
_UNKNOWN = (
    "The gate cannot tell which commit that was, or cannot fetch it, so it holds every file. "
    "Pin again, with the full id of the commit that you reviewed: `/scopegate pin COMMIT`."
)


class SeenCommits:
    """Finds what a pull request held when a person pinned it, whatever has been pushed since."""

    def __init__(self, github: Client, repository: Repository, pull: PullRequest) -> None:
        self._github, self._repository, self._pull = github, repository, pull

    def head_of(self, message: CommandMessage, named: str) -> str | None:
        """Find the commit that a command names, or else the one that its giver had before them."""
        pull = self._pull
        if named:
            return self._in_full(named)
        if message.kind == "button":  # a click on the check of any other head is refused
            return pull.head
        if message.commit:
            return message.commit
        if self._pushes:
            return head_at(self._pushes, message.at)
        return pull.head if message.at >= pull.updated_at else None  # nothing has happened since

    def is_current(self, review: CommandMessage) -> bool:
        """Tell whether a review was of the change as it is. Another base makes another change of the same commit."""
        return review.commit == self._pull.head and review.at > self._pull.retargeted_at

    def paths_at(self, head: str) -> list[str] | None:
        """List the paths that a commit would change in the base, or give None if it can no longer be read."""
        repository, base = self._repository, self._pull.base.tip
        try:
            with repository.without_retries():
                fetch_commits(repository, {self._pull.held_as("pinned"): head})
            with Objects(repository) as objects:
                files = MergePreview(objects, locate(repository, Request(base, head), base)).change.files
        except GateError:
            return None
        return [path for file in files for path in file.paths]

    def _in_full(self, named: str) -> str | None:
        if self._pull.head.startswith(named):
            return self._pull.head
        if len(named) == len(self._pull.head):
            return named
        head = next((push.head for push in self._pushes if push.head.startswith(named)), None)
        if not head and 0 < len(self._pushes) < PAGE_SIZE:  # all its heads are known, so this is a slip
            raise Refused(f"`{named}` has never been the head of this pull request. Give a commit's full id, or none.")
        return head

    @cached_property
    def _pushes(self) -> list[Push]:
        try:
            return pushes_to(self._github, self._pull)
        except GitHubError:
            return []


def pin_of(
    rest: str, message: CommandMessage, authority: Authority, commits: SeenCommits
) -> Iterator[PinnedFiles | Refused]:
    """Carry out one `pin`. `rest` is what follows the word.

    A pin whose commit cannot be found admits no file. Without a store, it may be one that held until a force push.
    """
    named = rest.strip(" `'\".!").lower()
    if not re.fullmatch(r"([0-9a-f]{7,40})?", named):
        raise Refused(_USAGE)
    authority.check_may_pin(message, ())
    head = commits.head_of(message, named)
    paths = commits.paths_at(head) if head else None
    if not head or paths is None:
        yield from (PinnedFiles((), message.by, message.url, revoked=True), Refused(_UNKNOWN))
        return
    if not paths:
        raise Refused("No file had changed yet, so there was nothing to pin.")
    if len(paths) > limits.PATTERNS or sum(len(escape(path)) + 1 for path in paths) > limits.EXPANDED_CHARACTERS:
        raise Refused("That is too many files to pin. Write a `scope` block that names folders in the linked issue.")
    authority.check_may_pin(message, paths)
    yield PinnedFiles(tuple(sorted(paths)), message.by, message.url, head)
