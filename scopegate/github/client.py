"""GitHub's REST and GraphQL APIs, with retries and rate limits."""

import re
from collections.abc import Callable, Iterator, Sequence
from time import sleep, time
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from scopegate import __version__
from scopegate.errors import Cause, GateError

Json = Any
Token = Callable[[bool], str]  # asked with True when the last token was refused

ADDRESS = r"(https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[!-~]*)?)?"  # what a variable may hold for one of Hosts
PAGE_SIZE = 100
_TRIES = 4


class GitHubError(GateError):
    """GitHub refused a request, and would refuse it again."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.cause = Cause.FORBIDDEN if status == 403 else Cause.OTHER


class Unavailable(GateError):
    """GitHub may answer later. `wait` is set by a rate limit, in seconds."""

    cause = Cause.UNAVAILABLE

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


class Hosts(NamedTuple):
    """The addresses of one GitHub."""

    web: str = "https://github.com"
    api: str = "https://api.github.com"
    graphql: str = "https://api.github.com/graphql"

    @classmethod
    def of(cls, web: str = "", api: str = "", graphql: str = "") -> "Hosts":
        """Derive the addresses that are not given from those that are, so that no token goes to another GitHub."""
        api = api.rstrip("/")
        web = web.rstrip("/") or _web_of(api or cls().api)
        host = httpx.URL(web).host
        if not api:
            api = f"https://api.{host}" if is_cloud(host) else f"{web}/api/v3"
        return cls(web, api, graphql or f"{api.removesuffix('/v3')}/graphql")


def is_cloud(host: str) -> bool:
    """Tell a host that GitHub runs from an Enterprise Server."""
    return host == "github.com" or host.endswith(".ghe.com")


def _web_of(api: str) -> str:
    return api.removesuffix("/api/v3") if api.endswith("/api/v3") else api.replace("://api.", "://", 1)


def connect() -> httpx.Client:
    headers = {
        "Accept": "application/vnd.github+json",
        "User-Agent": f"scopegate/{__version__}",
        "X-GitHub-Api-Version": "2022-11-28",
    }
    return httpx.Client(headers=headers, timeout=15)


def path(*parts: object) -> str:
    """A REST path. No part can add a query, a fragment or another part."""
    return "".join(f"/{quote(str(part), safe='')}".replace("..", "%2E%2E") for part in parts)


class Client:
    """Calls the APIs with one token. It waits out a rate limit of up to `patience` seconds, or raises Unavailable."""

    def __init__(self, http: httpx.Client, hosts: Hosts, token: Token, patience: float = 2) -> None:
        self.hosts = hosts
        self._http, self._token, self._patience = http, token, patience

    def get(self, route: str, **params: Any) -> Json:
        return self.send("GET", route, params=params)

    def find(self, route: str) -> Json:
        """As `get`, but None for what is not there."""
        try:
            return self.get(route)
        except GitHubError as error:
            if error.status == 404:
                return None
            raise

    def each(self, route: str, key: str = "", **params: Any) -> Iterator[Json]:
        """The items of every page. `key` names the list, where a page is an object."""
        url = self.hosts.api + route
        response, page = self._exchange("GET", url, None, {"per_page": PAGE_SIZE, **params})
        while True:
            yield from page[key] if key else page
            if "next" not in response.links:
                return
            response, page = self._exchange("GET", response.links["next"]["url"], None, None)

    def page(self, route: str, number: int) -> tuple[httpx.Headers, Json]:
        """One page of a list, after its headers."""
        response, page = self._exchange("GET", self.hosts.api + route, None, {"per_page": PAGE_SIZE, "page": number})
        return response.headers, page

    def send(self, method: str, route: str, body: Json = None, *, params: Json = None, once: bool = False) -> Json:
        """Make a REST request. `once` marks a write that must not be repeated when it is unknown whether it landed."""
        return self._exchange(method, self.hosts.api + route, body, params, once)[1]

    def query(self, text: str, **variables: Any) -> Json:
        """Run a GraphQL query. What does not exist, or is hidden from the token, comes back as null."""
        _, answer = self._exchange("POST", self.hosts.graphql, {"query": text, "variables": variables}, None)
        if errors := [error for error in answer.get("errors", ()) if not _is_out_of_sight(error)]:
            where = ".".join(map(str, errors[0].get("path") or ["a query"]))
            status = 403 if errors[0].get("type") == "FORBIDDEN" else 0
            raise GitHubError(f"GitHub refused {where}: {errors[0].get('message')}", status)
        if not answer.get("data"):
            raise GitHubError("GitHub's answer to a query holds no data. Check the address of its GraphQL API.")
        return answer["data"]

    def nodes(self, text: str, keys: Sequence[str], after: str | None = None, **variables: Any) -> Iterator[Json]:
        """The nodes on every page of the connection that `keys` lead to. The query takes the cursor as `$after`."""
        while True:
            page = self.query(text, after=after, **variables)
            for key in keys:
                if not (page := page[key]):
                    return
            yield from page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return
            after = page["pageInfo"]["endCursor"]

    def _exchange(
        self, method: str, url: str, body: Json, params: Json, once: bool = False
    ) -> tuple[httpx.Response, Json]:
        tries = 0
        while True:
            tries += 1
            try:
                response = self._request(method, url, body, params)
                return response, _read(response, is_query=url == self.hosts.graphql)
            except httpx.HTTPError as error:
                trouble = Unavailable(f"Cannot reach GitHub at {httpx.URL(url).host}: {type(error).__name__}.")
            except Unavailable as error:
                trouble = error
            if tries == _TRIES or trouble.wait > self._patience or (once and not trouble.wait):
                raise trouble
            sleep(trouble.wait or 0.05 * 3**tries)

    def _request(self, method: str, url: str, body: Json, params: Json) -> httpx.Response:
        """Send one request. httpx would turn a redirected POST into a GET, so a renamed repository is followed here."""
        refused = False
        for _ in range(_TRIES):
            if _origin(url) not in (_origin(self.hosts.api), _origin(self.hosts.graphql)):
                raise GitHubError(f"GitHub pointed to another host, {httpx.URL(url).host}. Check the API's address.")
            token = self._token(refused)
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            response = self._http.request(method, url, json=body, params=params or None, headers=headers)
            if response.has_redirect_location:
                url, params = str(response.url.join(response.headers["location"])), None
            elif response.status_code == 401 and not refused:
                refused = True
            else:
                break
        return response


def _is_out_of_sight(error: Json) -> bool:
    """Whether a GraphQL error only says that something is missing, or hidden from the token.

    Anyone can link an issue of another owner's. A refusal to show it must not stop a repository's own checks.
    """
    if error.get("type") == "NOT_FOUND":
        return True
    where = error.get("path") or ["repository"]
    if re.search("IP allow list|SAML", str(error.get("message"))):
        return where != ["repository"]
    is_in_a_list = any(isinstance(step, int) for step in where)
    return error.get("type") == "FORBIDDEN" and is_in_a_list


def _is_transient(error: Json) -> bool:
    """Whether a GraphQL error may pass. GitHub reports its own faults with a 200, often with no type."""
    if kind := error.get("type"):
        return kind in ("INTERNAL", "SERVICE_UNAVAILABLE", "TIMEOUT")
    is_timeout = re.search("(?i)time(?:d ?)?out|went wrong", str(error.get("message")))
    return bool(is_timeout) or {"locations", "extensions"}.isdisjoint(error)


def _origin(url: str) -> tuple[str, bytes]:
    return httpx.URL(url).scheme, httpx.URL(url).netloc


def _read(response: httpx.Response, is_query: bool) -> Json:
    """The body of a good response. Any other raises Unavailable or GitHubError."""
    status, what = response.status_code, f"{response.request.method} {response.request.url.path}"
    try:
        answer = response.json() if response.content or is_query else None
        is_json = True
    except ValueError:
        answer, is_json = None, False
    fields = answer if isinstance(answer, dict) else {}
    if _is_rate_limited(response, fields, is_query):
        raise Unavailable(f"GitHub's rate limit stopped {what}.", _seconds_to_wait(response))
    if status >= 500:
        raise Unavailable(f"GitHub failed on {what} ({status}).")
    if not response.is_success:
        message = f"GitHub refused {what} ({status}): {str(fields.get('message', '')).rstrip('.')}."
        if status == 403 and (needed := response.headers.get("x-accepted-github-permissions")):
            message += f" It needs the permission {needed}."
        raise GitHubError(message, status)
    if not is_json:
        raise Unavailable(f"GitHub's answer to {what} is not JSON. Check the API's address.")
    if is_query and any(map(_is_transient, fields.get("errors", ()))):
        raise Unavailable(f"GitHub failed on {what} ({status}).")
    return fields if is_query else answer


def _is_rate_limited(response: httpx.Response, fields: Json, is_query: bool) -> bool:
    """Whether a rate limit kept GitHub from answering. A secondary limit can come with status 200."""
    if response.status_code == 429:
        return True
    if response.status_code not in (200, 403):
        return False
    errors = [error for error in fields.get("errors", ()) if not _is_out_of_sight(error)] if is_query else []
    if any(re.search("(?i)rate[ _]limit", f"{each.get('type')} {each.get('message')}") for each in (fields, *errors)):
        return True
    was_refused = response.status_code == 403 or bool(errors) or (is_query and not fields.get("data"))
    return was_refused and ("retry-after" in response.headers or _is_quota_spent(response))


def _is_quota_spent(response: httpx.Response) -> bool:
    return bool(response.headers.get("x-ratelimit-remaining") == "0")


def _seconds_to_wait(response: httpx.Response) -> float:
    after, reset = response.headers.get("retry-after", ""), response.headers.get("x-ratelimit-reset", "")
    seconds = 60.0
    if after.isdigit():
        seconds = int(after)
    elif reset.isdigit() and _is_quota_spent(response):
        seconds = int(reset) - time()
    return min(max(seconds, 0.1), 3600)
