"""CODEOWNERS, which looks like .gitignore and is not: no `!`, no ranges, and `docs/*` stops at direct children."""

import re
from typing import Any

import re2

from scopegate.git.objects import Objects
from scopegate.model.policy import CODEOWNERS_PATHS

_MOST_BYTES = 3_000_000  # GitHub ignores a larger file
OWNER = r"@[\w-]+(?:/[\w.-]+)?|[^@\s]+@[^@\s]+"


def read_codeowners(objects: Objects, revision: str) -> str:
    """The text of the CODEOWNERS file that GitHub would use. Empty if there is none."""
    for path in CODEOWNERS_PATHS:
        if entry := objects.entry(revision, path):
            (content,) = objects.read([entry.id], _MOST_BYTES)
            return (content or b"").decode("utf-8-sig", "replace")
    return ""


class CodeOwners:
    """The owners of each path. A line that GitHub would reject is skipped."""

    def __init__(self, text: str) -> None:
        options = re2.Options()
        options.dot_nl, options.log_errors, options.max_mem = True, False, 256 << 20
        self._patterns: Any = re2.Set.FullMatchSet(options)
        self._owners: list[tuple[str, ...]] = []
        for line in text.splitlines():
            pattern, *owners = re.findall(r"(?:\\.|[^\s\\])+", re.split(r"(?:^|\s)#", line)[0]) or [""]
            if pattern[:1] not in ("", "!") and all(re.fullmatch(OWNER, owner) for owner in owners):
                self._patterns.Add(_regex(pattern).encode())
                self._owners.append(tuple(owners))
        self._patterns.Compile()

    def of(self, path: str) -> tuple[str, ...]:
        """The owners on the last line that matches."""
        hits = self._patterns.Match(path.encode(errors="replace")) if self._owners else None
        return self._owners[max(hits)] if hits else ()


def _regex(pattern: str) -> str:
    names = pattern.strip("/").split("/")
    anywhere = len(names) == 1 and not pattern.startswith("/")
    parts = [
        "(?:.*/)?" if name == "**" else "".join(map(_wildcard, re.findall(r"\\.|\*+|.", name))) + "/" for name in names
    ]
    regex = "".join(parts)
    if anywhere:
        regex = f"(?:.*/)?{regex}"
    if pattern.endswith("/") or names[-1] == "**":
        return regex + ".+"
    return regex[:-1] + ("" if names[-1] == "*" else "(?:/.*)?")


def _wildcard(token: str) -> str:
    if token[0] == "*":
        return "[^/]*"
    return "[^/]" if token == "?" else str(re2.escape(token[-1]))
