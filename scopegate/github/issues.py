"""The issues that a pull request links to, now or in an earlier description."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.github import queries
from scopegate.github.client import Client, Json
from scopegate.github.people import People
from scopegate.github.pull import Pull, named
from scopegate.github.revisions import Revision, login_of, revisions_of

MOST_ISSUES = 50
_NAME = r"[\w.-]{1,100}/[\w.-]{1,100}"
_KEYWORD = r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[:*]{0,3}[^\S\n]{1,8}\[?"
_HIDDEN = r"(?s)<!--.*?(?:-->|$)|```.*?(?:```|$)|`[^`\n]*`"


class Reference(NamedTuple):
    repository: str  # in lower case
    number: int


class LinkedIssue(NamedTuple):
    title: str
    url: str
    author: str | None
    revisions: tuple[Revision, ...]


def references(body: str, repository: str, web: str) -> list[Reference]:
    """What follows a closing keyword. GitHub links these itself only on the default branch, and after a delay."""
    pattern = rf"(?ia){_KEYWORD}(?:({_NAME})?#|GH-|{re.escape(web)}/({_NAME})/issues/)(\d{{1,9}})\b"
    found = re.findall(pattern, re.sub(_HIDDEN, " ", body.replace("\xa0", " ")))
    return list(dict.fromkeys(Reference((short or long or repository).lower(), int(n)) for short, long, n in found))


class Links:
    def __init__(self, github: Client, pull: Pull, people: People) -> None:
        self._github, self._pull, self._people = github, pull, people
        self._nodes: dict[Reference, Json] = {_reference(node): node for node in pull.closing}
        in_body = self._named_in(pull.body)
        self._by_hand = [reference for reference in self._nodes if reference not in in_body]

    def of(self, body: str) -> list[LinkedIssue]:
        """The issues that a description names. Nothing dates a link made by hand, so it counts for all."""
        wanted = self._named_in(body) + self._by_hand
        self._read(reference for reference in wanted if reference not in self._nodes)
        nodes = {node["url"]: node for reference in wanted if (node := self._nodes[reference])}.values()
        return [
            LinkedIssue(node["title"], node["url"], login_of(node["author"]), revisions_of(node))
            for node in nodes
            if self._may_show(node["repository"])
        ]

    def is_by_person(self, issue: LinkedIssue, revision: Revision) -> bool:
        author = self._pull.author.login if self._pull.author else None
        return all(login != author and self._people.can_write(login) for login in (issue.author, revision.editor))

    def _named_in(self, body: str) -> list[Reference]:
        return references(body, self._pull.home.name, self._github.hosts.web)

    def _read(self, missing: Iterable[Reference]) -> None:
        if not (wanted := list(missing)):
            return
        if len(self._nodes) + len(wanted) > MOST_ISSUES:
            raise GateError(f"The description links over {MOST_ISSUES} issues, now or in its history. Link fewer.")
        variables = {
            f"{name}{n}": value
            for n, reference in enumerate(wanted)
            for name, value in {**named(reference.repository), "number": reference.number}.items()
        }
        data = self._github.query(queries.issues(len(wanted)), **variables)
        for n, reference in enumerate(wanted):
            self._nodes[reference] = (data[f"issue{n}"] or {}).get("issueOrPullRequest")

    def _may_show(self, repository: Json) -> bool:
        """The report quotes the issue. Naming a private one must not reveal it to those who cannot read it."""
        home, author = self._pull.home, self._pull.author
        if repository["nameWithOwner"] == home.name or not repository["isPrivate"]:
            return True
        elsewhere = People(self._github, repository["nameWithOwner"])
        return home.private and elsewhere.permission(author.login if author else None) != "none"


def _reference(node: Json) -> Reference:
    return Reference(node["repository"]["nameWithOwner"].lower(), node["number"])
