"""The App's identity on GitHub, and tokens that can do no more than their task needs."""

import time
from collections.abc import Mapping

import httpx
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from gidgethub.apps import get_jwt

from scopegate.errors import GateError
from scopegate.github.client import Client, GitHubError, Json, path

from .manifest import PERMISSIONS
from .settings import Settings

_JWT_LASTS, _TOKEN_LASTS = 7 * 60, 45 * 60  # of nine minutes, and of an hour


def read_private_key(settings: Settings) -> bytes:
    file = settings.private_key_file
    if "PRIVATE KEY" in str(file):
        raise GateError("SCOPEGATE_PRIVATE_KEY_FILE must be the path of the key's file, not the key.")
    try:
        pem = file.read_bytes()
        if isinstance(load_pem_private_key(pem, None, unsafe_skip_rsa_key_validation=True), RSAPrivateKey):
            return pem
    except OSError as error:
        raise GateError(
            f"Cannot read the private key {file}: {error.strerror}. Set SCOPEGATE_PRIVATE_KEY_FILE."
        ) from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        pass
    raise GateError(f"{file} is not an RSA private key in PEM. Download one from the App's page on GitHub.")


class Tokens:
    def __init__(self, settings: Settings, http: httpx.Client) -> None:
        self._settings, self._http, self._key = settings, http, read_private_key(settings)
        self._held: dict[object, tuple[str, float]] = {}
        self.app = Client(http, settings.hosts, self._jwt)

    def client(self, installation: int) -> Client:
        """It reaches the whole installation, where the owner's policy and linked issues may be."""

        def token(refused: bool) -> str:
            return self._fresh(installation, refused) or self._keep(installation, self._for_api(installation))

        return Client(self._http, self._settings.hosts, token)

    def for_git(self, installation: int, repository: int, *, renew: bool = False) -> str:
        key, scope = (installation, repository), {"repository_ids": [repository], "permissions": {"contents": "read"}}
        return self._fresh(key, renew) or self._keep(key, self._mint(installation, scope))

    def _for_api(self, installation: int) -> str:
        wanted = {name: level for name, level in PERMISSIONS.items() if name != "statuses"}
        try:
            return self._mint(installation, {"permissions": wanted})
        except GitHubError as error:
            if error.status != 422:
                raise
        # A personal account has no members, and an owner may not yet have agreed to a new permission.
        granted: Mapping[str, str] = self.app.get(path("app", "installations", installation))["permissions"]
        held = {name: level if granted[name] != "read" else "read" for name, level in wanted.items() if name in granted}
        return self._mint(installation, {"permissions": held})

    def _mint(self, installation: int, scope: Json) -> str:
        return str(self.app.send("POST", path("app", "installations", installation, "access_tokens"), scope)["token"])

    def _jwt(self, refused: bool) -> str:
        return self._fresh("app", refused) or self._keep(
            "app", get_jwt(app_id=self._settings.app_id, private_key=self._key), _JWT_LASTS
        )

    def _fresh(self, key: object, refused: bool) -> str:
        token, until = self._held.get(key, ("", 0))
        return token if time.time() < until and not refused else ""

    def _keep(self, key: object, token: str, seconds: int = _TOKEN_LASTS) -> str:
        now = time.time()
        self._held = {name: held for name, held in self._held.items() if held[1] > now} | {key: (token, now + seconds)}
        return token
