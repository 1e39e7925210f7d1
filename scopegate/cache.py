"""A bounded store of things that can be rebuilt. A damaged, missing or unwritable entry is simply a miss."""

import json
import mmap
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from scopegate import limits
from scopegate.model.hashing import blake2b

_CHECKSUM_BYTES = 4
_LEAST_MAPPED = limits.MIB  # a map holds a descriptor until it is collected, and small graphs bring no collection on


def folder() -> str:
    return os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "scopegate")


def key(*parts: str | bytes) -> str:
    return blake2b(repr(parts).encode(), digest_size=16).hexdigest()


@cache
def stamp(source: str) -> str:
    """Identify the installed files under a folder, so that what they computed expires with them."""
    with os.scandir(source) as entries:
        found = [entry for entry in entries if entry.name != "__pycache__"]
    return key(*sorted(map(_stamp_of, found)))


def _stamp_of(entry: os.DirEntry[str]) -> str:
    if entry.is_dir():
        return stamp(entry.path)
    return f"{entry.name} {entry.stat().st_size} {entry.stat().st_mtime_ns}"


def load(name: str) -> memoryview | None:
    """Read an entry. A large one is mapped, since copying it outlasts checking it. No entry is changed in place."""
    path = os.path.join(folder(), name)
    try:
        with open(path, "rb", buffering=0) as file:
            is_large = os.fstat(file.fileno()).st_size >= _LEAST_MAPPED
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if is_large else file.read())
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    checksum, data = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return data if checksum == _checksum(name, data) else None


def store(name: str, data: bytes) -> None:
    path = os.path.join(folder(), name)
    draft = os.path.join(folder(), f"draft-{os.urandom(8).hex()}")
    with suppress(OSError):
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        with open(draft, "wb") as file:
            file.writelines((_checksum(name, data), data))
        os.replace(draft, path)
        for entry in _beyond_bounds():
            os.unlink(entry)


def is_writable() -> bool:
    with suppress(OSError):
        os.makedirs(folder(), mode=0o700, exist_ok=True)
    return os.access(folder(), os.W_OK)


def names(prefix: str) -> list[str]:
    """The entries whose names start so, the most recently used first."""
    return [entry.name for entry, _ in _by_recency() if entry.name.startswith(prefix)]


def remember(name: str, compute: Callable[[], Any]) -> Any:
    """The JSON value stored under a name, computed on a miss."""
    if stored := load(name):
        return json.loads(bytes(stored))
    data = json.dumps(compute()).encode()
    store(name, data)
    return json.loads(data)


def _checksum(name: str, data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(_CHECKSUM_BYTES)


def _by_recency() -> list[tuple[os.DirEntry[str], os.stat_result]]:
    found = []
    with suppress(OSError), os.scandir(folder()) as entries:
        for entry in entries:
            with suppress(OSError):  # another run may have evicted it
                found.append((entry, entry.stat()))
    return sorted(found, key=lambda pair: -pair[1].st_mtime_ns)


def _beyond_bounds() -> list[str]:
    surplus, total = [], 0
    for rank, (entry, stat) in enumerate(_by_recency()):
        total += stat.st_size
        if rank >= limits.CACHE_ENTRIES or (rank and total > limits.CACHE_BYTES):
            surplus.append(entry.path)
    return surplus
