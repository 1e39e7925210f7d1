"""The shell commands that undo the change to a file."""

import re
from collections.abc import Sequence
from shlex import quote

from scopegate.model.change import Change, FileChange

_ID_LENGTH = 12


def restore_command(change: Change, *files: FileChange) -> str:
    """Write the command that puts files back as the base has them."""
    written = [file.as_written or file for file in files]
    paths = [path for file in written for path in file.paths]
    restore = git_on(f"restore --source={change.base[:_ID_LENGTH]} --staged --worktree", paths)
    new = [file.path for file in written if file.status in ("added", "renamed")]
    if restore and new and not change.head_commit:  # in a work tree, git may not know a new file yet
        return f"{git_on('add -f', new)} && {restore}"
    return restore


def with_base(command: str, base: str, other: str) -> str:
    """Make a command take its files from another commit. The base of a merge in memory is in nobody's clone."""
    return command.replace(base[:_ID_LENGTH], other[:_ID_LENGTH])


def git_on(command: str, paths: Sequence[str]) -> str:
    """Write a git command for exactly these paths. It is empty if one cannot be shown as it is."""
    if not all(path.isprintable() for path in paths):
        return ""
    quoted = " ".join(map(quote, paths))
    looks_like_a_pattern = re.search(r"[*?\[\\]|(^| )'?:", quoted)
    git = "git --literal-pathspecs" if looks_like_a_pattern else "git"
    return f"{git} {command} -- {quoted}"
