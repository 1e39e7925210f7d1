"""The changed lines of files, as text to search."""

import re
from collections.abc import Iterable

from scopegate.model.change import FileChange


def added_text(files: Iterable[FileChange]) -> str:
    return "\n".join(line for file in files for hunk in file.hunks for line in hunk.added)


def removed_text(files: Iterable[FileChange]) -> str:
    return "\n".join(line for file in files for hunk in file.hunks for line in hunk.removed)


def changed_text(files: Iterable[FileChange]) -> str:
    return "\n".join(line for file in files for hunk in file.hunks for line in (*hunk.removed, *hunk.added))


def changed_names(file: FileChange, pattern: str = r"\w+") -> set[str]:
    """Find the names that one side of a file's changed lines has, and the other lacks."""
    return set(re.findall(pattern, removed_text([file]))) ^ set(re.findall(pattern, added_text([file])))


def names_in(text: str) -> set[str]:
    """Find what may be the name of a file: whole, with the slash before it, and cut at its dots."""
    found = {name.rstrip(".") for name in re.findall(r"/?[\w.@+~-]+", text)}
    found |= {name.removeprefix("/") for name in found}
    return found | {part for name in found for part in name.lstrip("/").split(".")}
