"""Match paths against the .gitignore files of a tree. `git check-ignore` would need that tree checked out."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from scopegate.model.memo import Memo
from scopegate.model.paths import ancestors, folders_above, parent

_WILDCARDS = str.maketrans("*?/!", "\0\0\0\0")


class Ignores:
    """`read` gives the text of a folder's .gitignore."""

    def __init__(self, read: Callable[[str], str]) -> None:
        self._patterns: Memo[str, list[tuple[str, str]]] = Memo(lambda folder: _patterns_in(read(folder)))
        self._folders: dict[str, str | None] = {}

    def pattern_for(self, path: str) -> str | None:
        """Return the pattern that ignores a file, or a folder above it."""
        for folder in reversed([*folders_above(path)]):
            if folder not in self._folders:
                self._folders[folder] = self._deciding(folder, is_folder=True)
            if self._folders[folder]:
                return self._folders[folder]
        return self._deciding(path, is_folder=False)

    def _deciding(self, path: str, *, is_folder: bool) -> str | None:
        """The nearest .gitignore speaks first, and in it the last pattern."""
        for folder in ancestors(parent(path)):
            relative = path.removeprefix(f"{folder}/")
            for literal, pattern in self._patterns[folder]:
                if literal in relative and _fits(pattern.removeprefix("!"), relative, is_folder):
                    return None if pattern.startswith("!") else pattern
        return None


def _patterns_in(text: str) -> list[tuple[str, str]]:
    """List a file's patterns, last first. Each has a text that every match holds, which spares compiling most."""
    found = []
    for line in reversed(text.split("\n")):
        pattern = line.rstrip(" ")
        if pattern.endswith("\\") and pattern != line:
            pattern += " "
        if pattern and not pattern.startswith("#"):
            plain = f"{pattern.partition('[')[0]}*{pattern.rpartition(']')[2]}" if "[" in pattern else pattern
            found.append((max(plain.replace("\\", "*").translate(_WILDCARDS).split("\0"), key=len), pattern))
    return found


def _fits(pattern: str, path: str, is_folder: bool) -> bool:
    if pattern.endswith("/") and not is_folder:
        return False
    pattern, names = pattern.removesuffix("/"), path.split("/")
    if "/" not in pattern:
        return _name_fits(pattern, names[-1])
    parts = pattern.removeprefix("/").split("/")
    if parts[-1] == "**":  # at the end, it stands for at least one name
        parts.append("*")
    return _names_fit(parts, names)


def _names_fit(parts: Sequence[str], names: Sequence[str]) -> bool:
    consumed = {0}  # the numbers of names that the parts so far can stand for
    for part in parts:
        if part == "**" and consumed:
            consumed = set(range(min(consumed), len(names) + 1))
        else:
            consumed = {at + 1 for at in consumed if at < len(names) and _name_fits(part, names[at])}
    return len(names) in consumed


def _name_fits(pattern: str, name: str) -> bool:
    pattern = pattern.replace("[^", "[!")
    if "\\" in pattern:  # fnmatch escapes with brackets
        pattern = re.sub(r"\\(.)", lambda found: f"[{found[1]}]" if found[1] in "*?[" else found[1], pattern)
    return fnmatchcase(name, pattern)
