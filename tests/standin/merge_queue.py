"""A repository's merge queues: each entry is a commit on top of the entry ahead of it."""

import time
from dataclasses import dataclass

from . import payloads


@dataclass(eq=False)
class MergeGroup:
    pull: object
    base_sha: str
    head: str
    unlisted_until: float = 0  # on the monotonic clock

    @property
    def ref(self):
        return f"refs/heads/gh-readonly-queue/{self.pull.base}/pr-{self.pull.number}-{self.base_sha}"

    def wait_for_check(self, name=None, after=None, timeout=30):
        return self.pull.repo.checks.wait(self.head, name, after, timeout)


class MergeQueue:
    def __init__(self, repo):
        self.repo, self.groups = repo, []

    def entries(self, branch):
        return [group for group in self.groups if group.pull.base == branch]

    def listed(self, branch):
        return [group for group in self.entries(branch) if group.unlisted_until <= time.monotonic()]

    def add(self, pull, by="maintainer", squash=True, listed_after=0):
        """The group's ref and its event come at once. The API lists it `listed_after` seconds later."""
        ahead = self.entries(pull.base)
        base_sha = ahead[-1].head if ahead else self.repo.branches[pull.base]
        message = f"{pull.title} (#{pull.number})"
        group = MergeGroup(pull, base_sha, self.repo.git.merge(base_sha, pull.head, message, squash))
        group.unlisted_until = time.monotonic() + listed_after
        self.repo.git.set_ref(group.ref, group.head)
        self.groups.append(group)
        self.repo.emit("merge_group", "checks_requested", by, merge_group=payloads.merge_group(group))
        return group

    def remove(self, group, reason="dequeued", by="maintainer"):
        self.groups.remove(group)
        self.repo.git.set_ref(group.ref, None)
        self.repo.emit("merge_group", "destroyed", by, merge_group=payloads.merge_group(group), reason=reason)

    def advance(self):
        """Merge the first entries whose required checks pass. Without a rule for the queue, a test calls `merge`."""
        for group in list(self.groups):
            base, rules = group.pull.base, self.repo.rules
            if rules.on(base, "merge_queue") and group is self.entries(base)[0] and not rules.unmet(base, group.head):
                self.merge(group)

    def merge(self, group, by="maintainer"):
        """Merge this entry and all ahead of it."""
        entries = self.entries(group.pull.base)
        for merged in entries[: entries.index(group) + 1]:
            self.remove(merged, "merged", by)
            merged.pull.mark_merged(merged.head, by)
        self.repo.set_branch(group.pull.base, group.head, by)
