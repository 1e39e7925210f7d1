"""Judge the pull request or merge group of a GitHub workflow's event. The exit status is the verdict."""

import argparse
from collections.abc import Sequence

from scopegate import __version__


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("scopegate-action", description=__doc__)
    parser.add_argument("--version", action="version", version=f"scopegate {__version__}")
    parser.parse_args(argv)
    from .step import run_step  # --version and --help need none of it

    return run_step()
