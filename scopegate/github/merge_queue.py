"""The pull requests in a merge group. Its event names none of them."""

from scopegate.github.client import Client
from scopegate.github.pull import named

QUEUE_PREFIX = "gh-readonly-queue/"
_ENTRIES = """
query Queue($owner: String!, $name: String!, $branch: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    mergeQueue(branch: $branch) {
      entries(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { position headCommit { oid } pullRequest { number } }
      }
    }
  }
}"""


def queue_branch(ref: str) -> str | None:
    """The branch that a queue's ref, `gh-readonly-queue/BRANCH/pr-N-SHA`, is bound for. BRANCH may hold slashes."""
    name = ref.removeprefix("refs/heads/")
    return name.removeprefix(QUEUE_PREFIX).rpartition("/")[0] if name.startswith(QUEUE_PREFIX) else None


def members(github: Client, repository: str, branch: str, head: str) -> list[int]:
    """The group's own pull request and all those ahead of it, since a pass on the last commit can merge them all.

    A group that is not in the queue has none, and must not pass.
    """
    entries, after = [], None
    while True:
        home = github.query(_ENTRIES, **named(repository), branch=branch, after=after)["repository"]
        if not (home and home["mergeQueue"]):
            return []
        page = home["mergeQueue"]["entries"]
        entries += [entry for entry in page["nodes"] if entry]
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
    last = next((entry["position"] for entry in entries if (entry["headCommit"] or {}).get("oid") == head), -1)
    ahead = sorted((entry for entry in entries if entry["position"] <= last), key=lambda entry: entry["position"])
    return [entry["pullRequest"]["number"] for entry in ahead] if all(e["pullRequest"] for e in ahead) else []
