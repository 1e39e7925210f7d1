"""What is known of tools' files, from known.toml."""

import pkgutil
from typing import Any

import tomli

KNOWN: dict[str, Any] = tomli.loads((pkgutil.get_data(__package__, "known.toml") or b"").decode())
