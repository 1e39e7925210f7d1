"""Read and write a work tree's files exactly, and never through a link."""

import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.model.paths import folders_above


class Item(NamedTuple):
    """A file, link or folder. `mode` is its `st_mode`, and `read` gives its bytes or its target."""

    mode: int
    read: Callable[[], bytes] = bytes

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.mode)

    @property
    def is_special(self) -> bool:
        return not (self.is_folder or self.is_link or stat.S_ISREG(self.mode))


Items = Mapping[str, Item | None]  # None stands for a path at which there is nothing


def same(one: Item | None, other: Item | None) -> bool:
    if not (one and other):
        return one is other
    modes = one.mode == other.mode or (one.is_link and other.is_link) or (one.is_folder and other.is_folder)
    return modes and one.read() == other.read()


def read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class WorkTree:
    def __init__(self, root: str) -> None:
        self.root = root

    def place(self, path: str) -> str:
        if {"", ".", "..", ".git"} & set(path.lower().replace(os.sep, "/").split("/")):  # a crafted tree can hold these
            raise GateError(f"`{path}` is not a path inside the work tree.")
        return os.path.join(self.root, path)

    def look(self, path: str) -> Item | None:
        """What lies at a path. Behind a link lies nothing."""
        place = self.place(path)
        try:
            mode = os.lstat(place).st_mode
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            if not self.is_behind_link(path):
                raise
            return None
        if self.is_behind_link(path):
            return None
        if stat.S_ISLNK(mode):
            return Item(mode, partial(os.readlink, os.fsencode(place)))
        return Item(mode, partial(read_file, place)) if stat.S_ISREG(mode) else Item(mode)

    def is_behind_link(self, path: str) -> bool:
        return any(os.path.islink(os.path.join(self.root, parent)) for parent in folders_above(path))

    def below(self, folder: str) -> Iterator[str]:
        for above, folders, names in os.walk(self.place(folder)):
            yield from (
                os.path.relpath(os.path.join(above, name), self.root).replace(os.sep, "/") for name in folders + names
            )

    def put(self, items: Items) -> None:
        """Make each path so. `items` names every folder above its files; a folder goes only if it is empty by then."""
        for path in sorted(items, reverse=True):
            self._clear(path, items[path])
        for path in sorted(items):
            if item := items[path]:
                self._create(path, item)

    def _clear(self, path: str, wanted: Item | None) -> None:
        if not (present := self.look(path)):
            return
        if not present.is_folder:
            os.unlink(self.place(path))  # writing in place would change the file's other hard links too
        elif not (wanted and wanted.is_folder) and not os.listdir(self.place(path)):
            os.rmdir(self.place(path))

    def _create(self, path: str, item: Item) -> None:
        place = self.place(path)
        if item.is_folder:
            with suppress(FileExistsError):
                os.mkdir(place)
                os.chmod(place, stat.S_IMODE(item.mode))
            return
        content = item.read()
        with suppress(FileNotFoundError):  # where letter case is ignored, two paths can be one file
            os.unlink(place)
        if item.is_link:
            os.symlink(content, os.fsencode(place))
            return
        with open(place, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
        os.chmod(place, stat.S_IMODE(item.mode))
