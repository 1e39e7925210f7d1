"""Recognise who wrote a change. The signals are data: rules/agents.yml."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from scopegate.model.author import Agent, Author
from scopegate.model.change import Commit
from scopegate.model.context import Account, Context
from scopegate.model.words import words_of
from scopegate.policy.rules import packs

Signals = Mapping[str, Any]

_NOREPLY = "@users.noreply.github.com"
_CREDITS = ("assisted-by", "generated-by", "entire-agent")
# A review bot writes its summary, with links to its vendor's agent, into anyone's description.
_REVIEW_SUMMARY = "<!-- cursor_summary -->", "<!-- /cursor_summary -->"


def author_of(context: Context, commits: Sequence[Commit]) -> Author:
    """Work out who wrote a change, from its account, commits, branch and description."""
    seen = list(_agents_seen(packs()["agents"], context, commits))
    verified = _names_of(context.author) | _names_for([agent for agent in seen if agent.verified])
    return Author(seen[0] if seen else None, verified, _names_for(seen))


def account_in(identity: str) -> Account | None:
    """The account that a commit's "Name <address>" claims by a no-reply address. Anyone can claim one."""
    address = _address(identity.lower())
    number, _, login = address.removesuffix(_NOREPLY).rpartition("+")
    if not address.endswith(_NOREPLY) or not re.fullmatch(r"[0-9]{0,18}", number):
        return None
    is_bot = login.endswith("[bot]") or any(number in agent.get("accounts", ()) for agent in packs()["agents"])
    return Account(login, int(number or 0), is_bot)


def credited_in(commit: Commit) -> list[str]:
    """List a commit's author and co-authors, in lower case."""
    return [commit.author.lower(), *_trailers(commit.message.lower(), "co-authored-by")]


def _names_of(account: Account | None) -> frozenset[str]:
    if not account:
        return frozenset()
    login = account.login.lower()
    name = f"bot:{login.removesuffix('[bot]')}" if account.bot else f"@{login}"
    return frozenset({name, *(f"@{team.lower().removeprefix('@')}" for team in account.teams)})


def _names_for(agents: list[Agent]) -> frozenset[str]:
    return frozenset(f"agent:{name}" for agent in agents for name in (agent.name, "*"))


def _agents_seen(agents: Sequence[Signals], context: Context, commits: Sequence[Commit]) -> Iterator[Agent]:
    """Yield an agent for each signal that the change shows, the surest first."""
    if context.author and context.author.bot:
        yield from _in_account(agents, context.author)
    for commit in commits:
        people = [commit.committer.lower(), *credited_in(commit)]
        for agent in agents:
            if any(_is_identity_of(agent, identity) for identity in people):
                yield Agent(agent["name"], False, f"an author of commit {commit.id[:7]}")
    branch = (context.branch or "").lower()
    for agent in agents:
        if branch.startswith(tuple(agent.get("branches", ()))):
            yield Agent(agent["name"], False, "the branch's name")
    yield from _in_text(agents, f"{context.title}\n{context.body}", "the pull request's description")
    for commit in commits:
        yield from _in_text(agents, commit.message, f"the message of commit {commit.id[:7]}")


def _in_account(agents: Sequence[Signals], account: Account) -> Iterator[Agent]:
    for agent in agents:
        if str(account.id) in agent.get("accounts", ()):
            yield Agent(agent["name"], True, "the pull request's account")
        elif account.login.lower() in agent.get("logins", ()):
            yield Agent(agent["name"], False, "the name of the pull request's account")


def _is_identity_of(agent: Signals, identity: str) -> bool:
    address = _address(identity)
    if address.endswith(_NOREPLY):
        number, _, login = address.removesuffix(_NOREPLY).rpartition("+")
        if login in agent.get("logins", ()) or number in (*agent.get("accounts", ()), *agent.get("commit_ids", ())):
            return True
    name = identity.partition("<")[0].rstrip()
    return address in agent.get("addresses", ()) or name.endswith(tuple(agent.get("name_endings", ())))


def _address(identity: str) -> str:
    return identity.rstrip("> \t\r").replace("<", " ").rpartition(" ")[2]


def _in_text(agents: Sequence[Signals], text: str, where: str) -> Iterator[Agent]:
    before, _, rest = text.lower().partition(_REVIEW_SUMMARY[0])
    text = f"\n{before}{rest.partition(_REVIEW_SUMMARY[1])[2]}"
    credited = words_of(" ".join(_trailers(text, *_CREDITS)))
    helpers = _trailers(text, "co-authored-by")
    for agent in agents:
        if (
            any(phrase in text for phrase in agent.get("phrases", ()))
            or any(f"\n{opening}" in text for opening in agent.get("lines", ()))
            or any(_is_identity_of(agent, identity) for identity in helpers)
            or agent["name"] in credited
        ):
            yield Agent(agent["name"], False, where)


def _trailers(text: str, *keys: str) -> list[str]:
    if not any(key in text for key in keys):
        return []
    return [value for key, _, value in (line.partition(":") for line in text.split("\n")) if key.strip() in keys]
