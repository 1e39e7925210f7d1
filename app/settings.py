"""The App's settings: the environment, over the credentials that `setup` saved."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import httpx

from scopegate.errors import GateError
from scopegate.github.client import Hosts
from scopegate.limits import MIB

CREDENTIALS = "credentials.env"
PRIVATE_KEY = "private-key.pem"


class Settings(NamedTuple):
    app_id: str
    private_key_file: Path
    webhook_secret: str
    data_dir: Path
    database_url: str
    hosts: Hosts
    public_url: str
    host: str
    port: int
    client_id: str
    client_secret: str
    receipt_key_file: Path
    workers: int
    time_limit: int
    memory_limit: int
    cache_limit: int
    sweep_interval: int

    def __repr__(self) -> str:
        return f"Settings(app_id={self.app_id!r})"

    @property
    def sign_in(self) -> bool:
        return bool(self.client_id and self.client_secret and self.public_url)

    @property
    def is_embedded(self) -> bool:
        return self.database_url.startswith("sqlite")

    def require_credentials(self) -> None:
        given = {"SCOPEGATE_WEBHOOK_SECRET": self.webhook_secret, "SCOPEGATE_APP_ID": self.app_id}
        if missing := [name for name, value in given.items() if not value]:
            raise GateError(f"Set {' and '.join(missing)}, or run `scopegate-app setup` to register an App.")
        if not (self.app_id.isascii() and self.app_id.isdigit()):
            raise GateError("SCOPEGATE_APP_ID is the number that the App's page shows as App ID, not the client ID.")


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    given = {name: value.strip() for name, value in environment.items() if value.strip()}
    home = Path(given.get("XDG_DATA_HOME", "~/.local/share"), "scopegate")
    data_dir = _file(given.get("SCOPEGATE_DATA_DIR", str(home)))
    values = _saved(data_dir / CREDENTIALS) | given

    def text(name: str, default: object = "") -> str:
        return values.get(f"SCOPEGATE_{name}", str(default))

    def url(name: str) -> str:
        if text(name) and not is_address(text(name)):
            raise GateError(f"SCOPEGATE_{name} must be an address such as https://example.com, with no password.")
        return text(name).rstrip("/")

    def number(name: str, default: int, most: int = 10**7) -> int:
        value = values.get(name, str(default))
        if not (value.isascii() and value.isdigit() and len(value) < 10 and 0 < int(value) <= most):
            raise GateError(f"{name} must be a whole number from 1 to {most:,}, with no unit.")
        return int(value)

    return Settings(
        app_id=text("APP_ID"),
        private_key_file=_file(text("PRIVATE_KEY_FILE", data_dir / PRIVATE_KEY)),
        webhook_secret=text("WEBHOOK_SECRET"),
        data_dir=data_dir,
        database_url=_database(text("DATABASE_URL", f"sqlite:///{data_dir / 'scopegate.sqlite'}")),
        hosts=Hosts.of(url("GITHUB_URL"), url("GITHUB_API_URL"), url("GITHUB_GRAPHQL_URL")),
        public_url=url("PUBLIC_URL"),
        host=text("HOST", "127.0.0.1"),
        port=number("PORT", 3000, 65535),
        client_id=text("CLIENT_ID"),
        client_secret=text("CLIENT_SECRET"),
        receipt_key_file=_file(text("RECEIPT_KEY_FILE", data_dir / "receipt-key.pem")),
        workers=number("SCOPEGATE_WORKERS", 4, 64),
        time_limit=number("SCOPEGATE_TIME_LIMIT_SECONDS", 300),
        memory_limit=number("SCOPEGATE_MEMORY_LIMIT_MB", 2048) * MIB,
        cache_limit=number("SCOPEGATE_CACHE_LIMIT_MB", 10_240) * MIB,
        sweep_interval=number("SCOPEGATE_SWEEP_SECONDS", 300),
    )


def is_address(text: str) -> bool:
    try:
        url = httpx.URL(text)
        is_plain = not (url.userinfo or url.query or url.fragment or " " in text)
        return url.scheme in ("https", "http") and bool(url.host) and is_plain and (url.port or 0) < 65_536
    except (httpx.InvalidURL, ValueError):
        return False


def _file(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # pathlib's own raises for a user who has no home


def _saved(file: Path) -> dict[str, str]:
    try:
        lines = file.read_text("utf-8-sig", "replace").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise GateError(f"Cannot read {file}: {error.strerror}.") from None
    pairs = (line.strip().removeprefix("export ").partition("=") for line in lines)
    return {name.strip(): text for name, _, value in pairs if (text := value.strip().strip("\"'"))}


def _database(url: str) -> str:
    scheme, _, rest = url.partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        return f"postgresql+psycopg://{rest}"
    if scheme == "sqlite" and rest.startswith("/") and rest.strip("/") not in ("", ":memory:"):
        return url
    raise GateError("SCOPEGATE_DATABASE_URL must start with postgresql://, or with sqlite:/// and a file.")
