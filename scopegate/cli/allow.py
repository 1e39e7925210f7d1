"""Widen the open run's scope. This asks for confirmation on a terminal, and refuses without one."""

import argparse
import shlex

from scopegate.cli import options, terminal
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.model.wording import named
from scopegate.policy.declaration import given_scope
from scopegate.report.summary import printable
from scopegate.run import state


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("patterns", metavar="PATTERN", nargs="+", help="paths to add to the scope, from the root")
    options.add_repo(parser)


def run(arguments: argparse.Namespace) -> int:
    patterns = given_scope(arguments.patterns).patterns.texts
    if any(pattern.startswith("!") for pattern in patterns):
        raise GateError("`allow` only widens the scope, so a pattern cannot start with `!`.")
    with Repository(arguments.repo) as repository:
        open_run = state.require_run(repository.git_dir)
    if not open_run.scope:
        raise GateError("This run has no scope, so there is nothing to widen.")
    terminal.confirm(f"Let {open_run.ask!r} change {named(patterns, 20)}?", f"scopegate allow {shlex.join(patterns)}")
    state.widen(open_run, patterns)
    print(printable(f"The scope now includes {named(patterns, 20)}. The policy still applies there."))
    return 0
