"""Starting git and reading its answer."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO

from scopegate import limits
from scopegate.errors import GateError, RepositoryError

_BUFFER = 65536  # as much as a pipe holds
# A hook's environment points at the repository that ran the hook, which need not be this one.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_DIFF_OPTS")


class GitError(RepositoryError):
    """git exited with a failure."""

    def __init__(self, arguments: Sequence[str], status: int, stderr: bytes) -> None:
        self.status = status
        said = re.sub(r"://[^/@\s]*@", "://", stderr.decode(errors="replace"))  # a remote's URL may hold a token
        self.reason = "; ".join(re.sub(r"^(fatal|error): ", "", line) for line in said.strip().splitlines()[:4])
        super().__init__(f"git {arguments[0]} failed: {self.reason or f'exit status {status}'}")


def environment() -> dict[str, str]:
    """The user's environment, set up for a git that a program reads and no one answers."""
    env = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    return env | {"LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1"}


def start(arguments: Sequence[str], cwd: str, env: Mapping[str, str]) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            ["git", *arguments], cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=_BUFFER
        )
    except OSError as error:
        if os.path.isdir(cwd):
            raise GateError(f"Cannot run git ({error.strerror}). Install git 2.39 or later.") from None
        raise GateError(f"There is no folder {cwd}.") from None


def widen(pipe: IO[bytes]) -> None:
    """Let git write further ahead of its reader, so that the two take turns less often. Only Linux can, if it will."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, limits.MIB)


def run(arguments: Sequence[str], cwd: str, env: Mapping[str, str], stdin: bytes = b"") -> bytes:
    with start(arguments, cwd, env) as process:
        stdout, stderr = process.communicate(stdin)
    if process.returncode:
        raise GitError(arguments, process.returncode, stderr)
    return stdout


def settings(values: Mapping[str, str], env: Mapping[str, str]) -> dict[str, str]:
    """`env` with git settings added. Unlike `-c`, this keeps them out of the process list."""
    first = int(env.get("GIT_CONFIG_COUNT") or 0)
    result = {**env, "GIT_CONFIG_COUNT": str(first + len(values))}
    for number, (name, value) in enumerate(values.items(), first):
        result |= {f"GIT_CONFIG_KEY_{number}": name, f"GIT_CONFIG_VALUE_{number}": value}
    return result
