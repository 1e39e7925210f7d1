"""Who asked an agent for a change. GitHub has no field for that, so every trace counts: a trace can only restrict."""

import re
from collections.abc import Iterator

from scopegate.approvals import bars_requesters
from scopegate.facts.authorship import account_in, author_of, credited_in
from scopegate.github.client import Client, Json
from scopegate.github.pull import PullRequest, repository_variables
from scopegate.github.revisions import login_of
from scopegate.judge import judged_with
from scopegate.model.context import Context
from scopegate.model.facts import Facts
from scopegate.model.level import Level
from scopegate.model.verdict import Verdict

_UNKNOWN = "Nothing shows who asked for this change, so `approvals.requester` bars nobody."
_ASSIGNMENTS = """
timelineItems(first: 100, itemTypes: [ASSIGNED_EVENT]) {
  nodes { ... on AssignedEvent { actor { __typename login } assignee { __typename ... on User { login } } } }
}"""
_QUERY = f"""
query Assignments($owner: String!, $name: String!, $number: Int!) {{
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{
    {_ASSIGNMENTS}
    closingIssuesReferences(first: 20) {{ nodes {{ {_ASSIGNMENTS} }} }}
  }} }}
}}"""
# Devin writes "Requested by: @ana" or "Requested by: Ana (@ana)", and Jules "started by @ana".
_CREDIT = r"(?i)\b(?:requested|started) by\b[*_:\s]{0,8}(?:[^@()\n]{0,80}\()?@([a-z0-9][a-z0-9_-]{0,38})(?![\w/-])"


def requesters_on_github(github: Client, pull: PullRequest) -> Iterator[str]:
    """Name those who set a bot to work: by assigning it an issue, or as the bot's assignee or its description says."""
    if not (pull.author and pull.author.bot):
        return
    for revision in pull.revisions:
        yield from (login.rstrip("_") for login in re.findall(_CREDIT, revision.text or ""))
    home = github.query(_QUERY, **repository_variables(pull.home.name), number=pull.number)["repository"]
    node = (home or {}).get("pullRequest") or {}
    for actor, assignee in _assignments(node):
        if _is_bot(actor) and login_of(actor) == pull.author.login and assignee.get("login"):
            yield assignee["login"]
    for issue in filter(None, (node.get("closingIssuesReferences") or {}).get("nodes") or ()):
        for actor, assignee in _assignments(issue):
            if _is_bot(assignee) and not _is_bot(actor):
                yield actor["login"]


def with_requesters(verdict: Verdict) -> Verdict:
    """Add those whom the change itself shows to a verdict's requesters, and set their approvals aside."""
    facts = verdict.facts
    if not bars_requesters(facts.policy.all):
        return verdict
    logins = tuple(sorted({login.lower() for login in (*facts.context.requesters, *_requesters_in(facts))}))
    verdict = judged_with(verdict, facts.context._replace(requesters=logins))
    if facts.author.agent and not logins and any(finding.level >= Level.REVIEW for finding in verdict.findings):
        return verdict._replace(remarks=(*verdict.remarks, _UNKNOWN))
    return verdict


def _requesters_in(facts: Facts) -> Iterator[str]:
    """Name the person who opened an agent's change, and the people who share a commit with an agent."""
    author = facts.context.author
    if facts.author.agent and author and not author.bot:
        yield author.login
    for commit in facts.change.commits:
        if author_of(Context(), [commit]).agent:
            accounts = filter(None, map(account_in, credited_in(commit)))
            yield from (account.login for account in accounts if not account.bot)


def _assignments(node: Json) -> Iterator[tuple[Json, Json]]:
    """List who assigned whom. The timeline keeps that even after the assignment is taken back."""
    for event in filter(None, (node.get("timelineItems") or {}).get("nodes") or ()):
        if event["actor"] and event["assignee"]:
            yield event["actor"], event["assignee"]


def _is_bot(account: Json) -> bool:
    return bool(account["__typename"] == "Bot")
