"""Replay merged pull requests, to see what the policy would have stopped. Nothing in the repository changes."""

import argparse
import os
from importlib import import_module
from tempfile import TemporaryDirectory

from tqdm import tqdm

from scopegate.adoption.backtest import backtest
from scopegate.cli import options
from scopegate.cli.draft import add_policy, draft_policy
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.pulls import merged_pulls
from scopegate.git.repository import Repository

FORMATS = ("text", "json", "html")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    add_policy(parser)
    parser.add_argument("--last", type=int, default=200, metavar="N", help="how many pull requests (default: 200)")
    parser.add_argument("--base", metavar="REF", help="the branch whose history is replayed (default: the trunk)")
    parser.add_argument("--format", choices=FORMATS, default="text", help="the report's format (default: text)")


def run(arguments: argparse.Namespace) -> int:
    if arguments.last < 1:
        raise GateError("--last must be 1 or more.")
    with Repository(arguments.repo) as repository, TemporaryDirectory(prefix="scopegate-") as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch  # hundreds of past trees would push the current ones out of the cache
        branch = arguments.base or _trunk(repository)
        source = draft_policy(repository, options.read_policy(arguments.policy))
        pulls = merged_pulls(repository, history.resolve(repository, branch), branch.rpartition("/")[2], arguments.last)
        if not pulls:
            raise GateError(f"{branch} has no history to replay. In a shallow clone, run `git fetch --unshallow`.")
        with tqdm(total=len(pulls), desc="Replaying", unit=" PRs", leave=False, disable=None) as progress:
            result = backtest(repository, branch, pulls, source, progress.update)
    print(import_module(f"scopegate.report.backtest_{arguments.format}").render(result))
    return 0


def _trunk(repository: Repository) -> str:
    try:
        return history.default_base(repository)
    except GateError:
        return history.current_branch(repository) or "HEAD"
