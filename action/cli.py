"""Judge the pull request or merge group of a GitHub workflow's event. The exit status is the verdict."""

import argparse
import sys
from collections.abc import Sequence

from scopegate import __version__


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("scopegate-action", description=__doc__)
    parser.add_argument("--version", action="version", version=f"scopegate {__version__}")
    parser.parse_args(argv)
    try:
        from .step import run_step
    except ModuleNotFoundError as error:
        print(f"scopegate-action needs {error.name}. Install scopegate with its `action` extra.", file=sys.stderr)
        return 2
    return run_step()
