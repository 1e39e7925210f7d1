"""The shell command that undoes the change to a file."""

import re
from shlex import quote

from scopegate.model.change import Change, FileChange


def restore_command(change: Change, file: FileChange) -> str:
    """Write the command that puts a file back as the base has it. It is empty if the path cannot be shown as it is."""
    written = (file.as_written or file).paths
    if not all(path.isprintable() for path in written):
        return ""
    paths = " ".join(map(quote, written))
    looks_like_a_pattern = re.search(r"[*?\[\\]|(^| )'?:", paths)
    git = "git --literal-pathspecs" if looks_like_a_pattern else "git"
    return f"{git} restore --source={change.base[:12]} --staged --worktree -- {paths}"
