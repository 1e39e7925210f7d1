"""Sign-in, and the guards on every page. GitHub is asked on each request, so access ends when it ends there."""

import asyncio
import base64
import hashlib
import re
import secrets
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

import httpx
from aiohttp import web
from aiohttp.typedefs import Handler

from ..settings import Settings
from .cookies import Cookie
from .responses import message, not_found, redirect
from .user_api import Readable, SignedOut, UserApi

_OWN_PAGE = r"/repos/[\w./-]{1,300}(\?weeks=\d{1,3})?"


class Access:
    def __init__(self, settings: Settings) -> None:
        self.github = UserApi(settings)
        self._session = Cookie(settings, "session", 8 * 3600)  # as long as GitHub's token lasts
        self._attempt = Cookie(settings, "sign-in", 600)

    async def begin(self, request: web.Request) -> web.Response:
        state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        wanted = request.query.get("next", "")
        attempt = [state, verifier, wanted if re.fullmatch(_OWN_PAGE, wanted, re.ASCII) else "/"]
        return self._attempt.set(redirect(self.github.authorize_url(state, challenge)), attempt)

    async def finish(self, request: web.Request) -> web.Response:
        state, verifier, wanted = self._attempt.read(request) or ("", "", "/")
        given = request.query.get("state", "").encode(errors="replace")
        try:
            if not (state and secrets.compare_digest(given, state.encode()) and request.query.get("code")):
                raise SignedOut
            token = await self.github.token_for(request.query["code"], verifier)
            response = self._session.set(redirect(wanted), [await self.github.login(token), token])
        except SignedOut:
            text = "It was cancelled or took too long, or this browser kept no cookie. The pages need HTTPS."
            response = message(400, "Sign-in did not finish", text, "Try again", _sign_in(wanted))
        except httpx.HTTPError:
            response = _unavailable(_sign_in(wanted))
        return self._attempt.clear(response)

    async def end(self, request: web.Request) -> web.Response:
        """Another site's form arrives without the cookie, so it signs nobody out."""
        if not (session := self._session.read(request)):
            return redirect("/")
        await self.github.revoke(session[1])
        return self._session.clear(redirect("/"))

    def with_repositories(self, view: Callable[[str, list[Readable]], web.Response]) -> Handler:
        async def show(request: web.Request, login: str, token: str) -> web.Response:
            return await asyncio.to_thread(view, login, await self.github.repositories(token))

        return self._signed_in(show)

    def with_repository(self, view: Callable[[web.Request, str, Readable], web.Response]) -> Handler:
        async def show(request: web.Request, login: str, token: str) -> web.Response:
            repository = await self.github.repository(token, request.match_info["owner"], request.match_info["name"])
            return await asyncio.to_thread(view, request, login, repository) if repository else not_found(login)

        return self._signed_in(show)

    def _signed_in(self, show: Callable[[web.Request, str, str], Awaitable[web.Response]]) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            session = self._session.read(request)
            if not session and request.path != "/":
                return redirect(_sign_in(request.path_qs))
            try:
                if not session:
                    raise SignedOut
                return await show(request, *session)
            except SignedOut:
                text = "You will see the repositories that your account can read, and no others."
                door = message(401 if session else 200, "Sign in", text, "Sign in with GitHub", _sign_in(request.path))
                return self._session.clear(door)
            except httpx.HTTPError:
                return _unavailable(request.path)

        return handle


def _sign_in(wanted: str) -> str:
    return "/login" if wanted == "/" else f"/login?{urlencode({'next': wanted})}"


def _unavailable(again: str) -> web.Response:
    text = "It could not confirm your access, so nothing is shown. Checks do not depend on these pages."
    return message(503, "GitHub did not answer", text, "Try again", again)
