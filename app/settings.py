"""The App's settings: the environment, over the credentials that `setup` saved.

Each field's description completes the sentence "NAME must be ...", which is what a bad value is answered with.
"""

import os
from pathlib import Path
from typing import Annotated, Any

import httpx
from pydantic import AfterValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from scopegate.errors import GateError
from scopegate.github.client import Hosts

CREDENTIALS = "credentials.env"
PRIVATE_KEY = "private-key.pem"


def is_address(text: str) -> bool:
    """Whether this is an HTTP address with no password, query or fragment."""
    try:
        url = httpx.URL(text)
        is_plain = not (url.userinfo or url.query or url.fragment or " " in text)
        return url.scheme in ("https", "http") and bool(url.host) and is_plain and (url.port or 0) < 65_536
    except (httpx.InvalidURL, ValueError):
        return False


def _address(text: str) -> str:
    if text and not is_address(text):
        raise ValueError
    return text.rstrip("/")


def _absolute(path: Path) -> Path:
    return Path(os.path.expanduser(path)).absolute()  # pathlib's own raises for a user who has no home


def _database_url(url: str) -> str:
    scheme, _, rest = url.partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        return f"postgresql+psycopg://{rest}"
    if scheme == "sqlite" and rest.startswith("/") and rest.strip("/") not in ("", ":memory:"):
        return url
    raise ValueError


def _whole_number(default: int, most: int = 10**7, **options: Any) -> Any:
    return Field(default, gt=0, le=most, description=f"a whole number from 1 to {most:,}, with no unit", **options)


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME", "").strip() or "~/.local/share", "scopegate")


_File = Annotated[Path, AfterValidator(_absolute)]
_Address = Annotated[
    str, AfterValidator(_address), Field(description="an address such as https://example.com, with no password")
]


class _DataFolder(BaseSettings):
    """The one setting that is read first, because the saved credentials are in it."""

    model_config = SettingsConfigDict(
        alias_generator=lambda name: f"SCOPEGATE_{name.upper()}",
        case_sensitive=True,
        env_ignore_empty=True,
        env_file_encoding="utf-8-sig",
        extra="ignore",
        frozen=True,
    )

    data_dir: _File = Field(default_factory=_default_data_dir)

    @model_validator(mode="before")
    @classmethod
    def _strip(cls, values: dict[str, str]) -> dict[str, str]:
        """Drop the space around each value. A blank one counts as not set."""
        return {name: value.strip() for name, value in values.items() if value.strip()}


class Settings(_DataFolder):
    app_id: str = ""
    webhook_secret: str = Field("", repr=False)
    private_key_file: _File = Field(default_factory=lambda given: given["data_dir"] / PRIVATE_KEY, repr=False)
    receipt_key_file: _File = Field(default_factory=lambda given: given["data_dir"] / "receipt-key.pem")
    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default_factory=lambda given: f"sqlite:///{given['data_dir'] / 'scopegate.sqlite'}",
        description="a URL that starts with postgresql://, or with sqlite:/// and a file",
        repr=False,
    )
    host: str = "127.0.0.1"
    port: int = _whole_number(3000, 65_535, alias="PORT")
    public_url: _Address = ""
    client_id: str = ""
    client_secret: str = Field("", repr=False)
    github_url: _Address = ""
    github_api_url: _Address = ""
    github_graphql_url: _Address = ""
    workers: int = _whole_number(4, 64)
    time_limit_seconds: int = _whole_number(300)
    memory_limit_mb: int = _whole_number(2048)
    cache_limit_mb: int = _whole_number(10_240)
    sweep_seconds: int = _whole_number(300)
    require_floor: bool = Field(False, description="true or false")

    @property
    def hosts(self) -> Hosts:
        return Hosts.of(self.github_url, self.github_api_url, self.github_graphql_url)

    @property
    def has_sign_in(self) -> bool:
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


def read_settings() -> Settings:
    """Read the settings. An error never repeats a value, which may be a secret in the wrong place."""
    credentials = _DataFolder().data_dir / CREDENTIALS
    try:
        return Settings(_env_file=credentials)  # type: ignore[call-arg]
    except OSError as error:
        raise GateError(f"Cannot read {credentials}: {error.strerror}.") from None
    except UnicodeError:
        raise GateError(f"Cannot read {credentials}: save it as UTF-8.") from None
    except ValidationError as error:
        name = error.errors()[0]["loc"][0]
        field = next(field for field in Settings.model_fields.values() if field.alias == name)
        raise GateError(f"{name} must be {field.description}.") from None
