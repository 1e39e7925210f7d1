"""The pull requests in a merge group, from the queue's refs. A workflow's token may not read the queue itself.

Each entry has a ref `gh-readonly-queue/BRANCH/pr-N-SHA`, where SHA is the commit that it was built on: the entry
ahead, or a commit of the branch.
"""

import re
from collections import defaultdict

from scopegate.git.fetch import fetch_commits
from scopegate.git.history import merge_base
from scopegate.github.merge_queue import QUEUE_PREFIX, QueueEntry, queue_branch
from scopegate.github.pull import PullRequest, read_pull, route

from .context import StepContext

_ENTRY = r"/pr-([0-9]{1,9})-([0-9a-f]{40}|[0-9a-f]{64})$"


def group_members(ctx: StepContext, branch: str, head: str) -> list[PullRequest]:
    """The open pull requests of a group and of all ahead of it, in order. Empty if a ref is missing."""
    name, by_commit = ctx.inputs.repository, _entries(ctx, branch)
    entries: list[QueueEntry] = []
    commits = [head]
    for commit in commits:  # it grows as the walk goes on, and holds no commit twice
        for entry in by_commit.get(commit, ()):
            entries.insert(0, entry)
            if entry.parent not in commits:
                commits.append(entry.parent)
    if not entries:
        return []
    tip = ctx.github.get(route(name, "git", "ref", "heads", *branch.split("/")))["object"]["sha"]
    if not all(_has_merged(ctx, commit, tip) for commit in commits if commit not in by_commit):
        return []
    pulls = (entry.placed(read_pull(ctx.github, name, entry.number)) for entry in entries)
    return [pull for pull in pulls if pull.state == "open"]


def _entries(ctx: StepContext, branch: str) -> dict[str, list[QueueEntry]]:
    """The queue's entries by their commit. Should several refs name one commit, all of them count."""
    entries = defaultdict(list)
    where = route(ctx.inputs.repository, "git", "matching-refs", "heads", *f"{QUEUE_PREFIX}{branch}".split("/"))
    for ref in ctx.github.get(where):
        if queue_branch(ref["ref"]) == branch and (found := re.search(_ENTRY, ref["ref"])):
            entries[ref["object"]["sha"]].append(QueueEntry(int(found[1]), found[2]))
    return entries


def _has_merged(ctx: StepContext, commit: str, tip: str) -> bool:
    """Whether the branch holds a commit. If not, it is an entry whose ref is not there, and whose work is unknown."""
    if commit == tip:
        return True
    fetch_commits(ctx.mirror, {"queue base": commit, "queue tip": tip})
    return merge_base(ctx.mirror, commit, tip) == commit
