"""The JSON files that runs keep in a worktree's git folder. docs/runs.md describes the format."""

import json
import os
from collections.abc import Mapping
from typing import Any

from scopegate.errors import GateError

VERSION = 1


def home(git_dir: str, *names: str) -> str:
    return os.path.join(git_dir, "scopegate", *names)


def read(path: str) -> dict[str, Any] | None:
    try:
        with open(path, "rb") as file:
            record: dict[str, Any] = json.load(file)
        version = record.pop("version")
    except FileNotFoundError:
        return None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise damaged(path) from None
    if version != VERSION:
        raise GateError(f"{path} was written by a later release of scopegate. Upgrade to read it.")
    return record


def damaged(path: str) -> GateError:
    return GateError(f"{path} cannot be read. Move its folder away to start afresh; your work tree is not affected.")


def write(path: str, record: Mapping[str, Any]) -> None:
    """Replace a record atomically: a reader sees the old one or the new one, even after a crash."""
    draft = f"{path}.{os.getpid()}"
    try:
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        write_through(draft, json.dumps({"version": VERSION, **record}).encode())
        os.replace(draft, path)
    except OSError as error:
        raise GateError(f"Cannot write {path}: {error.strerror}.") from None


def write_through(path: str, content: bytes) -> None:
    with open(path, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
