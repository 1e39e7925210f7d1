"""Judge a change against its scope and the policy.

Exits 0 for pass or warn, 1 for blocked, and 2 if the change could not be evaluated.
"""

import argparse
import sys

from scopegate import limits
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.gate import evaluate, failed
from scopegate.git import history
from scopegate.git.repository import Repository
from scopegate.model.context import Context
from scopegate.model.request import Request
from scopegate.model.scope import Scope
from scopegate.model.verdict import Verdict
from scopegate.policy.context import read_context
from scopegate.report.restoring import with_restore_commands

_INPUTS = ("base", "head", "diff", "body-file", "policy", "context")


def configure(parser: argparse.ArgumentParser) -> None:
    add_change(parser)
    options.add_format(parser)


def add_change(parser: argparse.ArgumentParser) -> None:
    """Add the options that say which change to judge, and by what."""
    options.add_repo(parser)
    parser.add_argument("--pr", metavar="NUMBER", action=options.Once, help="judge a pull request on GitHub instead")
    parser.add_argument("--base", metavar="REF", help="the branch that the change is bound for (default: the trunk)")
    end = parser.add_mutually_exclusive_group()
    end.add_argument("--head", metavar="REF", help="the commit to judge (default: the work tree, untracked files too)")
    end.add_argument(
        "--diff", metavar="FILE", action=options.Once, help="judge this patch instead; - is standard input"
    )
    parser.add_argument("--title", metavar="TEXT", help="the task (default: the subjects of the commits)")
    parser.add_argument(
        "--body-file",
        metavar="FILE",
        action=options.Once,
        help="the pull request's description, which may declare a scope",
    )
    options.add_allow(parser)
    options.add_policy(parser)
    parser.add_argument("--context", metavar="FILE", action=options.Once, help="what GitHub would supply, as JSON")


def run(arguments: argparse.Namespace) -> int:
    try:
        verdict = verdict_for(arguments)
    except GateError as error:
        verdict = failed(str(error), Context())
    return options.show(verdict, arguments.format)


def verdict_for(arguments: argparse.Namespace) -> Verdict:
    _refuse_lost_input(arguments)
    with Repository(arguments.repo) as repository:
        if arguments.pr is not None:
            return _on_github(repository, arguments)
        verdict = evaluate(repository, _request(repository, arguments))
        return verdict if arguments.head or arguments.diff else with_restore_commands(verdict, in_a_run=False)


def names_a_change(arguments: argparse.Namespace) -> bool:
    """Tell whether any option says which change to judge, or by what."""
    given = (getattr(arguments, name.replace("-", "_")) for name in (*_INPUTS, "pr", "title"))
    return any(value is not None for value in given) or bool(arguments.allow)


def _on_github(repository: Repository, arguments: argparse.Namespace) -> Verdict:
    from scopegate.github.reproduce import reproduce  # httpx takes longer to import than a check takes

    if given := [name for name in (*_INPUTS, "title", "allow") if getattr(arguments, name.replace("-", "_"))]:
        raise GateError(f"--pr takes everything from GitHub, so --{given[0]} cannot go with it.")
    return reproduce(repository, arguments.pr, lambda remark: print(f"scopegate: {remark}", file=sys.stderr))


def _refuse_lost_input(arguments: argparse.Namespace) -> None:
    """Refuse an empty option, as from an unset variable, and two that read standard input. Each would lose input."""
    given = [(f"--{name}", getattr(arguments, name.replace("-", "_"))) for name in _INPUTS]
    given += [("--policy", path) for path in arguments.policy or ()]
    if empty := [option for option, value in given if value == ""]:
        raise GateError(f"{empty[0]} is empty. Give it a value, or leave it out.")
    if len(piped := [option for option, value in given if value == "-"]) > 1:
        raise GateError(f"{piped[0]} and {piped[1]} cannot both read standard input. Put one in a file.")


def _request(repository: Repository, arguments: argparse.Namespace) -> Request:
    context = (
        read_context(options.read_text(arguments.context, limits.CONTEXT_BYTES)) if arguments.context else Context()
    )
    if arguments.title is not None:
        context = context._replace(title=arguments.title)
    if arguments.body_file:
        context = context._replace(body=options.read_text(arguments.body_file))
    base = arguments.base or history.default_base(repository)
    if not (context.branch or arguments.diff):
        branch = history.current_branch(repository) if arguments.head in (None, "HEAD") else arguments.head
        context = context._replace(branch=branch and _without_remote(branch))
    return Request(
        base=base,
        head=arguments.head,
        patch=options.read_bytes(arguments.diff, limits.DIFF_BYTES) if arguments.diff else None,
        context=context._replace(base_branch=context.base_branch or _without_remote(base)),
        policy=options.read_policy(arguments.policy),
        scopes=_scopes(arguments.allow),
    )


def _scopes(patterns: list[str]) -> tuple[Scope, ...]:
    if not patterns:
        return ()
    from scopegate.policy.declaration import given_scope  # loaded later, while git runs, unless it is needed here

    return (given_scope(patterns),)


def _without_remote(ref: str) -> str:
    for prefix in ("refs/heads/", "refs/remotes/", "origin/", "upstream/"):
        ref = ref.removeprefix(prefix)
    return ref
