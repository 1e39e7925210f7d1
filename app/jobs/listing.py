"""What GitHub shows of a whole repository, in few requests."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scopegate.github import queries
from scopegate.github.client import GitHubError, Json
from scopegate.github.pull import Branch, owner_policy_of, repository_variables, stamp
from scopegate.model.policy import PolicySource

from .context import RepositoryContext

_OPEN = f"""
query Open($owner: String!, $name: String!, $after: String) {{
  repository(owner: $owner, name: $name) {{
    ...Home
    pullRequests(states: [OPEN], first: 50, after: $after) {{
      pageInfo {{ hasNextPage endCursor }} nodes {{ ...State }}
    }}
    mergeQueue {{ entries(first: 1) {{ nodes {{ position }} }} }}
  }}
  {queries.OWNER}
}}{queries.HOME}{queries.STATE}"""
_GROUPS = """
query Groups($owner: String!, $name: String!, $branch: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    mergeQueue(branch: $branch) {
      entries(first: 100, after: $after) { pageInfo { hasNextPage endCursor } nodes { headCommit { oid } } }
    }
  }
}"""
_RUNS = """
fragment Runs on Commit {
  checkSuites(first: 3, filterBy: {appId: $app}) {
    nodes { checkRuns(first: 100, filterBy: {checkType: LATEST}) { nodes { databaseId name status externalId } } }
  }
}"""
_COMMITS_AT_ONCE = 50


class ListedPull(NamedTuple):
    number: int
    head: str
    base: str
    stamp: str


class Listing(NamedTuple):
    name: str
    default: Branch
    pulls: list[ListedPull]
    groups: dict[str, str]  # the head of each merge group, and the branch that it is queued for
    owner_policy: PolicySource | None


def list_open_work(ctx: RepositoryContext, trunks: Collection[str]) -> Listing | None:
    """The open pull requests, and the merge groups of the default branch and of `trunks`.

    None for a repository that is empty, or whose name another has taken.
    """
    pulls, after = [], None
    while True:
        data = ctx.github.query(_OPEN, **repository_variables(ctx.job.name), after=after)
        home = data["repository"]
        if not home:
            raise GitHubError(f"GitHub shows no repository {ctx.job.name}.", 404)
        if home["databaseId"] != ctx.job.repository or not home["defaultBranchRef"]:
            return None
        page = home["pullRequests"]
        for node in filter(None, page["nodes"]):
            pulls.append(ListedPull(node["number"], node["headRefOid"], node["baseRefName"], stamp(data, node)))
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
    default = Branch(home["defaultBranchRef"]["name"], home["defaultBranchRef"]["target"]["oid"])
    queues = set(trunks) - {default.name, ""}
    if home["mergeQueue"] and home["mergeQueue"]["entries"]["nodes"]:
        queues.add(default.name)
    groups = {head: branch for branch in sorted(queues) for head in _group_heads(ctx, branch)}
    return Listing(home["nameWithOwner"], default, pulls, groups, owner_policy_of(data["shared"]))


def _group_heads(ctx: RepositoryContext, branch: str) -> Iterator[str]:
    after = None
    while True:
        home = ctx.github.query(_GROUPS, **repository_variables(ctx.job.name), branch=branch, after=after)["repository"]
        if not (home and home["mergeQueue"]):
            return
        page = home["mergeQueue"]["entries"]
        yield from (entry["headCommit"]["oid"] for entry in page["nodes"] if entry and entry["headCommit"])
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]


def latest_runs(ctx: RepositoryContext, commits: Sequence[str]) -> dict[str, dict[str, str | None]]:
    """For each commit, the external id of this App's newest run under each name, or None if that is unfinished."""
    found = {}
    for start in range(0, len(commits), _COMMITS_AT_ONCE):
        batch = {f"commit{n}": commit for n, commit in enumerate(commits[start : start + _COMMITS_AT_ONCE])}
        variables = "".join(f", ${alias}: GitObjectID!" for alias in batch)
        fields = " ".join(f"{alias}: object(oid: ${alias}) {{ ...Runs }}" for alias in batch)
        query = (
            f"query Runs($owner: String!, $name: String!, $app: Int!{variables}) "
            f"{{ repository(owner: $owner, name: $name) {{ {fields} }} }}{_RUNS}"
        )
        home = ctx.github.query(query, **repository_variables(ctx.job.name), app=int(ctx.settings.app_id), **batch)[
            "repository"
        ]
        for alias, commit in batch.items():
            found[commit] = _newest_runs(home[alias]) if home and home[alias] else {}
    return found


def _newest_runs(commit: Json) -> dict[str, str | None]:
    runs = [run for suite in commit["checkSuites"]["nodes"] for run in suite["checkRuns"]["nodes"]]
    newest: dict[str, str | None] = {}
    for run in sorted(runs, key=lambda run: run["databaseId"]):
        is_finished = run["status"] == "COMPLETED"
        newest[run["name"]] = (run["externalId"] or "") if is_finished else None
    return newest
