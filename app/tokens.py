"""The App's identity on GitHub, and tokens that can do no more than their task needs."""

import time
from collections.abc import Callable, Iterator, Mapping

import httpx
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from gidgethub.apps import get_jwt

from scopegate.errors import GateError
from scopegate.github.client import Client, GitHubError, Json, path

from .manifest import PERMISSIONS
from .settings import Settings

_TOKEN_KEPT = 45 * 60  # of the hour that it lasts
_JWT_KEPT = 5 * 60  # of the nine minutes; making one checks the whole key again, which is slow


def read_private_key(settings: Settings) -> bytes:
    """The App's key in PEM, once it is known to be one."""
    file = settings.private_key_file
    if "PRIVATE KEY" in str(file):
        raise GateError("SCOPEGATE_PRIVATE_KEY_FILE must be the path of the key's file, not the key.")
    try:
        pem = file.read_bytes()
        key = load_pem_private_key(pem, None, unsafe_skip_rsa_key_validation=True)
    except OSError as error:
        raise GateError(
            f"Cannot read the private key {file}: {error.strerror}. Set SCOPEGATE_PRIVATE_KEY_FILE."
        ) from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise GateError(f"{file} is not an RSA private key in PEM. Download one from the App's page on GitHub.")
    return pem


class AppTokens:
    def __init__(self, settings: Settings, http: httpx.Client) -> None:
        self._settings, self._http, self._key = settings, http, read_private_key(settings)
        self._held: dict[tuple[int, int], tuple[str, float]] = {}  # by installation and repository; 0 is all
        self.app = Client(http, settings.hosts, lambda _: self._jwt())

    def client(self, installation: int) -> Client:
        """A client that reaches the whole installation, where the owner's policy and linked issues may be."""

        def token(refused: bool) -> str:
            if refused:
                self.discard(installation)
            return self._kept((installation, 0), _TOKEN_KEPT, lambda: self._for_api(installation))

        return Client(self._http, self._settings.hosts, token)

    def for_git(self, installation: int, repository: int) -> str:
        """A token that can only read one repository's contents."""
        scope = {"repository_ids": [repository], "permissions": {"contents": "read"}}
        return self._kept((installation, repository), _TOKEN_KEPT, lambda: self._mint(installation, scope))

    def discard(self, installation: int) -> None:
        """Drop an installation's tokens. Each keeps the access that it was made with, whatever is granted later."""
        self._held = {key: held for key, held in self._held.items() if key[0] != installation}

    def _for_api(self, installation: int) -> str:
        for permissions in self._narrowings(installation):
            try:
                return self._mint(installation, {"permissions": permissions})
            except GitHubError as error:
                if error.status != 422:
                    raise
        return self._mint(installation, {})  # GitHub will not narrow one for thousands of hand-picked repositories

    def _narrowings(self, installation: int) -> Iterator[Mapping[str, str]]:
        wanted = {name: level for name, level in PERMISSIONS.items() if name != "statuses"}
        yield wanted
        # A personal account has no members, and an owner may not yet have agreed to a new permission.
        granted = self.app.get(path("app", "installations", installation))["permissions"]
        yield {name: "read" if granted[name] == "read" else level for name, level in wanted.items() if name in granted}

    def _mint(self, installation: int, scope: Json) -> str:
        return str(self.app.send("POST", path("app", "installations", installation, "access_tokens"), scope)["token"])

    def _jwt(self) -> str:
        return self._kept((0, 0), _JWT_KEPT, lambda: get_jwt(app_id=self._settings.app_id, private_key=self._key))

    def _kept(self, key: tuple[int, int], seconds: int, mint: Callable[[], str]) -> str:
        now = time.time()
        if key not in self._held or self._held[key][1] < now:
            self._held = {other: held for other, held in self._held.items() if held[1] > now}
            self._held[key] = mint(), now + seconds
        return self._held[key][0]
