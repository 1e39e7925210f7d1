"""Sign-in, and the guards on every page. GitHub is asked on each request, so access ends when it ends there."""

import base64
import hashlib
import re
import secrets
from collections.abc import Callable
from urllib.parse import urlencode

from aiohttp import web

from scopegate.github.client import GitHubError, Unavailable

from ..settings import Settings
from ..store import Store
from .cookies import Cookie
from .responses import PageHandler, message, not_found, redirect
from .user_api import ReadableRepository, UserApi

_OWN_PAGE = r"/repos/[\w./-]{1,300}(\?weeks=\d{1,3})?"


class Access:
    """Signs people in and out, and wraps each view in a check of what they may read."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        self._github = UserApi(settings)
        self._session = Cookie(settings, "session", 8 * 3600)  # as long as GitHub's token lasts
        self._attempt = Cookie(settings, "sign-in", 600)

    def begin(self, request: web.Request) -> web.Response:
        state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        wanted = request.query.get("next", "")
        attempt = [state, verifier, wanted if re.fullmatch(_OWN_PAGE, wanted, re.ASCII) else "/"]
        return self._attempt.set(redirect(self._github.authorize_url(state, challenge)), attempt)

    def finish(self, request: web.Request) -> web.Response:
        state, verifier, wanted = self._attempt.read(request) or ("", "", "/")
        given, token = request.query.get("state", "").encode(errors="replace"), None
        try:
            if state and secrets.compare_digest(given, state.encode()) and "code" in request.query:
                token = self._github.token_for(request.query["code"], verifier)
            if token:
                response = self._session.set(redirect(wanted), [self._github.login(token), token])
            else:
                text = "It was cancelled or took too long, or this browser kept no cookie. The pages need HTTPS."
                response = message(400, "Sign-in did not finish", text, "Try again", _sign_in_path(wanted))
        except (GitHubError, Unavailable):
            response = _unavailable(_sign_in_path(wanted))
        return self._attempt.clear(response)

    def end(self, request: web.Request) -> web.Response:
        """Sign out. Another site's form arrives without the cookie, so it signs nobody out."""
        if not (session := self._session.read(request)):
            return redirect("/")
        self._github.revoke(session[1])
        return self._session.clear(redirect("/"))

    def with_repositories(self, view: Callable[[str, list[ReadableRepository]], web.Response]) -> PageHandler:
        return self._signed_in(lambda _, login, token: view(login, self._github.repositories(token)))

    def with_repository(self, view: Callable[[web.Request, str, ReadableRepository], web.Response]) -> PageHandler:
        def show(request: web.Request, login: str, token: str) -> web.Response:
            repository = self._github.repository(token, request.match_info["owner"], request.match_info["name"])
            if not repository or self._is_removed(repository):
                return not_found(login)
            return view(request, login, repository)

        return self._signed_in(show)

    def _is_removed(self, repository: ReadableRepository) -> bool:
        """Whether the App was removed from it. GitHub still shows a public repository to everyone."""
        stored = self._store.repository(repository.id)
        return bool(stored and stored.removed_at)

    def _signed_in(self, show: Callable[[web.Request, str, str], web.Response]) -> PageHandler:
        def guarded(request: web.Request) -> web.Response:
            if not (session := self._session.read(request)):
                return _sign_in_page(200, "/") if request.path == "/" else redirect(_sign_in_path(request.path_qs))
            try:
                return show(request, *session)
            except (GitHubError, Unavailable) as error:
                if isinstance(error, GitHubError) and error.status == 401:
                    return self._session.clear(_sign_in_page(401, request.path))
                return _unavailable(request.path)

        return guarded


def _sign_in_page(status: int, wanted: str) -> web.Response:
    text = (
        "You will see the repositories that your account can read, and no others. "
        "If this App is private, GitHub signs in only its owner, or the members of that organisation. "
        "Others can read every finding in the check on their pull request."
    )
    return message(status, "Sign in", text, "Sign in with GitHub", _sign_in_path(wanted))


def _sign_in_path(wanted: str) -> str:
    return "/login" if wanted == "/" else f"/login?{urlencode({'next': wanted})}"


def _unavailable(again: str) -> web.Response:
    text = "It could not confirm your access, so nothing is shown. Checks do not depend on these pages."
    return message(503, "GitHub did not answer", text, "Try again", again)
