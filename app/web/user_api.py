"""GitHub as the person who signed in sees it."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from math import ceil
from typing import NamedTuple
from urllib.parse import urlencode

import httpx

from scopegate.github.client import PAGE_SIZE, Client, GitHubError, Json, Unavailable, connect, path
from scopegate.github.people import People

from ..settings import Settings

_PAGES_AT_ONCE = 10
_CLOSED = (403, 404, 451)


class ReadableRepository(NamedTuple):
    id: int
    name: str
    can_write: bool
    is_admin: bool

    @classmethod
    def of(cls, found: Json) -> "ReadableRepository":
        permissions = found.get("permissions", {})
        return cls(found["id"], found["full_name"], bool(permissions.get("push")), bool(permissions.get("admin")))


class Listing(NamedTuple):
    """The repositories that someone can read, and why there may be more: `suspended` names owners."""

    repositories: list[ReadableRepository]
    suspended: list[str]
    is_behind_single_sign_on: bool


class SingleSignOnNeeded(Exception):
    """An organisation shows nothing until this person has signed in to it."""


class Visitor:
    """Someone who has signed in. Nothing that GitHub says of them is kept beyond one request."""

    def __init__(self, login: str, github: Client) -> None:
        self.login, self._github = login, github
        self._people = People(github, "")

    def repository(self, owner: str, name: str) -> ReadableRepository | None:
        """A repository, if this person can read it. Records go by its id, so a name that is taken over brings none."""
        found = self._unless_closed(path("repos", owner, name))
        return ReadableRepository.of(found) if found else None

    def is_among(self, names: Iterable[str]) -> bool:
        """Whether a list of `@login` and `@org/team` includes this person. GitHub is asked once about each team."""
        return any(self._people.is_named(self.login, name) for name in names)

    @cached_property
    def listing(self) -> Listing:
        headers, first = self._github.page("/user/installations", 1)
        installations = first["installations"]
        for number in _later_pages(first):
            installations += self._github.page("/user/installations", number)[1]["installations"]
        repositories, is_partial = [], "x-github-sso" in headers
        for installation in (each for each in installations if not each.get("suspended_at")):
            try:
                repositories += self._repositories(installation["id"])
            except SingleSignOnNeeded:
                is_partial = True
        suspended = [each["account"].get("login", "") for each in installations if each.get("suspended_at")]
        return Listing(repositories, suspended, is_partial)

    def _repositories(self, installation: int) -> list[ReadableRepository]:
        """List an installation's repositories. GitHub takes a good part of a second over a page, so they overlap."""
        route = path("user", "installations", installation, "repositories")
        if not (first := self._unless_closed(route, per_page=PAGE_SIZE)):
            return []
        with ThreadPoolExecutor(_PAGES_AT_ONCE) as threads:
            rest = threads.map(lambda number: self._github.page(route, number)[1], _later_pages(first))
            return [ReadableRepository.of(found) for page in (first, *rest) for found in page["repositories"]]

    def _unless_closed(self, route: str, **params: int) -> Json:
        """GitHub's answer, or None for what is missing, suspended or blocked."""
        try:
            return self._github.get(route, **params)
        except GitHubError as error:
            if error.status == 403 and "SAML" in str(error):
                raise SingleSignOnNeeded from None
            if error.status not in _CLOSED:
                raise
            return None


def _later_pages(first: Json) -> range:
    return range(2, ceil(first["total_count"] / PAGE_SIZE) + 1)


class UserApi:
    """Gets and revokes the tokens with which people sign in."""

    def __init__(self, settings: Settings) -> None:
        self._hosts, self._http = settings.hosts, connect()
        self._id, self._secret = settings.client_id, settings.client_secret
        self._client_fields = {"client_id": self._id, "redirect_uri": f"{settings.public_url}/login/callback"}

    def authorize_url(self, state: str, challenge: str) -> str:
        query = {**self._client_fields, "state": state, "code_challenge": challenge, "code_challenge_method": "S256"}
        return f"{self._hosts.web}/login/oauth/authorize?{urlencode(query)}"

    def token_for(self, code: str, verifier: str) -> str | None:
        """Exchange a code for a token. None if GitHub refuses, which it does with status 200."""
        form = {**self._client_fields, "client_secret": self._secret, "code": code, "code_verifier": verifier}
        url = f"{self._hosts.web}/login/oauth/access_token"
        try:
            answer = self._http.post(url, data=form, headers={"Accept": "application/json"}).raise_for_status().json()
        except (httpx.HTTPError, ValueError):
            raise Unavailable("GitHub did not exchange the code.") from None
        token: str | None = answer.get("access_token")
        return token

    def revoke(self, token: str) -> bool:
        """Revoke a token. Returns whether GitHub confirmed it."""
        url, credentials = self._hosts.api + path("applications", self._id, "token"), (self._id, self._secret)
        try:
            return self._http.request("DELETE", url, json={"access_token": token}, auth=credentials).is_success
        except httpx.HTTPError:
            return False

    def login(self, token: str) -> str:
        return str(self._as(token).get("/user")["login"])

    def visitor(self, login: str, token: str) -> Visitor:
        return Visitor(login, self._as(token))

    def _as(self, token: str) -> Client:
        return Client(self._http, self._hosts, lambda _: token, patience=0)
