"""The shell commands that undo the change to a file."""

import re
from collections.abc import Sequence
from shlex import quote

from scopegate.model.change import Change, FileChange


def restore_command(change: Change, *files: FileChange) -> str:
    """Write the command that puts files back as the base has them."""
    written = [path for file in files for path in (file.as_written or file).paths]
    return git_on(f"restore --source={change.base[:12]} --staged --worktree", written)


def git_on(command: str, paths: Sequence[str]) -> str:
    """Write a git command for exactly these paths. It is empty if one cannot be shown as it is."""
    if not all(path.isprintable() for path in paths):
        return ""
    quoted = " ".join(map(quote, paths))
    looks_like_a_pattern = re.search(r"[*?\[\\]|(^| )'?:", quoted)
    git = "git --literal-pathspecs" if looks_like_a_pattern else "git"
    return f"{git} {command} -- {quoted}"
