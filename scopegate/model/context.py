"""What GitHub would supply about a pull request. `scopegate check --context` reads the same, as JSON."""

from typing import Literal, NamedTuple


class Account(NamedTuple):
    """An account that GitHub vouches for. `teams` holds, as "org/team", those of its teams that the policy names."""

    login: str
    id: int = 0
    bot: bool = False
    teams: tuple[str, ...] = ()


class Issue(NamedTuple):
    """A linked issue. `by_person`: someone with write access, not the PR's author, wrote and last edited it."""

    title: str = ""
    body: str = ""
    url: str | None = None
    author: str | None = None
    by_person: bool = False


class UnreadIssue(NamedTuple):
    """A linked issue whose text the context lacks. `name` is "owner/name#7", or None if even that is private.

    It is `missing` from a repository that can be read, `inaccessible` to the gate, or `confidential`: the gate read it,
    and only what its scope says of the changed files is among the context's issues.
    """

    name: str | None
    reason: Literal["missing", "inaccessible", "confidential"]


class Pin(NamedTuple):
    """The first declaration seen. `text` is Markdown that declares it; `erased` says that it can no longer be known.

    An erased one with an `author` stands for a comment of theirs that may have been `/scopegate pin`.
    A `confidential` one comes from a private issue. It is stored, and is redacted before it reaches a verdict.
    """

    text: str = ""
    source: str = "the pull request"
    url: str | None = None
    author: str | None = None
    by_person: bool = False
    erased: bool = False
    confidential: bool = False


class PinnedFiles(NamedTuple):
    """The scope that a person fixed with `/scopegate pin`: the paths that the commit `head` changed.

    One that is `revoked` still restricts, but nobody vouches for its files. It has no paths if they cannot be known.
    """

    paths: tuple[str, ...]
    by: str
    url: str | None = None
    head: str = ""
    revoked: bool = False


class Allowance(NamedTuple):
    """A person's widening of the scope."""

    pattern: str
    by: str
    url: str | None = None


class Approval(NamedTuple):
    """A person's consent to one finding. `rule` and `figures` let one for size or score outlast small growth.

    `teams` holds, as "org/team", those of the person's teams that the finding needs, and "codeowners" for an owner.
    """

    code: str
    by: str
    override: bool = False
    reason: str = ""
    url: str | None = None
    rule: str = ""
    figures: tuple[int, ...] = ()
    teams: tuple[str, ...] = ()

    @property
    def login(self) -> str:
        """The person, spelled one way."""
        return self.by.lower().removeprefix("@")


class Review(NamedTuple):
    """A head that a person approved or reviewed, by its commit id. `at` is the time, as GitHub writes it."""

    head: str
    by: str = ""
    at: str = ""


class Touch(NamedTuple):
    """What a pull request does to one file, as far as another can collide with it.

    `lines` holds digests of the base lines that it changes; `imports` holds "path:name" for each name newly imported.
    """

    path: str
    hub: bool = False
    lines: tuple[str, ...] = ()
    removed_names: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()


class OtherPull(NamedTuple):
    """Another open pull request, which this one may collide with."""

    number: int
    title: str = ""
    url: str | None = None
    touches: tuple[Touch, ...] = ()


class Context(NamedTuple):
    """All that a verdict takes from outside the repository."""

    repository_url: str | None = None
    number: int | None = None
    title: str = ""
    body: str = ""
    author: Account | None = None
    branch: str | None = None
    base_branch: str | None = None
    from_fork: bool = False
    issues: tuple[Issue, ...] = ()
    pins: tuple[Pin, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    approvals: tuple[Approval, ...] = ()
    others: tuple[OtherPull, ...] = ()
    unread_issues: tuple[UnreadIssue, ...] = ()
    reviewed: Review | None = None
    owner_hidden: bool = False  # the owner has no `.github` repository, or the token cannot see it
    pinned_files: tuple[PinnedFiles, ...] = ()
    requesters: tuple[str, ...] = ()  # who asked an agent for the change

    @property
    def url(self) -> str | None:
        return f"{self.repository_url}/pull/{self.number}" if self.repository_url and self.number else None
