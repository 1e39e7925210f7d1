"""What is known of tools' files, from known.toml."""

import pkgutil
import tomllib
from typing import Any

KNOWN: dict[str, Any] = tomllib.loads((pkgutil.get_data(__package__, "known.toml") or b"").decode())
