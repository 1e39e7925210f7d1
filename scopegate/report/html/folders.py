"""Sort any number of paths into a few folders."""

from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple


class Folder(NamedTuple):
    """The paths below a `prefix`, which ends in a slash or is empty. If it gathers leftovers, `merged` counts them."""

    prefix: str
    paths: list[str]
    merged: int = 0

    @property
    def name(self) -> str:
        if self.merged:
            return f"{self.merged:,} more folders"
        return self.prefix or "top level"


def folders_of(paths: Iterable[str], most: int) -> list[Folder]:
    """Sort paths into at most so many folders, opening the largest for as long as there is room."""
    paths = list(paths)
    done: list[Folder] = []
    waiting = [_folder(paths)] if paths else []
    while waiting:
        waiting.sort(key=lambda folder: len(folder.paths))
        largest = waiting.pop()
        room, parts = most - len(done) - len(waiting), _opened(largest)
        if 1 < len(parts) <= room:
            waiting += parts
        elif len(parts) > room > 1 and (room > 2 or not largest.prefix):
            rest = [path for part in parts[room - 1 :] for path in part.paths]
            done += [*parts[: room - 1], Folder(largest.prefix, rest, len(parts) - room + 1)]
        else:
            done.append(largest)
    return sorted(done, key=lambda folder: (bool(folder.merged), -len(folder.paths), folder.prefix))


def _folder(paths: list[str]) -> Folder:
    shared = commonprefix(paths)  # noqa: RUF071 - cut back to a whole folder below
    return Folder(shared[: shared.rfind("/") + 1], paths)


def _opened(folder: Folder) -> list[Folder]:
    below = defaultdict(list)
    for path in folder.paths:
        name, slash, _ = path[len(folder.prefix) :].partition("/")
        below[name if slash else ""].append(path)
    return sorted(map(_folder, below.values()), key=lambda part: (-len(part.paths), part.prefix))
