"""Consent that an agent's shell cannot give."""

import sys
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.report.summary import printable


def confirm(question: str, command: str) -> None:
    """Ask the person at the terminal, and raise unless they say yes."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise GateError(f"Only a person may do this, on a terminal. Ask one to run `{command}`.")
    print(printable(f"{question} [y/N] "), end="", file=sys.stderr, flush=True)
    with suppress(EOFError):
        if input().strip().lower() in ("y", "yes"):
            return
    raise GateError("Nothing was changed.")
