"""Print a short prompt with which any agent can carry on the open run.

With no run open, it tells of the policy and of what has changed since the merge base.
"""

import argparse

from scopegate.cli import options
from scopegate.git.repository import Repository
from scopegate.run import judging, state
from scopegate.run.brief import brief


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)


def run(arguments: argparse.Namespace) -> int:
    with Repository(arguments.repo) as repository:
        open_run = state.open_run(repository.git_dir)
        print(brief(repository, open_run, judging.so_far(repository, open_run)))
    return 0
