"""Who last changed some files."""

import os
from collections import defaultdict
from collections.abc import Sequence

from scopegate import limits
from scopegate.git.process import GitError
from scopegate.git.repository import Repository


def recent_authors(repository: Repository, commit: str, paths: Sequence[str]) -> dict[str, list[str]]:
    """List the authors of each path's changes, newest first, as "Name <address>". This reads no blob.

    A clone that lacks older trees cannot tell, and so has no authors to list.
    """
    options = ("--stdin", "-r", "-z", "--raw", "--no-renames", "--format=%an <%ae>")
    try:
        commits = repository.plumbing("rev-list", "--no-merges", f"--max-count={limits.GENERATED_HISTORY}", commit)
        repository.fetch_trees(commits.decode().split())
        fields = iter(os.fsdecode(repository.plumbing("diff-tree", *options, "--", *paths, stdin=commits)).split("\0"))
    except GitError:  # a mirror that cannot fetch raises FetchError, which fails the check
        return {}
    authors, author = defaultdict(list), ""
    for field in fields:
        if field.lstrip("\n").startswith(":") and not field.endswith(">"):
            authors[next(fields)].append(author)
        else:
            author = field
    return authors
