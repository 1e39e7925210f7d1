"""Carry out a plan, having first saved everything that it replaces."""

import hashlib
import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from scopegate import limits
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.run import records, spool
from scopegate.run.restore import archive
from scopegate.run.restore.files import Item, Items, WorkTree
from scopegate.run.restore.plan import Plan

_UNDONE = "undone"


class Save(NamedTuple):
    """What one `restore` or `undo` replaced. `items` has the folders too; `files` names those that are not.

    `written` gives the digest of what took each one's place. Saves from 0.1.0 have none.
    """

    number: int
    folder: str
    action: str
    time: float
    files: list[str]
    items: Items
    written: Mapping[str, str | None]

    @property
    def undone(self) -> bool:
        spooled = spool.existing(os.path.dirname(self.folder))
        marks = [os.path.join(self.folder, _UNDONE), *([_spooled_mark(spooled, self.number)] if spooled else [])]
        return any(map(os.path.exists, marks))

    def is_edited_since(self, path: str, present: Item | None) -> bool:
        """Tell whether a path holds something other than what was written there."""
        return bool(present and path in self.written and _digest(present) != self.written[path])


def _digest(item: Item | None) -> str | None:
    return hashlib.sha256(item.read()).hexdigest() if item else None


def carry_out(repository: Repository, plan: Plan, action: str) -> int:
    """Save what a plan replaces, then write its files. Return the number of the save."""
    work, items = WorkTree(repository.path), {**plan.files, **plan.folders}
    items |= {path: item for path, item in plan.files.items() if item}
    collect(repository)
    number = max(_folders(repository), default=0) + 1
    folder = _writable(repository, number)
    try:
        written = {
            path: _digest(item) for path, item in plan.files.items()
        }  # what cannot be had fails here, not midway
        os.makedirs(folder, mode=0o700)
        metadata = {"action": action, "time": time.time(), "files": sorted(plan.files), "written": written}
        archive.write(folder, {path: work.look(path) for path in items}, metadata)
    except OSError as error:
        raise GateError(f"Nothing was changed, because the files could not be saved first: {error}.") from None
    try:
        work.put(items)
    except (OSError, GateError, KeyboardInterrupt) as error:
        cause = str(error).rstrip(".") or "interrupted"
        raise GateError(
            f"Stopped midway: {cause}. `scopegate restore --undo {number}` brings everything back."
        ) from None
    for old in list(_folders(repository).values())[: -limits.SAVES]:
        shutil.rmtree(old, ignore_errors=True)  # in a sandbox, it has to wait
    return number


def saves(repository: Repository) -> list[Save]:
    """List the saves, newest first. A crash while saving leaves a folder with no index, which is passed over."""
    found = []
    for number, folder in reversed(_folders(repository).items()):
        if kept := archive.read(folder):
            action, when, files = (kept.metadata[key] for key in ("action", "time", "files"))
            found.append(Save(number, kept.folder, action, when, files, kept.items, kept.metadata.get("written", {})))
    return found


def mark_undone(save: Save) -> None:
    home = os.path.dirname(save.folder)
    place = spool.writable(home, home)
    with suppress(FileNotFoundError):  # it was the oldest, and the undo's own save has pushed it out
        mark = os.path.join(save.folder, _UNDONE) if place == home else _spooled_mark(place, save.number)
        records.write_through(mark, b"")


def collect(repository: Repository) -> None:
    """Move the saves that were made in a sandbox to the git folder. Each keeps its number, if that is still free."""
    home = _home(repository)
    if not ((spooled := spool.existing(home)) and spool.can_write(home)):
        return
    for number, folder in _numbered(home).items():
        with suppress(FileNotFoundError):
            shutil.move(_spooled_mark(spooled, number), os.path.join(folder, _UNDONE))
    for number, folder in _numbered(spooled).items():
        if archive.read(folder):  # one without an index may still be being written
            draft = os.path.join(home, f"draft-{os.getpid()}")
            shutil.copytree(folder, draft, dirs_exist_ok=True)
            os.rename(draft, os.path.join(home, str(max(number, max(_numbered(home), default=0) + 1))))
            shutil.rmtree(folder)
    with suppress(OSError):
        os.rmdir(spooled)


def _folders(repository: Repository) -> dict[int, str]:
    """List the saves' folders by number, oldest first, with those that still lie in the spool."""
    home = _home(repository)
    spooled = spool.existing(home)
    return dict(sorted((_numbered(home) | (_numbered(spooled) if spooled else {})).items()))


def _numbered(home: str) -> dict[int, str]:
    names = sorted(filter(str.isdecimal, os.listdir(home)), key=int) if os.path.isdir(home) else []
    return {int(name): os.path.join(home, name) for name in names}


def _writable(repository: Repository, number: int) -> str:
    home = _home(repository)
    return os.path.join(spool.writable(home, home), str(number))


def _home(repository: Repository) -> str:
    return records.home(repository.git_dir, "saves")


def _spooled_mark(spooled: str, number: int) -> str:
    return os.path.join(spooled, f"{number}.{_UNDONE}")
