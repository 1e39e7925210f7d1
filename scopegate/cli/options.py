"""Options and steps that several commands share."""

import argparse
import os
import sys
from collections.abc import Sequence

from scopegate import limits
from scopegate.errors import GateError
from scopegate.model.policy import PolicySource
from scopegate.model.verdict import Verdict
from scopegate.report import FORMATS, render


class Once(argparse.Action):
    """An option that cannot be repeated. argparse would silently drop all but the last value."""

    def __call__(
        self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: object, option: str | None = None
    ) -> None:
        if getattr(given, self.dest) is not None:
            parser.error(f"{option} is given twice, and only one would count")
        setattr(given, self.dest, value)


def add_repo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository (default: this folder)")


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", help="the report's format (default: text)")


def add_policy(parser: argparse.ArgumentParser, default: str = "the base's") -> None:
    help = f"use this policy (default: {default}); each further one can only tighten it"
    parser.add_argument("--policy", metavar="FILE", action="append", help=help)


def add_allow(parser: argparse.ArgumentParser, help: str = "paths in scope, from the root") -> None:
    parser.add_argument("--allow", metavar="PATTERN", action="extend", nargs="+", default=[], help=help)


def read_bytes(path: str, limit: int) -> bytes:
    """A file that the user named, or standard input for `-`."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise GateError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise GateError(f"{path} is over the limit of {limit:,} bytes.")
    return content


def read_text(path: str, limit: int = 4 * limits.BODY_CHARACTERS) -> str:
    try:
        text = read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise GateError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_policy(paths: Sequence[str] | None) -> PolicySource | None:
    """Read the policies that `--policy` names. Each after the first is a layer."""
    if not paths:
        return None
    first, *later = map(_policy_file, paths)
    return first.with_layers(*(source._replace(role="given") for source in later))


def _policy_file(path: str) -> PolicySource:
    """An empty file is what a failed export leaves, so it is refused."""
    content = read_bytes(path, limits.POLICY_BYTES)
    if not content and path != os.devnull:
        raise GateError(f"The policy {path} is empty. To judge by the defaults, pass `--policy {os.devnull}`.")
    return PolicySource(content, path)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(verdict: Verdict, format: str) -> int:
    """Print the report, and return the exit status."""
    print(render(verdict, "terminal" if format == "text" and wants_colour() else format))
    return verdict.exit_code
