"""Carry out a plan, having first saved everything that it replaces."""

import os
import shutil
import time
from contextlib import suppress
from typing import NamedTuple

from scopegate import limits
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.run import records
from scopegate.run.restore import archive
from scopegate.run.restore.files import Items, WorkTree
from scopegate.run.restore.plan import Plan


class Save(NamedTuple):
    """What one `restore` or `undo` replaced. `items` has the folders too; `files` names those that are not."""

    number: int
    folder: str
    action: str
    time: float
    files: list[str]
    items: Items

    @property
    def undone(self) -> bool:
        return os.path.exists(os.path.join(self.folder, "undone"))


def carry_out(repository: Repository, plan: Plan, action: str) -> int:
    """Save what a plan replaces, then write its files. Return the number of the save."""
    work, items = WorkTree(repository.path), {**plan.files, **plan.folders}
    items |= {path: item for path, item in plan.files.items() if item}
    number = max(_numbers(repository), default=0) + 1
    folder = _folder(repository, number)
    try:
        for item in filter(None, items.values()):
            item.read()  # find out now, not midway, if something cannot be had
        os.makedirs(folder, mode=0o700)
        metadata = {"action": action, "time": time.time(), "files": sorted(plan.files)}
        archive.write(folder, {path: work.look(path) for path in items}, metadata)
    except OSError as error:
        raise GateError(f"Nothing was changed, because the files could not be saved first: {error}.") from None
    try:
        work.put(items)
    except OSError as error:
        raise GateError(
            f"Stopped midway: {error}. `scopegate restore --undo {number}` brings everything back."
        ) from None
    for old in _numbers(repository)[: -limits.SAVES]:
        shutil.rmtree(_folder(repository, old))
    return number


def saves(repository: Repository) -> list[Save]:
    """List the saves, newest first. A crash while saving leaves a folder with no index, which is passed over."""
    found = []
    for number in reversed(_numbers(repository)):
        if kept := archive.read(_folder(repository, number)):
            action, when, files = (kept.metadata[key] for key in ("action", "time", "files"))
            found.append(Save(number, kept.folder, action, when, files, kept.items))
    return found


def mark_undone(save: Save) -> None:
    with suppress(FileNotFoundError):  # it was the oldest, and the undo's own save has pushed it out
        records.write_through(os.path.join(save.folder, "undone"), b"")


def _numbers(repository: Repository) -> list[int]:
    folder = records.home(repository.git_dir, "saves")
    return sorted(int(name) for name in os.listdir(folder) if name.isdecimal()) if os.path.isdir(folder) else []


def _folder(repository: Repository, number: int) -> str:
    return records.home(repository.git_dir, "saves", str(number))
