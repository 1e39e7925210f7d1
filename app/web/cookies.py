"""Encrypted cookies. The server stores no session, so any machine can answer."""

import base64
import hmac
import json
from copy import copy
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web
from cryptography.fernet import Fernet, InvalidToken

from ..settings import Settings


class Cookie:
    def __init__(self, settings: Settings, name: str, seconds: int) -> None:
        url = urlsplit(settings.public_url)
        self._secure = url.scheme == "https" or url.hostname not in ("localhost", "127.0.0.1", "::1")
        self._name = f"__Host-scopegate-{name}" if self._secure else f"scopegate-{name}"
        self._seconds = seconds
        key = hmac.digest(settings.client_secret.encode(), f"scopegate cookie {name}".encode(), "sha256")
        self._fernet = Fernet(base64.urlsafe_b64encode(key))

    def one(self, key: str) -> "Cookie":
        """One of several cookies of this kind that a browser may hold at once."""
        cookie = copy(self)
        cookie._name = f"{self._name}-{key}"
        return cookie

    def all_in(self, request: web.Request) -> list["Cookie"]:
        """Those of this kind that a request carries. Browsers send the oldest first."""
        prefix = f"{self._name}-"
        return [self.one(name.removeprefix(prefix)) for name in request.cookies if name.startswith(prefix)]

    def read(self, request: web.Request) -> Any:
        """The cookie's value, or None if it is missing, changed or too old."""
        text = request.cookies.get(self._name, "")
        try:
            return json.loads(self._fernet.decrypt(text + "=" * (-len(text) % 4), self._seconds))
        except (InvalidToken, ValueError):
            return None

    def set(self, response: web.Response, value: object) -> web.Response:
        return self._send(
            response, self._fernet.encrypt(json.dumps(value).encode()).decode().rstrip("="), self._seconds
        )

    def clear(self, response: web.Response) -> web.Response:
        return self._send(response, "", 0)

    def _send(self, response: web.Response, text: str, seconds: int) -> web.Response:
        response.set_cookie(self._name, text, max_age=seconds, secure=self._secure, httponly=True, samesite="Lax")
        return response
