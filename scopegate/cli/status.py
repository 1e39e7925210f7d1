"""Judge what has changed since the open run began, without verifying it or closing the run."""

import argparse

from scopegate.cli import options
from scopegate.git.repository import Repository
from scopegate.hooks.status import warn_if_unhooked
from scopegate.report.summary import printable
from scopegate.run import judging, state

WAYS_ON = (
    "`scopegate restore` puts back what blocks, `scopegate allow PATTERN` widens the scope, and\n"
    "`scopegate finish --abandon` closes the run as it is, leaving the findings to the pull request's reviewer."
)


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    options.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    with Repository(arguments.repo) as repository:
        open_run = state.require_run(repository.git_dir)
        verdict = judging.since_start(repository, open_run)
        if verdict.files:
            warn_if_unhooked(repository, open_run)
    if arguments.format == "text":
        print(printable(f"Run: {open_run.ask}"), end="\n\n")
    status = options.show(verdict, arguments.format)
    if arguments.format == "text" and verdict.outcome == "blocked":
        print(f"\n{WAYS_ON}")
    return status
