"""One folder a repository, under its installation: its git objects and what the engine computed from them.

All of it can be fetched again, so each machine keeps its own and drops what it has no room for.
"""

import fcntl
import os
import shutil
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class Caches:
    def __init__(self, data_dir: Path) -> None:
        self._root = data_dir / "repositories"

    @contextmanager
    def use(self, installation: int, repository: int) -> Iterator[Path]:
        """A repository's folder, locked against every other process."""
        folder = self._root / str(installation) / str(repository)
        while True:
            if not folder.is_dir():
                with suppress(FileNotFoundError):
                    folder.unlink()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _locked(folder, wait=True) as is_held:
                if is_held:
                    os.utime(folder)
                    yield folder
                    return

    def remove(self, installation: int, repository: int) -> None:
        _remove(self._root / str(installation) / str(repository), wait=True)

    def trim(self, most_bytes: int, installed: Container[tuple[int, int]]) -> None:
        """Drop the caches of repositories that the App has left, then the least recently used.

        The newest may be over the limit by itself. It is fetched afresh, without its old heads, once a day at most.
        """
        folders = []
        for folder in self._root.glob("[0-9]*/[0-9]*"):
            with suppress(OSError):
                folders.append((folder.stat().st_mtime, folder))
        total = 0
        for _, folder in sorted(folders, reverse=True):
            size = _size(folder)
            is_installed = (int(folder.parent.name), int(folder.name)) in installed
            is_newest = total == 0
            is_surplus = total + size > most_bytes and (not is_newest or _is_a_day_old(folder))
            if is_surplus or not is_installed:
                _remove(folder, wait=False)
            else:
                total += size


def clear(folder: Path) -> None:
    """Empty a folder that is in use. The folder itself stays, since it carries the lock."""
    for entry in folder.iterdir():
        shutil.rmtree(entry, ignore_errors=True)


def remove_leftovers(git_dir: Path) -> None:
    """Delete the locks and half-written packs of a git that was killed. The cache's lock shows that none runs now."""
    for leftover in (*git_dir.rglob("*.lock"), *git_dir.glob("objects/pack/tmp_*")):
        with suppress(OSError):
            leftover.unlink()


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[bool]:
    """Lock a folder. Yields False if it is in use, or was removed meanwhile."""
    descriptor, is_held = None, False
    with suppress(FileNotFoundError, BlockingIOError):
        descriptor = os.open(folder, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        is_held = os.path.samestat(os.fstat(descriptor), folder.stat())
    try:
        yield is_held
    finally:
        if descriptor is not None:
            os.close(descriptor)


def _remove(folder: Path, *, wait: bool) -> None:
    with _locked(folder, wait=wait) as is_held:
        if is_held:
            shutil.rmtree(folder, ignore_errors=True)


def _is_a_day_old(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / "git" / "HEAD").stat().st_mtime < time.time() - 86_400  # written once, by `git init`
    return False


def _size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.lstat(os.path.join(parent, name)).st_size
    return total
