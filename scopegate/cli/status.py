"""Judge what has changed since the open run began, without verifying it or closing the run."""

import argparse

from scopegate.cli import options
from scopegate.git.repository import Repository
from scopegate.hooks.status import warn_if_unhooked
from scopegate.report.summary import printable
from scopegate.run import judging, state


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
    return options.show(verdict, arguments.format)
