"""The TOML files that ship with the package, which hold what is known of tools and frameworks."""

import pkgutil
from functools import cache
from typing import Any

import tomli


@cache
def load_table(package: str, name: str) -> dict[str, Any]:
    """Read one of a package's TOML files. A warm check must not get this far, since the parser is slow to import."""
    return tomli.loads((pkgutil.get_data(package, name) or b"").decode())
