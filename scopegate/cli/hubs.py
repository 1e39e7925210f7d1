"""List the files that the most others import, outside tests, docs and examples.

Imports through a re-export count for the file that defines the name.
"""

import argparse
import json
import sys

from scopegate.cli import graph as graph_command
from scopegate.graph.graph import Hub
from scopegate.graph.impact import unread_suffixes
from scopegate.model.policy import Hubs, PolicySource
from scopegate.model.wording import named
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_at
from scopegate.report.summary import printable

_RUNNERS_UP = 5

configure = graph_command.configure


def run(arguments: argparse.Namespace) -> int:
    with graph_command.opened(arguments) as (graph, commit):
        bounds = load_policy(policy_at(graph.tree.objects, commit) or PolicySource()).hubs
        hubs, ranked, unread = graph.hubs(bounds), graph.ranked(), unread_suffixes(graph.tree.paths)
    if arguments.format == "json":
        print(json.dumps([hub._asdict() for hub in hubs], indent=2))
    elif hubs:
        print(f"{_rule(bounds)}\n\n{_table(hubs)}")
    else:
        print(f"No file is a hub. {_rule(bounds)}")
        if ranked:
            print(f"\nThese come closest:\n\n{_table(ranked[:_RUNNERS_UP])}")
    if unread:
        remark = f"The import graph does not read {named(unread, len(unread))} files, so their hubs are not known."
        print(f"\n{remark}", file=sys.stderr if arguments.format == "json" else sys.stdout)
    return 0


def _rule(bounds: Hubs) -> str:
    listed = ", or that the policy lists" if bounds.paths else ""
    return f"A hub is a file in the top {bounds.top_percent:g}% with {bounds.min_importers} or more importers{listed}."


def _table(hubs: list[Hub]) -> str:
    return "\n".join(["importers  file", *(f"{hub.importers:9,}  {printable(hub.path)}" for hub in hubs)])
