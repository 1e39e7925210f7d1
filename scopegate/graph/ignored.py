"""Whether a tree's .gitignore files cover a path. A module that they cover is built, not committed."""

import re
from collections.abc import Iterator
from contextlib import suppress

from scopegate.languages.imports import Tree
from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, folders_above, join, parent
from scopegate.model.patterns import PatternError, Patterns, translate

# Our patterns also match all below a path, but git judges each folder by itself. So every pattern and path gets a last
# part that no real name has, which also tells a folder from a file.
_FOLDER, _FILE = "\x01", "\x02"


class Ignored:
    def __init__(self, tree: Tree) -> None:
        self._patterns: Memo[str, Patterns] = Memo(
            lambda folder: Patterns(_entries(tree.text(join(folder, ".gitignore"))), allows=True)
        )
        self._folders: Memo[str, bool] = Memo(lambda folder: self._excludes(folder, _FOLDER))

    def __contains__(self, path: str) -> bool:
        return self._excludes(path, _FILE) or any(self._folders[folder] for folder in folders_above(path))

    def _excludes(self, path: str, end: str) -> bool:
        """Whether the nearest .gitignore that speaks of a path excludes it. `end` is `_FOLDER` or `_FILE`."""
        for folder in ancestors(parent(path)):
            if last := self._patterns[folder].last(f"{path.removeprefix(f'{folder}/')}/{end}"):
                return not last.negated
        return False


def _entries(text: str) -> Iterator[str]:
    """Turn the lines of a .gitignore into our own patterns. One that we cannot read is left out."""
    for line in map(str.strip, text.split("\n")):
        pattern = line.removeprefix("!").removesuffix("/")
        if not pattern or line.startswith("#"):
            continue
        pattern = pattern if "/" in pattern else f"**/{pattern}"
        pattern = re.sub(r"\[(\w{2,9})\]", lambda choice: f"{{{','.join(choice[1])}}}", pattern)
        if pattern.endswith("**"):
            pattern += "/*"
        pattern += f"/{_FOLDER}" if line.endswith("/") else f"/{{{_FOLDER},{_FILE}}}"
        with suppress(PatternError):
            translate(pattern, widely=False)
            yield f"!{pattern}" if line.startswith("!") else pattern
