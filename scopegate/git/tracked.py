"""The files of a work tree, as git sees them."""

import os

from scopegate.git.repository import Repository


def work_tree_paths(repository: Repository) -> list[str]:
    """Tracked files, and untracked ones that are not ignored."""
    listing = repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate")
    return os.fsdecode(listing).split("\0")[:-1]
