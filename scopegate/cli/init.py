"""Write a short, commented policy from what this repository holds. No file is ever overwritten."""

import argparse
import os

from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.git.tracked import work_tree_paths
from scopegate.limits import MIB
from scopegate.model.policy import POLICY_PATH, POLICY_PATHS
from scopegate.policy.rules import built_in_rules
from scopegate.report import first_policy
from scopegate.survey import survey


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    parser.add_argument("--print", action="store_true", help="print the policy, and write nothing")


def run(arguments: argparse.Namespace) -> int:
    with Repository(arguments.repo) as repository:
        if not (root := repository.work_tree):
            raise GateError("This repository has no work tree to write to. Run this in a clone that has one.")
        policy = first_policy.render(
            survey(work_tree_paths(repository), lambda path: _read(root, path), built_in_rules())
        )
    if arguments.print:
        print(policy, end="")
    elif present := next((path for path in POLICY_PATHS if os.path.lexists(os.path.join(root, path))), None):
        print(f"{present} exists, and is left as it is. `scopegate init --print` shows what would be proposed.")
    else:
        create(root, POLICY_PATH, policy)
        print(f"Wrote {POLICY_PATH}:\n\n{policy}\nNext, run `scopegate backtest` to see what it would have stopped.")
    return 0


def create(root: str, path: str, text: str) -> None:
    """Write a file that must not exist yet."""
    target = os.path.join(root, path)
    try:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(target, "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise GateError(f"Cannot write {path}: {error.strerror}.") from None


def _read(root: str, path: str) -> str:
    try:
        return options.read_text(os.path.join(root, path), MIB)
    except GateError:  # it only suggests commands
        return ""
