"""Judge what changed since the run began. If nothing blocks, run the policy's `verify` commands and close the run.

Exits 0 once the run is closed, 1 if it is blocked or a command fails, and 2 if it could not be evaluated.
"""

import argparse
import subprocess
import sys

from scopegate.cli import options, terminal
from scopegate.cli.status import WAYS_ON
from scopegate.codes import digest
from scopegate.git.location import Location
from scopegate.git.repository import Repository
from scopegate.hooks.status import warn_if_unhooked
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.model.policy import Policy
from scopegate.model.verdict import Verdict
from scopegate.report.summary import printable
from scopegate.run import judging, lifecycle, state, worktrees

_UNVERIFIED = "verify"
_STILL_HELD = " The hooks hold an agent to its scope until that agent stops."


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
            verdict = _judge_and_verify(repository, open_run)
            options.show(verdict, arguments.format)
            warn_if_unhooked(repository, open_run)
            unverified = any(finding.is_failed_command for finding in verdict.findings)  # in advise mode too
            if verdict.failure or verdict.exit_code or unverified:
                ways_on = "" if verdict.failure or unverified else f"{WAYS_ON}\n"
                print(f"\n{ways_on}The run stays open.", file=aside)
                return 2 if verdict.failure else 1
            if held := _held_elsewhere(repository, open_run):
                print(printable(f"The run stays open: it is held in {held}. Run `scopegate status` there."), file=aside)
                return 1
        is_hooked = bool(open_run.agent) and not terminal.is_terminal()
        by_agent = is_hooked or terminal.is_agents_shell()
        lifecycle.finish(repository, open_run, by_agent)
    print(f"\nThe run is closed.{_STILL_HELD if by_agent else ''}", file=aside)
    if scope := open_run.declaration:
        block = "\n".join(map(printable, scope.block().split("\n")))
        print(f"Put this in the pull request's description:\n\n{block}", file=aside)
    return 0


def _held_elsewhere(repository: Repository, open_run: state.Run) -> str | None:
    """Find another work tree of the run whose change does not pass."""
    for other, its_run in worktrees.under(open_run, Location(repository.path, repository.git_dir)).items():
        with Repository(other.work_tree) as there:
            verdict = judging.since_start(there, its_run)
        if verdict.failure or verdict.exit_code:
            return other.work_tree
    return None


def _judge_and_verify(repository: Repository, open_run: state.Run) -> Verdict:
    verdict = judging.since_start(repository, open_run)
    commands = [(policy, *entry) for policy in verdict.facts.policy.all for entry in enumerate(policy.verify)]
    if verdict.failure or verdict.exit_code or not commands:
        return verdict
    for policy, number, command in commands:
        print(printable(f"$ {command}"), file=sys.stderr, flush=True)
        status = subprocess.call(command, shell=True, cwd=repository.path, stdin=subprocess.DEVNULL, stdout=sys.stderr)
        if status:
            return verdict._replace(findings=(_failure(policy, number, status), *verdict.findings))
    return judging.since_start(repository, open_run)  # a formatter or a generator may have written files


def _failure(policy: Policy, number: int, status: int) -> Finding:
    """Report a failed command as a finding, so that no format of the report says that the run passed."""
    command = policy.verify[number]
    line = policy.lines.get(f"verify.{number}", policy.lines["verify"])
    return Finding(
        _UNVERIFIED,
        Level.REVIEW,
        None,
        f"`{command}` failed with exit status {status}.",
        "Mend what the command reports, then run `scopegate finish` again.",
        (policy.source.evidence(line, "asks for this command"),),
        code=digest(_UNVERIFIED, command),
        is_failed_command=True,
    )
