"""One API request: who makes it, what they may see, and how lists are paged."""

import json
import math

import jwt
from aiohttp import web

from .accounts import SAML_REFUSAL
from .records import now

GITHUB = web.AppKey("github", object)
API_VERSIONS = ("2022-11-28", "2026-03-10")


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **fields):
        super().__init__(message)
        self.status, self.headers, self.body = status, headers, {"message": message, **fields}

    def response(self):
        return web.json_response(self.body, status=self.status, headers=self.headers)


def found(value):
    if value is None:
        raise Refusal(404, "Not Found")
    return value


def valid_token(github, value):
    token = github.tokens.get(value)
    if not token or token.expires_at < now():
        raise Refusal(401, "Bad credentials")
    if token.installation and token.installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    return token


class Call:
    def __init__(self, request, body):
        self.request, self.github = request, request.app[GITHUB]
        self.path, self.query, self.headers = request.match_info, request.query, {}
        if request.headers.get("X-GitHub-Api-Version", API_VERSIONS[0]) not in API_VERSIONS:
            raise Refusal(400, "Unsupported X-GitHub-Api-Version")
        try:
            self.json = json.loads(body) if body else {}
        except ValueError:
            raise Refusal(400, "Problems parsing JSON") from None

    @property
    def _credential(self):
        return self.request.headers.get("Authorization", "").partition(" ")[2]

    @property
    def token(self):
        return valid_token(self.github, self._credential)

    @property
    def app(self):
        """The App whose JSON web token signs this request."""
        try:
            issuer = str(jwt.decode(self._credential, options={"verify_signature": False}).get("iss"))
            app = found(next((app for app in self.github.apps if issuer in (str(app.id), app.client_id)), None))
            claims = jwt.decode(self._credential, app.public_key, ["RS256"], options={"require": ["iat", "exp"]})
        except jwt.InvalidTokenError as error:
            raise Refusal(401, f"A JSON web token could not be decoded: {error}") from None
        if claims["exp"] > now() + 600:
            raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")
        return app

    def need(self, *permissions, level="read"):
        """Any one of the permissions will do."""
        if not any(self.token.may(permission, level) for permission in permissions):
            accepted = "; ".join(f"{permission}={level}" for permission in permissions)
            raise Refusal(403, "Resource not accessible by integration", {"X-Accepted-GitHub-Permissions": accepted})

    def need_single_sign_on(self, owner):
        if self.token.needs_single_sign_on(owner):
            header = {"X-GitHub-SSO": f"required; url={self.github.url}/orgs/{owner.login}/sso"}
            raise Refusal(403, SAML_REFUSAL, header)

    def named_repo(self):
        return found(self.github.repositories.get(f"{self.path['owner']}/{self.path['repo']}".lower()))

    def repo(self, *permissions, level="read"):
        token, repo = self.token, self.named_repo()
        if not token.reaches(repo) and (repo.private or level != "read"):
            raise Refusal(404, "Not Found")
        self.need_single_sign_on(repo.owner)
        if repo.name.lower() != self.path["repo"].lower():
            moved = self.request.path_qs.replace(f"/{self.path['owner']}/{self.path['repo']}", f"/{repo.full_name}", 1)
            status = 301 if self.request.method == "GET" else 307
            raise Refusal(status, "Moved Permanently", {"Location": self.github.url + moved})
        if repo.private or level != "read":
            self.need(*permissions, level=level)
        return repo

    def number(self, name):
        return int(self.path[name]) if self.path[name].isdecimal() else None

    def page(self, items, render, key=None, parameter="page"):
        """One page of a list, with its Link header; `key` wraps it in an object with a total."""
        size, number = min(int(self.query.get("per_page", 30)), 100), int(self.query.get(parameter, 1))
        if number * size < len(items):
            pages = {"next": number + 1, "last": math.ceil(len(items) / size)}
            links = [f'<{self.request.url.update_query({parameter: n})}>; rel="{name}"' for name, n in pages.items()]
            self.headers["Link"] = ", ".join(links)
        shown = [render(item) for item in items[(number - 1) * size : number * size]]
        return {"total_count": len(items), key: shown} if key else shown

    def respond(self, result):
        """A view returns a body, a (status, body) pair, or a whole response."""
        if isinstance(result, web.Response):
            return result
        status, body = result if isinstance(result, tuple) else (200, result)
        limits = {"X-RateLimit-Limit": "5000", "X-RateLimit-Remaining": "4999", "X-RateLimit-Reset": str(now() + 3600)}
        return web.json_response(body, status=status, headers=self.headers | limits)
