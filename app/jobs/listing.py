"""What GitHub shows of a whole repository, in few requests."""

from collections.abc import Sequence
from typing import NamedTuple

from scopegate.github import queries
from scopegate.github.client import GitHubError
from scopegate.github.pull import named, stamp

from .site import Site

_OPEN = f"""
query Open($owner: String!, $name: String!, $after: String) {{
  repository(owner: $owner, name: $name) {{
    ...Home
    pullRequests(states: [OPEN], first: 50, after: $after) {{
      pageInfo {{ hasNextPage endCursor }} nodes {{ ...State }}
    }}
    mergeQueue {{ entries(first: 100) {{ nodes {{ headCommit {{ oid }} }} }} }}
  }}
  {queries.OWNER}
}}{queries.HOME}{queries.STATE}"""
_RUNS = """
fragment Runs on Commit {
  checkSuites(first: 3, filterBy: {appId: $app}) {
    nodes { checkRuns(first: 20, filterBy: {checkType: LATEST}) { nodes { databaseId name status externalId } } }
  }
}"""
_COMMITS_AT_ONCE = 50


class Listed(NamedTuple):
    number: int
    head: str
    base: str
    stamp: str


class Listing(NamedTuple):
    """`groups` are the heads in the default branch's merge queue."""

    default: str
    pulls: list[Listed]
    groups: list[str]


def open_work(site: Site) -> Listing | None:
    """None for a repository that is empty, or whose name another has taken."""
    pulls, after = [], None
    while True:
        data = site.github.query(_OPEN, **named(site.job.name), after=after)
        home = data["repository"]
        if not home:
            raise GitHubError(f"GitHub shows no repository {site.job.name}.", 404)
        if home["databaseId"] != site.job.repository or not home["defaultBranchRef"]:
            return None
        page = home["pullRequests"]
        nodes = filter(None, page["nodes"])
        pulls += [Listed(node["number"], node["headRefOid"], node["baseRefName"], stamp(data, node)) for node in nodes]
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
    entries = home["mergeQueue"]["entries"]["nodes"] if home["mergeQueue"] else []
    groups = [entry["headCommit"]["oid"] for entry in entries if entry and entry["headCommit"]]
    return Listing(home["defaultBranchRef"]["name"], pulls, groups)


def latest_runs(site: Site, commits: Sequence[str]) -> dict[str, dict[str, str | None]]:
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
        home = site.github.query(query, **named(site.job.name), app=int(site.settings.app_id), **batch)["repository"]
        for alias, commit in batch.items():
            suites = home[alias]["checkSuites"]["nodes"] if home and home[alias] else []
            runs = sorted(
                (run for suite in suites for run in suite["checkRuns"]["nodes"]), key=lambda r: r["databaseId"]
            )
            found[commit] = {r["name"]: r["externalId"] or "" if r["status"] == "COMPLETED" else None for r in runs}
    return found
