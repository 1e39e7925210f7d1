"""Print the import graph: each file, with the files that it imports as written."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager

from scopegate.cli import options
from scopegate.git import history
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.graph.graph import Graph


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_repo(parser)
    parser.add_argument("--rev", default="HEAD", metavar="REF", help="the commit to read (default: HEAD)")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="(default: text)")


def run(arguments: argparse.Namespace) -> int:
    with opened(arguments) as (graph, _):
        edges = graph.edges()
    if arguments.format == "json":
        print(json.dumps(edges, indent=2))
    else:
        print("".join(f"{path} -> {target}\n" for path, targets in edges.items() for target in targets), end="")
    return 0


@contextmanager
def opened(arguments: argparse.Namespace) -> Iterator[tuple[Graph, str]]:
    """The graph at `--rev`, and that commit's id."""
    with Repository(arguments.repo) as repository, Objects(repository) as objects:
        commit = history.resolve(repository, arguments.rev)
        yield Graph.at(objects, commit), commit
