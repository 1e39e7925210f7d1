"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`, imported only when used."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

from scopegate import __version__
from scopegate.errors import GateError
from scopegate.model.credentials.masking import MaskedStream

COMMANDS = {
    "check": "judge a change against its scope and the policy",
    "init": "write a policy for this repository, and the workflow",
    "backtest": "replay merged history, to see what would have been stopped",
    "explain": "say what a rule is for, what applies to a path, or why a finding was raised",
    "rules": "list the rules, or test the team's own",
    "hubs": "list the most imported files",
    "impact": "show who imports a file and which tests reach it",
    "graph": "print the import graph",
    "start": "start a scoped run and take a restore point",
    "status": "judge the open run so far",
    "finish": "judge the run, verify it and close it",
    "allow": "widen the open run's scope",
    "note": "add a decision to the run's brief",
    "brief": "print a prompt with which any agent can carry on",
    "restore": "put back files or single definitions",
    "split": "propose how to cut a change into pull requests",
    "hooks": "install or remove an agent's hooks, or see whether they run",
    "mcp": "serve read-only tools to an agent over MCP",
    "verify": "check a signed receipt",
}


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100)  # asking for the terminal's width imports shutil on every run


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. All that it prints is masked."""
    # A run is short, and makes many values but almost no cycles. Searching for them, on the way out too, is wasted.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    sys.setswitchinterval(0.0002)  # threads that wait for git or a parser need the interpreter briefly, and often
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    with redirect_stdout(MaskedStream(sys.stdout)), redirect_stderr(MaskedStream(sys.stderr)):
        status = _run(words)
    if argv is None and words[:1] == ["check"]:
        os._exit(status)  # taking the interpreter apart would add a twentieth to a warm check
    return status


def _run(words: list[str]) -> int:
    if words[:1] in (["help"], ["version"]):  # as git takes them
        words = [*words[1:], f"--{words[0]}"]
    if not words or words[0] not in COMMANDS:
        return _without_a_command(words)
    command = import_module(f"{__name__}.{words[0]}")
    parser = argparse.ArgumentParser(f"scopegate {words[0]}", description=command.__doc__, formatter_class=_Formatter)
    command.configure(parser)
    try:
        status: int = command.run(_parsed(parser, words[1:]))
        sys.stdout.flush()
        return status
    except GateError as error:
        print(f"scopegate: {error}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on exit
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # Python's own exit status of 1 would read as "blocked"
        if os.environ.get("SCOPEGATE_DEBUG"):
            raise
        cause = f"{type(error).__name__}: {error}"  # its repr may hold a whole file
        print(f"scopegate: internal error ({cause}). Set SCOPEGATE_DEBUG=1 for details.", file=sys.stderr)
    return 2


def _parsed(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        from scopegate.cli.slips import advice_on

        parser.error(advice_on(unknown, parser.format_usage()))
    return arguments


def _without_a_command(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "scopegate",
        description="Keep coding agents inside what they were asked to do.",
        epilog="commands:\n" + "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items()),
        formatter_class=_Formatter,
    )
    parser.add_argument("--version", action="version", version=f"scopegate {__version__}")
    parser.add_argument("command", nargs="?", help="one of those below; each has its own --help")
    if command := parser.parse_known_args(words)[0].command:
        import difflib

        close = difflib.get_close_matches(command, COMMANDS, n=1)
        parser.error(f"there is no command `{command}`. " + (f"Did you mean `{close[0]}`?" if close else "See --help."))
    parser.print_help()
    return 2 if words else 0
