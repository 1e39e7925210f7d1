"""Confine this process, and all that it starts, with Linux's Landlock. It needs no privilege."""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_FOR_VERSION = _PATH_BENEATH = 1
_NO_NEW_PRIVILEGES = 38

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(6))
_MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_OF_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE

LIST = _READ_DIR
READ = LIST | _READ_FILE
RUN = READ | _EXECUTE
WRITE = READ | _WRITE_FILE | _TRUNCATE | _MAKE_DIR | _MAKE_FILE | _REMOVE_DIR | _REMOVE_FILE | _REFER

# How many bits of each field Landlock knows, from each of its versions on. All that it knows is denied by default.
_FILE_BITS = {1: 13, 2: 14, 3: 15, 5: 16, 9: 17}
_NETWORK_BITS = {4: 2, 10: 4}
_SCOPE_BITS = {6: 2}
_SINCE = {"TCP": 4, "signals to other processes": 6, "Unix sockets": 9, "UDP": 10}

ABSENT = (
    "The process that parses is given no secret, but could open the key file. "
    "Use Linux 5.13 or later, with Landlock enabled."
)

Rule = tuple[Path, int]


def version() -> int:
    """The kernel's version of Landlock. It is 0 if there is none, or if a container's filter hides it."""
    if sys.platform == "linux":
        with suppress(OSError):
            return _call("syscall", _CREATE_RULESET, None, 0, _ASK_FOR_VERSION)
    return 0


def gaps(in_force: int) -> list[str]:
    """Name what only a later version can deny."""
    return [what for what, since in _SINCE.items() if in_force < since]


def confine(rules: Iterable[Rule]) -> int:
    """Deny all but these rights, for good. Returns the version that enforces that. Call it before any thread starts."""
    if not (in_force := version()):
        return 0
    files, network, scopes = (_mask(bits, in_force) for bits in (_FILE_BITS, _NETWORK_BITS, _SCOPE_BITS))
    handled = struct.pack("=QQQ", files, network, scopes)
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for path, rights in rules:
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            _allow(ruleset, path, rights & files)
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    return in_force


def around(hidden: Sequence[Path], path: Path, rights: int) -> Iterator[Rule]:
    """Give rules for a path without what is hidden below it. Landlock can only allow, so the siblings are listed."""
    if path in hidden:
        return
    if not any(each.is_relative_to(path) for each in hidden):
        yield path, rights
        return
    yield path, LIST
    with suppress(OSError):
        for child in path.iterdir():
            if not child.is_symlink():  # a rule on a link would be one on its target
                yield from around(hidden, child, rights)


def _allow(ruleset: int, path: Path, rights: int) -> None:
    descriptor = os.open(path, getattr(os, "O_PATH", 0))
    try:
        if rights := rights if path.is_dir() else rights & _OF_FILES:
            _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    finally:
        os.close(descriptor)


def _mask(bits: dict[int, int], in_force: int) -> int:
    return (1 << max((count for since, count in bits.items() if since <= in_force), default=0)) - 1


def _call(function: str, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock failed: {os.strerror(ctypes.get_errno())}")
    return result
