"""What `doctor` has the sandbox try, to learn whether it is confined."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scopegate.git import process

from . import landlock
from .forkserver import Ask


def inspect(paths: Sequence[Path], _: Ask) -> tuple[int, list[str]]:
    """Give Landlock's version, and those of the files that open. Raises GateError if git does not run."""
    process.run(["--version"], "/", os.environ)
    opened = []
    for path in paths:
        with suppress(OSError), path.open("rb"):
            opened.append(str(path))
    return landlock.version(), opened
