"""Add a decision to the open run's brief, for whoever carries on."""

import argparse

from scopegate import limits
from scopegate.cli import options
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.run import state


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", nargs="+", help="what was decided, and why")
    options.add_repo(parser)


def run(arguments: argparse.Namespace) -> int:
    text = " ".join(" ".join(arguments.text).split())
    if not 0 < len(text) <= limits.NOTE_CHARACTERS:
        raise GateError(f"A note has 1 to {limits.NOTE_CHARACTERS:,} characters; this one has {len(text):,}.")
    with Repository(arguments.repo) as repository:
        state.add_note(state.require_run(repository.git_dir), text)
    print("Noted.")
    return 0
