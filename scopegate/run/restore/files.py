"""Read and write a work tree's files exactly, and never through a link."""

import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile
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
    """Tell whether two items are alike. The permissions of a link or a folder do not count."""
    if not (one and other):
        return one is other
    if one.is_folder and other.is_folder:
        return True
    has_same_mode = one.mode == other.mode or (one.is_link and other.is_link)
    return has_same_mode and one.read() == other.read()


def read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class WorkTree:
    """The files under a root, for the span of one command."""

    def __init__(self, root: str) -> None:
        self.root = root
        # Remembered, or the time for a deep path would grow with the cube of its depth.
        self._folders: set[str] = set()
        self._repositories: dict[str, bool] = {}

    def place(self, path: str) -> str:
        if {"", ".", "..", ".git"} & set(path.lower().replace(os.sep, "/").split("/")):  # a crafted tree can hold these
            raise GateError(f"`{path}` is not a path inside the work tree.")
        return os.path.join(self.root, path)

    def look(self, path: str) -> Item | None:
        """Return what lies at a path. Behind a link lies nothing."""
        place = self.place(path)
        if self.file_above(path):
            return None
        try:
            mode = os.lstat(place).st_mode
        except FileNotFoundError:
            return None
        if stat.S_ISLNK(mode):
            return Item(mode, partial(os.readlink, os.fsencode(place)))
        return Item(mode, partial(read_file, place)) if stat.S_ISREG(mode) else Item(mode)

    def is_folder(self, path: str) -> bool:
        present = self.look(path)
        return bool(present and present.is_folder)

    def file_above(self, path: str) -> str | None:
        """Find the file or link that stands where a folder above the path would have to be."""
        unknown = list(takewhile(lambda folder: folder not in self._folders, folders_above(path)))
        for folder in reversed(unknown):
            try:
                if not stat.S_ISDIR(os.lstat(os.path.join(self.root, folder)).st_mode):
                    return folder
            except FileNotFoundError:
                return None
            self._folders.add(folder)
        return None

    def repository_above(self, path: str) -> str | None:
        """Find the nearest folder above a path that is a repository of its own."""
        return next((folder for folder in folders_above(path) if self._is_repository(folder)), None)

    def below(self, folder: str) -> Iterator[str]:
        """List everything inside a folder. This does not recurse, so any depth will do."""
        waiting = [folder]
        while waiting:
            above = waiting.pop()
            with os.scandir(os.path.join(self.root, above)) as entries:
                for entry in entries:
                    yield f"{above}/{entry.name}"
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(f"{above}/{entry.name}")

    def put(self, items: Items) -> None:
        """Make each path so. `items` names every folder above its files; a folder goes only if it is empty by then."""
        for path in sorted(items, reverse=True):
            self._clear(path, items[path])
        self._folders.clear()
        for path in sorted(items):
            if item := items[path]:
                self._create(path, item)

    def _is_repository(self, folder: str) -> bool:
        if folder not in self._repositories:
            marker = os.path.join(self.place(folder), ".git")
            self._repositories[folder] = self.is_folder(folder) and os.path.lexists(marker)
        return self._repositories[folder]

    def _clear(self, path: str, wanted: Item | None) -> None:
        if not (present := self.look(path)):
            return
        if present.is_folder:
            if not (wanted and wanted.is_folder) and not os.listdir(self.place(path)):
                os.rmdir(self.place(path))
        elif not wanted or wanted.is_folder:  # any other stays until its turn, in case an earlier one fails
            os.unlink(self.place(path))

    def _create(self, path: str, item: Item) -> None:
        place = self.place(path)
        if item.is_folder:
            with suppress(FileExistsError):
                os.mkdir(place)
                os.chmod(place, stat.S_IMODE(item.mode))
            return
        content = item.read()
        with suppress(FileNotFoundError):
            os.unlink(place)  # writing in place would change the file's other hard links too
        if item.is_link:
            os.symlink(content, os.fsencode(place))
            return
        with open(place, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
        os.chmod(place, stat.S_IMODE(item.mode))
