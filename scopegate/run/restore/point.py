"""A restore point: a git tree, and beside it whatever git would not give back byte for byte."""

import hashlib
import os
import stat
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from scopegate.errors import GateError
from scopegate.git import worktree
from scopegate.git.objects import Entry, Objects, list_tree
from scopegate.git.repository import Repository
from scopegate.model.change import LINK_MODE, SUBMODULE_MODE
from scopegate.model.paths import folders_above
from scopegate.run import records
from scopegate.run.restore import archive
from scopegate.run.restore.files import Item, WorkTree
from scopegate.run.state import Run

_ANY_SIZE = 2**63


class _Irregular(NamedTuple):
    """A file that differs from its entry in git. With `same_bytes`, only its permissions do."""

    path: str
    item: Item | None
    same_bytes: bool


def take(repository: Repository, run: Run) -> None:
    """Copy the files that line ends or filters make differ from their blobs, and note unusual modes."""
    in_lfs, umask = set(worktree.in_lfs(repository)), _umask()
    entries = list_tree(repository, run.point.tree)
    copies, modes = {}, {}
    for path, item, same_bytes in _irregular(WorkTree(repository.path), entries, in_lfs, umask):
        if item and same_bytes:
            modes[path] = item.mode
        else:
            copies[path] = item
    metadata = {"modes": modes, "umask": umask, "in_lfs": sorted(in_lfs), "ignored": worktree.all_ignored(repository)}
    archive.write(os.path.join(run.folder, "point"), copies, metadata)


class RestorePoint:
    """The files of `tree`. Those that it shares with a run's start come back exactly; the rest, as a checkout would."""

    def __init__(self, objects: Objects, tree: str, run: Run | None) -> None:
        if run and run.origin:  # a worktree that inherits a run began as a checkout
            run = None
        self._objects, self._repository = objects, objects.repository
        self.entries = list_tree(self._repository, tree)
        self._started = list_tree(self._repository, run.point.tree) if run else {}
        kept = _kept_by(run) if run else archive.Archive("", {}, {})
        self._copies, self._modes = kept.items, kept.metadata.get("modes", {})
        self._in_lfs, self._ignored = set(kept.metadata.get("in_lfs", ())), set(kept.metadata.get("ignored", ()))
        self._umask = kept.metadata.get("umask", _umask())

    @property
    def new_folder(self) -> Item:
        return Item(stat.S_IFDIR | 0o777 & ~self._umask)

    def item(self, path: str) -> Item | None:
        """Return what lay at a path."""
        if not (entry := self.entries.get(path)):
            return None
        as_started = self._started.get(path) == entry
        if as_started and path in self._copies:
            return self._copies[path]
        mode = (as_started and self._modes.get(path)) or _usual_mode(entry, self._umask)
        if entry.mode == LINK_MODE or (as_started and path not in self._in_lfs):
            return Item(mode, partial(self._blob, path))
        return Item(mode, partial(worktree.checked_out, self._repository, path, entry.id))

    def unseen_by_git(self) -> set[str]:
        """The paths that may have changed in line ends or permissions alone."""
        now = _irregular(WorkTree(self._repository.path), self._started, self._in_lfs, self._umask)
        return {*self._copies, *self._modes, *(file.path for file in now)} & self.entries.keys()

    def ignored(self, paths: Collection[str]) -> set[str]:
        """Those of the paths that were ignored at this point, whatever has become of the rules since."""
        new = [path for path in paths if path not in self.entries]
        above = {parent for path in new for parent in folders_above(path)}
        names = {".gitignore", *(f"{folder}/.gitignore" for folder in above)} & self.entries.keys()
        by_rule = worktree.ignored_by(self._repository, {name: self._blob(name) for name in names}, new)
        return by_rule | {path for path in new if not self._ignored.isdisjoint((path, *folders_above(path)))}

    def _blob(self, path: str) -> bytes:
        (content,) = self._objects.read([self.entries[path].id], _ANY_SIZE)
        if content is None:
            raise GateError(f"This clone lacks the earlier version of `{path}`.")
        return content


def _kept_by(run: Run) -> archive.Archive:
    folder = os.path.join(run.folder, "point")
    if kept := archive.read(folder):
        return kept
    raise records.damaged(folder)


def _irregular(
    work: WorkTree, entries: Mapping[str, Entry], in_lfs: Collection[str], umask: int
) -> Iterator[_Irregular]:
    """Find the files that a checkout of their entries would not give back exactly. LFS keeps its own copies."""
    for path, entry in entries.items():
        if entry.mode != SUBMODULE_MODE:
            item = work.look(path)
            if not item or (path not in in_lfs and _blob_id(item.read(), len(entry.id)) != entry.id):
                yield _Irregular(path, item, same_bytes=False)
            elif not item.is_link and item.mode != _usual_mode(entry, umask):
                yield _Irregular(path, item, same_bytes=True)


def _blob_id(content: bytes, length: int) -> str:
    digest = hashlib.new("sha1" if length == 40 else "sha256", b"blob %d\0" % len(content), usedforsecurity=False)
    digest.update(content)
    return digest.hexdigest()


def _usual_mode(entry: Entry, umask: int) -> int:
    if entry.mode == LINK_MODE:
        return stat.S_IFLNK | 0o777
    return stat.S_IFREG | (0o777 if entry.mode == "100755" else 0o666) & ~umask


def _umask() -> int:
    """Read the umask, which can be done only by setting it."""
    mask = os.umask(0o077)
    os.umask(mask)
    return mask
