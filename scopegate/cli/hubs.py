"""List the files that the most others import, outside tests, docs and examples.

Imports through a re-export count for the file that defines the name.
"""

import argparse
import json
import sys

from scopegate.cli import graph as graph_command
from scopegate.graph.graph import Hub
from scopegate.graph.impact import unread_suffixes
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.wording import named
from scopegate.policy.load import load_policy
from scopegate.policy.source import policy_at
from scopegate.report.summary import printable

_RUNNERS_UP = 5

configure = graph_command.configure


def run(arguments: argparse.Namespace) -> int:
    with graph_command.opened(arguments) as (graph, commit):
        policy = load_policy(policy_at(graph.tree.objects, commit) or PolicySource())
        hubs, ranked, unread = graph.hubs(policy), graph.ranked(), unread_suffixes(graph.tree.paths)
    if arguments.format == "json":
        print(json.dumps([hub._asdict() for hub in hubs], indent=2))
    elif hubs:
        print(f"{_rule(policy)}\n\n{_table(hubs)}")
    else:
        print(f"No file is a hub. {_rule(policy)}")
        if ranked:
            print(f"\nThese come closest:\n\n{_table(ranked[:_RUNNERS_UP])}")
    if unread:
        remark = f"The import graph does not read {named(unread, len(unread))} files, so their hubs are not known."
        print(f"\n{remark}", file=sys.stderr if arguments.format == "json" else sys.stdout)
    return 0


def _rule(policy: Policy) -> str:
    bounds = policy.hubs
    listed = ", or that the policy lists" if bounds.paths else ""
    rule = f"A hub is a file in the top {bounds.top_percent:g}% with {bounds.min_importers} or more importers{listed}."
    if files := list(dict.fromkeys(layer.source.path for layer in policy.layers if layer.has_hubs)):
        return printable(f"{rule} So are the hubs of the layers in {named(files)}.")
    return rule


def _table(hubs: list[Hub]) -> str:
    return "\n".join(["importers  file", *(f"{hub.importers:9,}  {printable(hub.path)}" for hub in hubs)])
