"""Show who imports a file or uses one of its definitions, and which tests reach it."""

import argparse
import json
import os
from collections.abc import Sequence

from scopegate.cli import graph as graph_command
from scopegate.errors import GateError
from scopegate.graph.tree import GitTree
from scopegate.graph.uses import reach_of, split_target
from scopegate.languages import language_of
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.wording import counted
from scopegate.report.summary import printable

_SHOWN = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH[::NAME]", help="a committed file, or one of its definitions")
    parser.add_argument("--all", action="store_true", help=f"list every file, not the first {_SHOWN} of each kind")
    graph_command.configure(parser)


def run(arguments: argparse.Namespace) -> int:
    with graph_command.opened(arguments) as (graph, _):
        given, name = split_target(arguments.path, graph)
        path = _in_tree(graph.tree, given, arguments)
        if name is None:
            importers = [each for each in graph.importers(path, everywhere=True) if kind_of(each.path) is not Kind.TEST]
            tests = graph.tests_reaching(path)
            answer: dict[str, object] = {"importers": [each._asdict() for each in importers]}
            lines = [f"{each.path}:{each.line}" for each in importers]
            heading = f"{counted(len(lines), 'file imports', 'files import')} {path}"
        else:
            uses, tests = reach_of(graph, path, name)
            users = [{"path": use.path, "line": use.line, "through": use.through or None} for use in uses]
            answer = {"name": name, "users": users}
            lines = [f"{use.path}:{use.line}" + (f" (through {use.through})" if use.through else "") for use in uses]
            heading = f"{counted(len(lines), 'file uses', 'files use')} {path}::{name}"
    if arguments.format == "json":
        reaching = [{"path": test, "steps": steps} for test, steps in tests.items()]
        print(json.dumps({"path": path, **answer, "tests": reaching}, indent=2))
        return 0
    most = None if arguments.all else _SHOWN
    _show(f"{heading}, tests aside", lines, most)
    is_imported = bool(lines or tests)
    lines = [test if steps == 1 else f"{test} (through {counted(steps - 1, 'file')})" for test, steps in tests.items()]
    _show(f"{counted(len(lines), 'test reaches', 'tests reach')} it", lines, most)
    if not (is_imported or language_of(path).resolver):
        print("The import graph does not read this kind of file.")
    return 0


def _in_tree(tree: GitTree, given: str, arguments: argparse.Namespace) -> str:
    """The path as git knows it. It may be given from the current folder, or from the repository's root."""
    root = tree.objects.repository.path
    here = os.path.relpath(os.path.realpath(os.path.join(arguments.repo, given)), root)
    for path in (here, os.path.normpath(given), given.replace("\\", "/")):
        if path in tree:
            return path
    if here == "." or tree.has_prefix(f"{here}/"):
        raise GateError(f"{given} is a folder. Name one of its files.")
    namesakes = tree.named(os.path.basename(here))
    advice = f"Did you mean {printable(namesakes[0])}?" if namesakes else "Only committed files are in the graph."
    raise GateError(f"There is no file {given} in {arguments.rev}. {advice}")


def _show(heading: str, lines: Sequence[str], most: int | None) -> None:
    print(printable(heading))
    for line in lines[:most]:
        print(f"  {printable(line)}")
    if most and len(lines) > most:
        print(f"  and {len(lines) - most:,} more (--all lists them)")
