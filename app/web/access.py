"""Sign-in, and the guards on every page. GitHub is asked on each request, so access ends when it ends there."""

import base64
import hashlib
import re
import secrets
import time
from collections.abc import Callable
from urllib.parse import urlencode

from aiohttp import web

from scopegate.github.client import GitHubError, Unavailable

from ..retention import KEPT_DAYS
from ..settings import Settings
from ..store import Store
from .cookies import Cookie
from .responses import PageHandler, message, not_found, redirect, respond
from .user_api import ReadableRepository, SingleSignOnNeeded, UserApi, Visitor

_OWN_PAGE = r"/(repos(/[\w./-]{1,300})?)?(\?[\w=&%.+-]{1,300})?"
_SESSION_SECONDS = 8 * 3600  # as long as GitHub's token lasts
_MOST_ATTEMPTS = 8


class Access:
    """Signs people in and out, and wraps each view in a check of what they may read."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store
        self._github = UserApi(settings)
        self._session = Cookie(settings, "session", _SESSION_SECONDS)
        self._attempts = Cookie(settings, "sign-in", 600)
        self._signed_out = Cookie(settings, "signed-out", 30 * 86_400)

    def begin(self, request: web.Request) -> web.Response:
        """Send the browser to GitHub. Each attempt has its own cookie, since several tabs may make one at once."""
        state, verifier = secrets.token_hex(16), secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
        response = redirect(self._github.authorize_url(state, challenge))
        for oldest in self._attempts.all_in(request)[: 1 - _MOST_ATTEMPTS]:
            oldest.clear(response)
        return self._attempts.one(state).set(response, [state, verifier, _own_page(request.query.get("next", ""))])

    def finish(self, request: web.Request) -> web.Response:
        given = request.query.get("state", "")
        attempt = self._attempts.one(given if re.fullmatch("[0-9a-f]{32}", given) else "")
        state, verifier, wanted = attempt.read(request) or ("", "", "/")
        try:
            is_ours = state and state == given and "code" in request.query
            if token := self._github.token_for(request.query["code"], verifier) if is_ours else None:
                response = self._session.set(redirect(wanted), [self._github.login(token), token])
                self._signed_out.clear(response)
            else:
                text = "It was cancelled or took too long, or this browser kept no cookie. The pages need HTTPS."
                response = message(400, "Sign-in did not finish", text, "Try again", _sign_in_path(wanted))
        except (GitHubError, Unavailable):
            response = _unavailable(_sign_in_path(wanted))
        return attempt.clear(response)

    def end(self, request: web.Request) -> web.Response:
        """Sign out. Another site's form arrives without the cookie, so it signs nobody out."""
        if not (session := self._session.read(request)):
            return redirect("/")
        if not self._github.revoke(token := session[1]):
            self._store.end_session(_digest(token), time.time() + _SESSION_SECONDS)
        return self._signed_out.set(self._session.clear(redirect("/")), True)

    def elsewhere(self, request: web.Request) -> web.Response:
        """Answer for an address that is no page. One with a slash too many leads to its page."""
        bare = request.path.rstrip("/")
        if bare != request.path and re.fullmatch(_OWN_PAGE, bare, re.ASCII):
            return redirect(_own_page(f"{bare}?{request.rel_url.raw_query_string}".removesuffix("?"), bare))
        return not_found((self._session.read(request) or [""])[0])

    def with_repository(self, view: Callable[[web.Request, str, ReadableRepository], web.Response]) -> PageHandler:
        def show(request: web.Request, visitor: Visitor) -> web.Response:
            repository = visitor.repository(request.match_info["owner"], request.match_info["name"])
            if not repository:
                return not_found(visitor.login)
            return self._unguarded(repository, visitor.login) or view(request, visitor.login, repository)

        return self.signed_in(show)

    def signed_in(self, show: Callable[[web.Request, Visitor], web.Response]) -> PageHandler:
        def guarded(request: web.Request) -> web.Response:
            if not (session := self._session.read(request)):
                return self._without_a_session(request)
            if self._store.has_ended(_digest(session[1])):
                return self._session.clear(_sign_in_page(401, request))
            try:
                return show(request, self._github.visitor(*session))
            except SingleSignOnNeeded:
                text = "Sign in to the organisation on GitHub, and then sign in here again."
                return message(403, "This needs single sign-on", text, "Sign in again", _sign_in_path(request.path_qs))
            except (GitHubError, Unavailable) as error:
                if isinstance(error, GitHubError) and error.status == 401:
                    return self._session.clear(_sign_in_page(401, request))
                return _unavailable(request.path)

        return guarded

    def _without_a_session(self, request: web.Request) -> web.Response:
        """GitHub signs a known browser in without asking, so someone who has signed out must ask for that."""
        if request.path == "/":
            return _sign_in_page(200, request)
        if request.path == "/inbox.json" or self._signed_out.read(request):
            return _sign_in_page(401, request)
        return redirect(_sign_in_path(request.path_qs))

    def _unguarded(self, repository: ReadableRepository, login: str) -> web.Response | None:
        """Say so if the App does not serve a repository. GitHub shows a public one to everyone."""
        stored = self._store.repository(repository.id)
        if not stored:
            heading = "Not installed here"
            text = "An admin can install the App on it. If one has just done so, reload this page in a moment."
        elif stored.removed_at:
            heading = "Removed from this repository"
            text = f"Its pull requests get no check. Its records return if the App does within {KEPT_DAYS} days."
        else:
            return None
        return message(404, heading, f"scopegate does not guard {repository.name}. {text}", "Your inbox", "/", login)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _own_page(wanted: str, otherwise: str = "/") -> str:
    return wanted if re.fullmatch(_OWN_PAGE, wanted, re.ASCII) else otherwise


def _sign_in_page(status: int, request: web.Request) -> web.Response:
    if request.path == "/inbox.json":
        return respond('{"error": "Sign in at /login, and send its cookie."}', "application/json", status)
    text = (
        "You will see the repositories that your account can read, and no others. "
        "If this App is private, GitHub signs in only its owner, or the members of that organisation. "
        "Others can read every finding in the check on their pull request."
    )
    return message(status, "Sign in", text, "Sign in with GitHub", _sign_in_path(request.path_qs))


def _sign_in_path(wanted: str) -> str:
    return "/login" if wanted == "/" else f"/login?{urlencode({'next': wanted})}"


def _unavailable(again: str) -> web.Response:
    text = "It could not confirm your access, so nothing is shown. Checks do not depend on these pages."
    return message(503, "GitHub did not answer", text, "Try again", again)
