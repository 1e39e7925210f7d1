"""The scopegate GitHub App. Settings come from the environment; docs/operating.md lists them."""

import argparse
import json
import os
import sys
from collections.abc import Sequence

from scopegate import __version__
from scopegate.errors import GateError
from scopegate.model.credentials.masking import mask, masked


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return _run(arguments)
    except ModuleNotFoundError as error:
        print(f"scopegate-app needs {error.name}. Install scopegate with its `app` extra.", file=sys.stderr)
    except GateError as error:
        print(f"scopegate-app: {mask(str(error))}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scopegate-app", description=__doc__)
    parser.add_argument("--version", action="version", version=f"scopegate-app {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands.add_parser("serve", help="answer GitHub's webhooks")
    setup = commands.add_parser("setup", help="register an App on GitHub and save its credentials")
    setup.add_argument("--url", help="where GitHub can reach this server (default: SCOPEGATE_PUBLIC_URL)")
    setup.add_argument("--org", help="the organisation that will own the App (default: your own account)")
    setup.add_argument("--name", help="the App's name, unique on GitHub (default: scopegate-ORG)")
    doctor = commands.add_parser("doctor", help="check the key, permissions, deliveries and required checks")
    doctor.add_argument("repositories", nargs="*", metavar="OWNER/NAME", help="default: all that have the App")
    context = commands.add_parser("context", help="print the context of a verdict, for `scopegate check --context`")
    context.add_argument("repository", metavar="OWNER/NAME")
    context.add_argument("number", type=int, metavar="NUMBER")
    commands.add_parser("export", help="write the ledger of verdicts, approvals and overrides as JSON Lines")
    erase = commands.add_parser("erase", help="erase now what is kept of a repository that the App was removed from")
    erase.add_argument("repository", nargs="?", metavar="OWNER/NAME", help="without it, list such repositories")
    return parser


def _run(arguments: argparse.Namespace) -> int:
    """Run a command. Each imports its own parts, so that `--help` works without the extra."""
    from .settings import read_settings

    settings = read_settings()
    if arguments.command in ("serve", "doctor"):
        settings.require_credentials()
    if arguments.command == "serve":
        from .server import serve

        serve(settings)
    elif arguments.command == "setup":
        from .setup import register

        register(settings, arguments.url, arguments.org, arguments.name)
    elif arguments.command == "doctor":
        from .doctor import examine

        return examine(settings, arguments.repositories)
    else:
        _run_on_database(settings.database_url, arguments)
    return 0


def _run_on_database(url: str, arguments: argparse.Namespace) -> None:
    from . import retention
    from .ledger.reader import exported
    from .store import Store
    from .store.database import existing

    with existing(url) as engine:
        if arguments.command == "export":
            sys.stdout.writelines(f"{line}\n" for line in exported(engine))
        elif arguments.command == "context":
            print(json.dumps(masked(Store(engine).context(arguments.repository, arguments.number)), indent=2))
        elif arguments.repository:
            print(retention.erase_named(engine, arguments.repository))
        else:
            print(retention.list_kept(engine))
