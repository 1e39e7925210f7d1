"""Made-up pull requests to the sample shop. The gate really evaluates every push."""

import random
from typing import NamedTuple

from demo import shop
from scopegate.gate import evaluate
from scopegate.git.repository import Repository
from scopegate.model.context import Account, Approval, Context
from scopegate.model.request import Request
from scopegate_app.ledger.entry import entry_of


class Story(NamedTuple):
    """One pull request. Each push is the whole change at that point.

    If the last one blocks, a person approves it or it is closed.
    """

    by: str
    title: str
    scope: str
    pushes: list[dict[str, str]]
    merged: bool = True


def stories(count):
    chance = random.Random(1)
    kinds = chance.choices((_page, _docs, _tests, _bump, _migration), weights=(8, 5, 3, 5, 1), k=count)
    return [kind(chance, chance.choice(shop.PAGES), 1 - n / count) for n, kind in enumerate(kinds)]


def entries(repo, story, number):
    """A ledger entry for each push, and one more after an approval."""
    author = repo.github.account(story.by)
    body = f"```scope\n{story.scope}\n```" if story.scope else ""
    context = Context(repo.html_url, number, story.title, body, Account(author.login, author.id, bot=True))
    base = repo.branches[repo.default_branch]
    with Repository(str(repo.git.path)) as repository:
        for files in story.pushes:
            request = Request(base, repo.commit(files, base, story.title, story.by), context=context)
            yield entry_of(verdict := evaluate(repository, request))
        if verdict.blocking and story.merged:
            approvals = tuple(Approval(finding.code, "lead") for finding in verdict.blocking)
            yield entry_of(evaluate(repository, request._replace(context=context._replace(approvals=approvals))))


def _page(chance, name, age):
    """A small change to a page, which may drift. Agents drift less as the weeks go by."""
    path = f"shop/pages/{name}.py"
    asked = {path: shop.FILES[path].replace('"query"', '"search"')}
    strays = chance.choice((1, 1, 2, 3))
    drift = chance.choices(list(shop.DRIFT), k=strays) if chance.random() < 0.2 + 0.45 * age else []
    pushes = [asked | {stray: shop.DRIFT[stray] + "\n" * n} for n, stray in enumerate(drift)]
    by, given_up = chance.choice(("claude[bot]", "claude[bot]", "cursor[bot]")), drift and chance.random() < 0.15
    title = f"Rename the query on the {name} page"
    return Story(by, title, "shop/pages/**", pushes if given_up else [*pushes, asked], merged=not given_up)


def _docs(chance, name, _):
    text = f"# The {name} page\n\nIt takes a query.\n"
    return Story("devin-ai-integration[bot]", f"Document the {name} page", "docs/**", [{f"docs/{name}.md": text}])


def _tests(chance, name, _):
    test = (
        f"from shop.pages.{name} import {name}_page\n\n\ndef test_it():\n    assert {name}_page('A')['query'] == 'a'\n"
    )
    asked = {f"tests/test_{name}.py": test}
    pushes = [asked | {"shop/text.py": shop.DRIFT["shop/text.py"]}] if chance.random() < 0.2 else []
    return Story("claude[bot]", f"Test the {name} page", "tests/**", [*pushes, asked])


def _bump(chance, _name, _age):
    version = f"3.{chance.randrange(1, 30)}"
    files = {"deploy/requirements.txt": f"flask=={version}\n"}
    return Story("renovate[bot]", f"Update flask to {version}", "", [files])


def _migration(chance, name, _):
    files = {f"migrations/0002_{name}.sql": f"CREATE TABLE {name} (name text);\n"}
    return Story("claude[bot]", f"Add a table of {name}", "migrations/**", [files], merged=chance.random() < 0.6)
