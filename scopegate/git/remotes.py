"""The host and the repository that a remote's address names."""

import re
from typing import NamedTuple

_ADDRESS = r"(?:[\w+]+://)?(?:[^/]*@)?([\w.-]+)(?::\d+/|:/?|/)([\w.-]+/[\w.-]+?)(?:\.git)?/?"
_GITHUB_COM = r"(ssh\.|www\.)?github(\.com)?(-[\w-]+)?"  # with the aliases that people give it for ssh


class Remote(NamedTuple):
    """A repository on a host. `name` is "owner/name"."""

    host: str
    name: str


def read_remote(url: str) -> Remote | None:
    """Read an https, ssh or scp-like address. Its credentials and its port are dropped."""
    if not (found := re.fullmatch(_ADDRESS, url)):
        return None
    host = found[1].lower()
    return Remote("github.com" if re.fullmatch(_GITHUB_COM, host) else host, found[2])
