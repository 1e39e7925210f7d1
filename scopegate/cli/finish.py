"""Judge what changed since the run began. If nothing blocks, run the policy's `verify` commands and close the run.

Exits 0 once the run is closed, 1 if it is blocked or a command fails, and 2 if it could not be evaluated.
"""

import argparse
import subprocess
import sys

from scopegate.cli import options, terminal
from scopegate.git.repository import Repository
from scopegate.model.verdict import Verdict
from scopegate.report.summary import printable
from scopegate.run import judging, lifecycle, state

_WAYS_ON = (
    "`scopegate restore` undoes the drift, `scopegate allow PATTERN` widens the scope, and\n"
    "`scopegate finish --abandon` closes the run as it is, leaving the findings to the pull request's reviewer.\n"
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--abandon", action="store_true", help="close the run unjudged; asks on a terminal")
    options.add_repo(parser)
    options.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    aside = sys.stdout if arguments.format == "text" else sys.stderr  # other formats keep standard output to themselves
    with Repository(arguments.repo) as repository:
        open_run = state.require_run(repository.git_dir)
        if arguments.abandon:
            terminal.confirm("Close the run and drop its restore point?", "scopegate finish --abandon")
        else:
            verdict, failure = _judge_and_verify(repository, open_run)
            options.show(verdict, arguments.format)
            if verdict.failure or verdict.exit_code or failure:
                print(f"\n{failure or ('' if verdict.failure else _WAYS_ON)}The run stays open.", file=aside)
                return 2 if verdict.failure else 1
        lifecycle.close(repository, open_run)
    print("\nThe run is closed.", file=aside)
    if scope := open_run.declaration:
        block = "\n".join(map(printable, scope.block().split("\n")))
        print(f"Put this in the pull request's description:\n\n{block}", file=aside)
    return 0


def _judge_and_verify(repository: Repository, open_run: state.Run) -> tuple[Verdict, str]:
    """The verdict, and what to say if a command failed."""
    verdict = judging.since_start(repository, open_run)
    if verdict.failure or verdict.exit_code or not verdict.facts.policy.verify:
        return verdict, ""
    for command in verdict.facts.policy.verify:
        print(printable(f"$ {command}"), file=sys.stderr, flush=True)
        status = subprocess.call(command, shell=True, cwd=repository.path, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        if status:
            return verdict, printable(f"Not verified: `{command}` failed with exit status {status}. ")
    return judging.since_start(repository, open_run), ""  # a formatter or a generator may have written files
