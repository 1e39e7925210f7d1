"""The policy that someone is working on, which need not be committed yet."""

import argparse
from pathlib import Path

from scopegate import limits
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.model.change import FILE_MODE, LINK_MODE
from scopegate.model.policy import PolicySource, is_policy_path
from scopegate.policy.source import layout_problem, policy_at


def add_policy(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--policy", metavar="FILE", help="use this policy (default: the one in the work tree)")


def draft_policy(repository: Repository, path: str | None = None) -> PolicySource:
    """Read the file that was named, or else the work tree's, or else the last commit's."""
    if named := options.read_policy(path):
        return named
    if repository.work_tree and (found := _policy_on_disk(Path(repository.work_tree))):
        return found
    try:
        head = history.resolve(repository, "HEAD")
    except GateError:  # nothing is committed yet
        return PolicySource()
    with Objects(repository) as objects:
        return policy_at(objects, head) or PolicySource()


def _policy_on_disk(root: Path) -> PolicySource | None:
    """Read the work tree's policy, and refuse what the gate would refuse once it is committed."""
    modes = {}
    for folder in root.iterdir():
        if not is_policy_path(folder.name):
            continue
        for file in [folder] if folder.is_symlink() else folder.glob("*"):
            if is_policy_path(path := file.relative_to(root).as_posix()):
                modes[path] = LINK_MODE if file.is_symlink() else FILE_MODE
    if problem := layout_problem(modes):
        raise GateError(problem)
    for path in modes:
        return PolicySource(options.read_bytes(str(root / path), limits.POLICY_BYTES), path)
    return None
