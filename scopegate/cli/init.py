"""Write a short, commented policy from what this repository holds, and on request the Action's workflows.

No file is ever overwritten.
"""

import argparse
import os

from scopegate.adoption import workflow
from scopegate.adoption.files import create, policy_on_disk
from scopegate.adoption.survey import survey
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git import worktree
from scopegate.git.repository import Repository
from scopegate.limits import MIB
from scopegate.model.policy import POLICY_PATH
from scopegate.policy.rules import built_in_rules
from scopegate.report import first_policy, workflows


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    parser.add_argument("--print", action="store_true", help="print the policy or the workflows, and write nothing")
    parser.add_argument("--workflow", action="store_true", help="also set up the Action, and a code owner to guard it")
    parser.add_argument(
        "--action", metavar="OWNER/NAME@REF", help="where the Action is (default: this repository's OWNER/scopegate@v1)"
    )
    guard = parser.add_mutually_exclusive_group()
    guard.add_argument("--code-owner", metavar="@NAME", help="who reviews changes to workflows (default: you)")
    guard.add_argument("--solo", action="store_true", help="for a sole maintainer: your own approvals count")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.workflow and (arguments.solo or arguments.action or arguments.code_owner):
        raise GateError("--solo, --action and --code-owner go with --workflow.")
    with Repository(arguments.repo) as repository:
        if not (root := repository.work_tree):
            raise GateError("This repository has no work tree to write to. Run this in a clone that has one.")
        action = workflow.action_for(repository, arguments.action) if arguments.workflow else None
        if action and arguments.print:
            print("\n".join(f"# {path}\n{text}" for path, text in workflows.render(action).items()), end="")
            return 0
        owner = workflow.owner_for(repository, root, arguments.code_owner) if action and not arguments.solo else None
        policy = first_policy.render(
            survey(worktree.all_paths(repository), lambda path: _read(root, path), built_in_rules())
        )
    if arguments.print:
        print(policy, end="")
        return 0
    if present := policy_on_disk(root):
        kept = "its settings are left as they are" if arguments.solo else "is left as it is"
        print(f"{present.path} exists, and {kept}. `scopegate init --print` shows what would be proposed.")
    else:
        create(root, POLICY_PATH, policy)
        print(f"Wrote {POLICY_PATH}:\n\n{policy}\nNext, run `scopegate backtest` to see what it would have stopped.")
    if action:
        print("", *workflow.set_up(root, action, owner), sep="\n")
    return 0


def _read(root: str, path: str) -> str:
    try:
        return options.read_text(os.path.join(root, path), MIB)
    except GateError:  # it only makes suggestions
        return ""
