"""The policy that someone is working on, which need not be committed yet."""

import argparse
import os

from scopegate import limits
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.policy import POLICY_PATHS, PolicySource
from scopegate.policy.source import policy_at


def add_policy(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--policy", metavar="FILE", help="use this policy (default: the one in the work tree)")


def draft_policy(repository: Repository, path: str | None = None) -> PolicySource:
    """The file that was named, or else the work tree's, or else the last commit's."""
    if named := options.read_policy(path):
        return named
    for name in POLICY_PATHS if repository.work_tree else ():
        if os.path.lexists(file := os.path.join(repository.path, name)):
            return PolicySource(options.read_bytes(file, limits.POLICY_BYTES), name)
    try:
        head = history.resolve(repository, "HEAD")
    except GateError:  # nothing is committed yet
        return PolicySource()
    with Objects(repository) as objects:
        return policy_at(objects, head) or PolicySource()
