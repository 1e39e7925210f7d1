"""Recognise who wrote a change."""

from scopegate.model.author import Author
from scopegate.model.change import Commit
from scopegate.model.context import Context


def author_of(context: Context, commits: tuple[Commit, ...]) -> Author:
    account = context.author
    if not account:
        return Author()
    login = account.login.lower()
    name = f"bot:{login.removesuffix('[bot]')}" if account.bot else f"@{login}"
    return Author(verified=frozenset({name, *(f"@{team.lower().removeprefix('@')}" for team in account.teams)}))
