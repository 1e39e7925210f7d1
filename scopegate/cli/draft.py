"""The policy that someone is working on, which need not be committed yet."""

import argparse

from scopegate.adoption.files import policy_on_disk
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.policy import PolicySource
from scopegate.policy.source import policy_at


def add_policy(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--policy", metavar="FILE", action=options.Once, help="use this policy (default: the one in the work tree)"
    )


def draft_policy(repository: Repository, path: str | None = None) -> PolicySource:
    """Read the file that was named, or else the work tree's, or else the last commit's."""
    if named := options.read_policy(path):
        return named
    if repository.work_tree and (found := policy_on_disk(repository.work_tree)):
        return found
    try:
        head = history.resolve(repository, "HEAD")
    except GateError:  # nothing is committed yet
        return PolicySource()
    with Objects(repository) as objects:
        return policy_at(objects, head) or PolicySource()
