"""GitHub as the person who signed in sees it."""

import asyncio
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

import httpx

from ..settings import Settings


class SignedOut(Exception):
    """GitHub does not accept the person's code or token."""


class Readable(NamedTuple):
    id: int
    name: str


class UserApi:
    """Any failure of GitHub's comes out as an httpx.HTTPError."""

    def __init__(self, settings: Settings) -> None:
        self._web, self._api = settings.hosts.web, settings.hosts.api
        self._id, self._secret = settings.client_id, settings.client_secret
        self._client_fields = {"client_id": self._id, "redirect_uri": f"{settings.public_url}/login/callback"}
        self.client = httpx.AsyncClient(timeout=10, follow_redirects=True, headers={"Accept": "application/json"})

    def authorize_url(self, state: str, challenge: str) -> str:
        query = {**self._client_fields, "state": state, "code_challenge": challenge, "code_challenge_method": "S256"}
        return f"{self._web}/login/oauth/authorize?{urlencode(query)}"

    async def token_for(self, code: str, verifier: str) -> str:
        form = {**self._client_fields, "client_secret": self._secret, "code": code, "code_verifier": verifier}
        response = await self.client.post(f"{self._web}/login/oauth/access_token", data=form)
        if token := _json(response).get("access_token"):  # a refusal comes with status 200
            return str(token)
        raise SignedOut

    async def revoke(self, token: str) -> None:
        url, body = f"{self._api}/applications/{self._id}/token", {"access_token": token}
        with suppress(httpx.HTTPError):  # the cookie goes anyway, and the token expires
            await self.client.request("DELETE", url, json=body, auth=(self._id, self._secret))

    async def login(self, token: str) -> str:
        return str(_json(await self._get(token, f"{self._api}/user"))["login"])

    async def repository(self, token: str, owner: str, name: str) -> Readable | None:
        """Records are kept by id, so whoever takes over a repository's old name does not get them."""
        if not name.strip("."):
            return None
        response = await self._get(token, f"{self._api}/repos/{owner}/{name}")
        limited = "retry-after" in response.headers or response.headers.get("x-ratelimit-remaining") == "0"
        if response.status_code in (403, 404, 451) and not limited:
            return None
        found = _json(response)
        return Readable(found["id"], found["full_name"])

    async def repositories(self, token: str) -> list[Readable]:
        installations = await self._all(token, "/user/installations", "installations")
        paths = [f"/user/installations/{one['id']}/repositories" for one in installations if not one["suspended_at"]]
        lists = await asyncio.gather(*(self._all(token, path, "repositories") for path in paths))
        return [Readable(found["id"], found["full_name"]) for own in lists for found in own]

    async def _all(self, token: str, path: str, key: str) -> list[Any]:
        items, url = [], f"{self._api}{path}?per_page=100"
        while url:
            response = await self._get(token, url)
            if response.status_code == 403 and "x-github-sso" in response.headers:
                break  # one organisation's single sign-on should not hide the others
            items += _json(response)[key]
            url = response.links.get("next", {}).get("url", "")
        return items

    async def _get(self, token: str, url: str) -> httpx.Response:
        response = await self.client.get(url, headers={"Authorization": f"Bearer {token}"})
        if response.status_code == 401:
            raise SignedOut
        return response


def _json(response: httpx.Response) -> Any:
    try:
        return response.raise_for_status().json()
    except ValueError:
        raise httpx.DecodingError("not JSON") from None
