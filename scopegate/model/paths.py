"""Paths as git has them: from the root, which is "", and with `/` on every system."""

from collections.abc import Iterator


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def ancestors(folder: str) -> Iterator[str]:
    """A folder and those above it, nearest first. The last is the root, ""."""
    while folder:
        yield folder
        folder = parent(folder)
    yield ""


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, without the root."""
    while path := parent(path):
        yield path


def join(folder: str, relative: str) -> str:
    """A path with `.` and `..` worked out. One that leaves the tree starts with `..`, and so matches no file."""
    parts = folder.split("/") if folder else []
    for part in relative.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)
