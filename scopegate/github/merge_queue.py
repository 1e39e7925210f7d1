"""The pull requests in a merge group. Its event names none of them."""

from typing import NamedTuple

from scopegate.github.client import Client
from scopegate.github.pull import PullRequest, repository_variables

QUEUE_PREFIX = "gh-readonly-queue/"
_ENTRIES = """
query Queue($owner: String!, $name: String!, $branch: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    mergeQueue(branch: $branch) {
      entries(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { position baseCommit { oid } headCommit { oid } pullRequest { number } }
      }
    }
  }
}"""


class QueueEntry(NamedTuple):
    """A pull request in the queue, and the commit that it is merged onto there."""

    number: int
    parent: str

    def placed(self, pull: PullRequest) -> PullRequest:
        """The pull request, measured from the work ahead of it. One in a stack keeps its own base."""
        if pull.base != pull.trunk:
            return pull
        return pull._replace(base=pull.base._replace(tip=self.parent))


def queue_branch(ref: str) -> str | None:
    """The branch that a queue's ref, `gh-readonly-queue/BRANCH/pr-N-SHA`, is bound for. BRANCH may hold slashes."""
    name = ref.removeprefix("refs/heads/")
    return name.removeprefix(QUEUE_PREFIX).rpartition("/")[0] if name.startswith(QUEUE_PREFIX) else None


def members(github: Client, repository: str, branch: str, head: str) -> list[QueueEntry]:
    """The group's own pull request and all those ahead of it, since a pass on the last commit can merge them all.

    A group that is not in the queue has none, and must not pass.
    """
    keys = ("repository", "mergeQueue", "entries")
    entries = list(filter(None, github.nodes(_ENTRIES, keys, **repository_variables(repository), branch=branch)))
    last = next((entry["position"] for entry in entries if (entry["headCommit"] or {}).get("oid") == head), -1)
    ahead = sorted((entry for entry in entries if entry["position"] <= last), key=lambda entry: entry["position"])
    if not all(entry["pullRequest"] and entry["baseCommit"] for entry in ahead):
        return []
    return [QueueEntry(entry["pullRequest"]["number"], entry["baseCommit"]["oid"]) for entry in ahead]
