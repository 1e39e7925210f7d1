"""Copies of files, kept as plain files beside an index. An archive exists only once it is whole."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from scopegate.run import records
from scopegate.run.restore.files import Item, Items, read_file


class Archive(NamedTuple):
    """The copies by path, and the `metadata` that was stored with them."""

    folder: str
    items: Items
    metadata: Mapping[str, Any]


def write(folder: str, items: Items, metadata: Mapping[str, Any]) -> None:
    os.makedirs(folder, mode=0o700, exist_ok=True)
    files = []
    for number, (path, item) in enumerate(items.items()):
        copy = None
        if item and not item.is_folder:
            copy = str(number)
            records.write_through(os.path.join(folder, copy), item.read())
        files.append({"path": path, "mode": item and item.mode, "copy": copy})
    records.write(os.path.join(folder, "index.json"), {"files": files, "about": metadata})


def read(folder: str) -> Archive | None:
    index = os.path.join(folder, "index.json")
    if (record := records.read(index)) is None:
        return None
    try:
        return Archive(folder, {file["path"]: _item(folder, file) for file in record["files"]}, record["about"])
    except (LookupError, TypeError):
        raise records.damaged(index) from None


def _item(folder: str, file: Mapping[str, Any]) -> Item | None:
    if file["copy"]:
        return Item(file["mode"], partial(read_file, os.path.join(folder, file["copy"])))
    return Item(file["mode"]) if file["mode"] else None
