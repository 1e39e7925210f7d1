"""A place in the temporary folder for records that cannot be written, as in a sandbox that keeps `.git` read-only.

The next hook or command that runs outside the sandbox moves them to where they belong.
"""

import os
import stat
from contextlib import suppress

from scopegate import cache
from scopegate.errors import GateError


def can_write(folder: str) -> bool:
    """Make a folder if need be, and try it. Under a sandbox, permissions do not tell."""
    import tempfile  # it is slow to import, and the edit hook needs this module

    try:
        os.makedirs(folder, mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def existing(name: str) -> str | None:
    """Find the spool of this name. One that somebody else could have written does not count."""
    with suppress(OSError):
        place = _place(name)
        found = os.lstat(place)
        is_private = os.name == "nt" or (found.st_uid == os.getuid() and not found.st_mode & 0o077)
        return place if stat.S_ISDIR(found.st_mode) and is_private else None
    return None


def writable(folder: str, name: str) -> str:
    """Return the folder if it can be written, or else the spool of this name."""
    if can_write(folder):
        return folder
    with suppress(OSError):
        os.mkdir(_place(name), mode=0o700)
    if (place := existing(name)) and can_write(place):
        return place
    raise GateError(f"Neither {folder} nor a private temporary folder can be written. Run this outside the sandbox.")


def _place(name: str) -> str:
    import tempfile

    return os.path.join(tempfile.gettempdir(), f"scopegate-spool-{cache.key(name)}")
