"""Start a scoped run: record the task, the scope and the policy, and take a restore point of the work tree."""

import argparse
import re
from collections.abc import Iterator

from scopegate.cli import options
from scopegate.cli.paths import TypedPaths
from scopegate.errors import GateError
from scopegate.explain.subject import name_hint
from scopegate.git.objects import Objects, list_tree
from scopegate.git.repository import Repository
from scopegate.model.patterns import Patterns, split_name
from scopegate.model.scope import Scope
from scopegate.model.wording import named
from scopegate.policy.declaration import given_scope
from scopegate.report.summary import printable
from scopegate.run import lifecycle, state
from scopegate.run.contract import Contract, read_contract


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ask", metavar="TASK", nargs="?", default="", help="what the agent is asked to do")
    options.add_allow(parser)
    parser.add_argument(
        "--issue-body", metavar="FILE", action=options.Once, help="an issue with a scope block, or a RunTrim contract"
    )
    parser.add_argument("--base", metavar="REF", help="the branch that the work is bound for (default: the trunk)")
    options.add_policy(parser)
    options.add_repo(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.ask and len(arguments.allow) > 1 and re.fullmatch(r"[^/*]* [^*]*", arguments.allow[-1]):
        arguments.ask = arguments.allow.pop()  # it came after --allow, which takes every word that follows
    if not (ask := arguments.ask.strip()):
        raise GateError("The task is empty. Say in a sentence, before the options, what the agent is to do.")
    file = arguments.issue_body
    contract = read_contract(options.read_text(file), file) if file else None
    scope, policy = _scope(arguments.allow, contract), options.read_policy(arguments.policy)
    with Repository(arguments.repo) as repository:
        started = lifecycle.start(repository, ask, scope, arguments.base, policy)
        doubts = list(_doubts(repository, started.point.tree, given_scope(arguments.allow).patterns))
    print(printable(f"Started: {ask}"))
    print(printable(f"Scope: {named(scope.patterns.texts, 20) or 'any path'}" if scope else "No scope: any path."))
    for doubt in doubts:
        print(printable(doubt))
    for entry in contract.prose if contract else ():
        state.add_note(started, entry)
        print(printable(f"Names no path, so it is only a note in the brief: {entry}"))
    print("The restore point is taken. `scopegate brief` prints the agent's prompt; `scopegate finish` ends the run.")
    return 0


def _doubts(repository: Repository, tree: str, patterns: Patterns) -> Iterator[str]:
    """Say which patterns match nothing yet. A slip is cheaper to mend now than once the agent has been stopped."""
    files = list_tree(repository, tree)
    for pattern in patterns.unmatched(files):
        path = split_name(pattern.text)[0].removeprefix("!").removesuffix("/**")
        hint = "" if "*" in path else TypedPaths(repository.path, repository.path, files).hint(path)
        yield f"`{pattern.text}` matches no file yet. Patterns are written from the repository's root.{hint}"
    with Objects(repository) as objects:
        for text in patterns.texts:
            path, name = split_name(text.removeprefix("!"))
            if name and path in files and (hint := name_hint(objects, tree, path, name)):
                yield f"`{text}`: {hint}"


def _scope(allow: list[str], contract: Contract | None) -> Scope | None:
    given = given_scope(allow).patterns.texts
    if not contract:
        return state.scope_of(given) if given else None
    declared = contract.scope
    # The last match wins, so what either source excludes stays excluded.
    exclusions = [text for text in given if text.startswith("!")]
    patterns = [text for text in given if text not in exclusions] + declared.patterns.texts + exclusions
    return state.scope_of(patterns, declared.max_files, declared.max_lines)
