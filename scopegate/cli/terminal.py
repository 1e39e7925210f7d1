"""Consent that an agent's shell cannot give."""

import os
import sys
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.report.summary import printable

_AGENT_VARIABLES = ("AI_AGENT", "CLAUDECODE", "CODEX_THREAD_ID", "COPILOT_CLI", "CURSOR_AGENT", "GEMINI_CLI")


def is_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def is_agents_shell() -> bool:
    """Tell whether an agent says that it runs this command. Some give their commands a terminal."""
    return any(map(os.environ.get, _AGENT_VARIABLES))


def confirm(question: str, command: str) -> None:
    """Ask the person at the terminal, and raise unless they say yes."""
    if not is_terminal():
        raise GateError(f"Only a person may do this, on a terminal. Ask one to run `{command}`.")
    print(printable(f"{question} [y/N] "), end="", file=sys.stderr, flush=True)
    with suppress(EOFError):
        if input().strip().lower() in ("y", "yes"):
            return
    raise GateError("Nothing was changed.")
