"""Ask the people whom `approvals.require` names for their review, once each time that it comes to be needed."""

from collections.abc import Sequence

from scopegate.errors import GateError
from scopegate.github.authority import Authority
from scopegate.github.client import Client, GitHubError
from scopegate.github.pull import PullRequest, route
from scopegate.model.verdict import Verdict
from scopegate.model.wording import named

MOST_REQUESTS = 15  # as many as a pull request can have pending
_REFUSALS = {
    403: "the App needs the permissions `Pull requests: write` and, for a team, `Members: read`",
    422: "GitHub takes a request only for a collaborator, or a team that has been given access to the repository",
}


def request_reviews(
    github: Client, pull: PullRequest, verdict: Verdict, authority: Authority, asked: Sequence[str]
) -> tuple[tuple[str, ...], str]:
    """Request the reviews that are needed and not yet `asked` for. Returns all that now are, and what went wrong.

    A request that fails never costs the check its verdict, and is made again with the next one.
    """
    if pull.is_draft or verdict.failure:
        return tuple(asked), ""
    needed = _needed(pull, authority) if verdict.exit_code else {}
    done = [request for request in needed.values() if request in asked]
    wanted = [name for name, request in needed.items() if request not in asked]
    failed = dict[str, list[str]]()
    for name in wanted[: MOST_REQUESTS - len(done)]:
        team = name.partition("/")[2]
        body = {"team_reviewers": [team]} if team else {"reviewers": [name[1:]]}
        try:  # one at a time, since GitHub refuses a whole request for one bad name
            github.send("POST", route(pull.home.name, "pulls", pull.number, "requested_reviewers"), body, once=True)
            done.append(needed[name])
        except GateError as error:
            status = error.status if isinstance(error, GitHubError) else 0
            failed.setdefault(_REFUSALS.get(status, "GitHub did not take the request"), []).append(name)
    problems = (f"No review could be requested from {named(names, 6)}: {why}." for why, names in failed.items())
    return tuple(done), " ".join(problems)


def _needed(pull: PullRequest, authority: Authority) -> dict[str, str]:
    """Name whom to ask, each with what to remember of the request.

    GitHub takes no request for the author, and knows a team only within the owner. It drops a team's request once one
    member has reviewed, so a team is asked again after each approval that leaves it short.
    """
    owner, author = pull.home.name.partition("/")[0].lower(), pull.author.login.lower() if pull.author else ""
    left_out = {author, *authority.barred()}
    answered: dict[str, set[str]] = {}
    for who, approved in authority.still_needed(to_request=True):
        for name in (name.lower() for name in who if name.startswith("@")):
            if name.startswith(f"@{owner}/"):
                answered.setdefault(name, set()).update(approved)
            elif "/" not in name and name[1:] not in left_out and name[1:] not in approved:
                answered[name] = set()
    return {name: " ".join([name, *sorted(logins)]) for name, logins in answered.items()}
