"""The issues that a pull request links to or once did, in its description or by hand."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.github import queries
from scopegate.github.client import Client, GitHubError, Json
from scopegate.github.people import People
from scopegate.github.pull import PullRequest, repository_variables
from scopegate.github.revisions import BodyRevision, login_of, revisions_of
from scopegate.model.context import UnreadIssue

MOST_ISSUES = 100  # one page of GitHub's own list
_NAME = r"[\w.-]{1,100}/[\w.-]{1,100}"
_KEYWORD = r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[:*]{0,3}[^\S\n]{1,8}[\[<]?"
_HIDDEN = r"(?ms)<!--.*?(?:-->|\Z)|```.*?(?:```|\Z)|^ {0,3}~~~.*?(?:^ {0,3}~~~|\Z)|`[^`\n]*`|<(?:code|pre)>[^<]*(?=</)"
_LINK_TEXT = r"\[[^\[\]\n]*\]\((?=https?://)"


class IssueReference(NamedTuple):
    repository: str  # in lower case
    number: int

    def __str__(self) -> str:
        return f"{self.repository}#{self.number}"


class LinkedIssue(NamedTuple):
    """An issue that the gate could read. A confidential one is for fewer eyes than the pull request's report."""

    id: str
    title: str
    url: str | None
    author: str | None
    revisions: tuple[BodyRevision, ...]
    is_confidential: bool


class IssueLink(NamedTuple):
    """An issue, when it was linked, and when it last stopped being so. `until` is None while it is linked."""

    issue: LinkedIssue
    at: str
    until: str | None


def references(body: str, repository: str, web: str) -> list[IssueReference]:
    """The issues that follow a closing keyword. GitHub links them only on the default branch, and after a delay.

    A link counts by its address, not its text. Bots quote others' release notes with addresses that only redirect.
    """
    pattern = rf"(?ia){_KEYWORD}(?:({_NAME})?#|GH-|{re.escape(web)}/({_NAME})/issues/)(\d{{1,9}})\b"
    shown = re.sub(_HIDDEN, " ", body.replace("\xa0", " "))
    found = re.findall(pattern, re.sub(_LINK_TEXT, "", shown))
    return list(
        dict.fromkeys(IssueReference((short or long or repository).lower(), int(n)) for short, long, n in found)
    )


class IssueReader:
    """Reads a pull request's issues from GitHub, each at most once."""

    def __init__(self, github: Client, pull: PullRequest, people: People) -> None:
        self._github, self._pull, self._people = github, pull, people
        self._found: dict[IssueReference, LinkedIssue | UnreadIssue | None] = {}  # None for a pull request
        self._nodes = {_reference(node): node for node in pull.closing if node}
        self._linked_now = list(dict.fromkeys([*self._named_in(pull.body), *self._nodes]))
        # When each description, and each link made by hand, came to name an issue; and when each last ceased to.
        self._described: list[tuple[IssueReference, str]] = []
        self._by_hand: list[tuple[IssueReference, str]] = []
        self._ended: dict[IssueReference, str] = {}
        self._read_history()

    def present(self) -> list[LinkedIssue]:
        """The issues that are linked now, and can be read."""
        found = self._look_up(self._linked_now)
        return list({issue.id: issue for issue in found if isinstance(issue, LinkedIssue)}.values())

    def history(self, since: str) -> list[IssueLink]:
        """Every link made by hand, and those of the descriptions from a time on."""
        made = [(reference, at) for reference, at in self._described if at >= since] + self._by_hand
        present = {issue.id for issue in self.present()}
        return [
            IssueLink(issue, at, None if issue.id in present else self._ended.get(reference))
            for (reference, at), issue in zip(made, self._look_up(reference for reference, _ in made), strict=True)
            if isinstance(issue, LinkedIssue)
        ]

    def unread(self) -> tuple[UnreadIssue, ...]:
        """The issues whose text a verdict will lack. A bot cannot shed an inaccessible one by unlinking it."""
        unread = [found for found in self._look_up(self._linked_now) if isinstance(found, UnreadIssue)]
        if self._pull.author and self._pull.author.bot:
            past = self._look_up(reference for reference, _ in self._described + self._by_hand)
            unread += [found for found in past if isinstance(found, UnreadIssue) and found.reason == "inaccessible"]
        has_hidden = None in (*self._pull.closing, *self._pull.link_events)
        if has_hidden and all(each.reason != "inaccessible" for each in unread):
            unread.append(UnreadIssue(None, "inaccessible"))
        for reference, found in zip(self._linked_now, self._look_up(self._linked_now), strict=True):
            if isinstance(found, LinkedIssue) and found.is_confidential:
                unread.append(UnreadIssue(self._public_name(reference), "confidential"))
        return tuple(dict.fromkeys(unread))

    def is_by_person(self, issue: LinkedIssue, revision: BodyRevision) -> bool:
        """Whether people with write access, other than the pull request's author, wrote the issue and this text."""
        author = self._pull.author.login if self._pull.author else None
        return all(login != author and self._people.can_write(login) for login in (issue.author, revision.editor))

    def _named_in(self, body: str) -> list[IssueReference]:
        return references(body, self._pull.home.name, self._github.hosts.web)

    def _read_history(self) -> None:
        before: list[IssueReference] = []
        for revision in self._pull.revisions:
            self._ended |= dict.fromkeys(before, revision.at)
            before = self._named_in(revision.text or "")
            self._described += [(reference, revision.at) for reference in before]
        for event in filter(None, self._pull.link_events):
            if not (issue := event["subject"] or event["source"]):  # the other end is this pull request
                continue
            reference, at = _reference(issue), event["createdAt"]
            if event["__typename"] == "ConnectedEvent":
                self._by_hand.append((reference, at))
            else:
                self._ended[reference] = max(at, self._ended.get(reference, ""))
        dated = {*before, *(reference for reference, _ in self._by_hand)}
        opened_at = self._pull.revisions[0].at
        self._by_hand += [(reference, opened_at) for reference in self._nodes if reference not in dated]

    def _look_up(self, wanted: Iterable[IssueReference]) -> list[LinkedIssue | UnreadIssue | None]:
        wanted = list(wanted)
        new = [reference for reference in dict.fromkeys(wanted) if reference not in self._found]
        if len(self._found) + len(new) > MOST_ISSUES:
            raise GateError(f"This pull request links over {MOST_ISSUES} issues, now or in its history. Link fewer.")
        for reference in new:
            if node := self._nodes.get(reference):
                self._found[reference] = self._issue(reference, node["repository"], node)
        for reference, repository in self._query([reference for reference in new if reference not in self._found]):
            self._found[reference] = self._issue(reference, repository, repository and repository["issueOrPullRequest"])
        return [self._found[reference] for reference in wanted]

    def _query(self, wanted: list[IssueReference]) -> Iterator[tuple[IssueReference, Json]]:
        """Each reference with its repository's node, which holds the issue."""
        if not wanted:
            return
        variables = {
            f"{name}{n}": value
            for n, reference in enumerate(wanted)
            for name, value in {**repository_variables(reference.repository), "number": reference.number}.items()
        }
        data = self._github.query(queries.issues(len(wanted)), **variables)
        yield from ((reference, data[f"issue{n}"]) for n, reference in enumerate(wanted))

    def _issue(self, reference: IssueReference, repository: Json, node: Json) -> LinkedIssue | UnreadIssue | None:
        """What became of a reference. A stranger must not learn even whether a private issue exists."""
        inaccessible = UnreadIssue(self._public_name(reference), "inaccessible")
        if not repository:
            return inaccessible
        is_confidential = not self._may_quote(repository)
        if is_confidential and not self._is_insider():
            return inaccessible
        if node is None:
            return UnreadIssue(self._public_name(reference), "missing")
        if not node:
            return None
        url = None if is_confidential and not self._public_name(reference) else node["url"]
        return LinkedIssue(
            node["url"], node["title"], url, login_of(node["author"]), revisions_of(node), is_confidential
        )

    def _public_name(self, reference: IssueReference) -> str | None:
        """The reference as text, if the pull request's readers can see it already."""
        is_at_home = reference.repository == self._pull.home.name.lower()
        return str(reference) if is_at_home or any(reference == each for each, _ in self._described) else None

    def _may_quote(self, repository: Json) -> bool:
        """Whether a report may quote a repository's issues. Naming a private one must not reveal it."""
        home, author = self._pull.home, self._pull.author
        if repository["nameWithOwner"] == home.name or not repository["isPrivate"]:
            return True
        if not (home.private and author):
            return False
        try:
            return People(self._github, repository["nameWithOwner"]).permission(author.login) != "none"
        except GitHubError:  # a token can read a repository without the right to list its people
            return False

    def _is_insider(self) -> bool:
        """Whether the author can push to this repository. GitHub tells no bot's permission, but its branch is here."""
        author = self._pull.author
        if author and author.bot:
            return not self._pull.from_fork
        return author is not None and self._people.can_write(author.login)


def _reference(node: Json) -> IssueReference:
    return IssueReference(node["repository"]["nameWithOwner"].lower(), node["number"])
