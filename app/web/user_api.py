"""GitHub as the person who signed in sees it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlencode

import httpx

from scopegate.github.client import Client, GitHubError, Unavailable, connect, path

from ..settings import Settings


class ReadableRepository(NamedTuple):
    id: int
    name: str


class UserApi:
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

    def revoke(self, token: str) -> None:
        url = self._hosts.api + path("applications", self._id, "token")
        with suppress(httpx.HTTPError):  # the cookie goes anyway, and the token expires
            self._http.request("DELETE", url, json={"access_token": token}, auth=(self._id, self._secret))

    def login(self, token: str) -> str:
        return str(self._as(token).get("/user")["login"])

    def repository(self, token: str, owner: str, name: str) -> ReadableRepository | None:
        """A repository, if this person can read it. Records go by its id, so a name that is taken over brings none."""
        with _unless_closed():
            found = self._as(token).get(path("repos", owner, name))
            return ReadableRepository(found["id"], found["full_name"])
        return None

    def repositories(self, token: str) -> list[ReadableRepository]:
        client, readable = self._as(token), []
        for installation in client.each("/user/installations", "installations"):
            with _unless_closed():
                route = path("user", "installations", installation["id"], "repositories")
                readable += [
                    ReadableRepository(found["id"], found["full_name"]) for found in client.each(route, "repositories")
                ]
        return readable

    def _as(self, token: str) -> Client:
        return Client(self._http, self._hosts, lambda _: token, patience=0)


@contextmanager
def _unless_closed() -> Iterator[None]:
    """Skip what is missing, suspended, blocked, or behind an organisation's single sign-on."""
    try:
        yield
    except GitHubError as error:
        if error.status not in (403, 404, 451):
            raise
