"""List the rules with their levels under the policy. With `test`, run the examples of the team's own rules.

`test` exits 0 if every example holds, 1 if one does not, and 2 if the policy is not valid.
"""

import argparse
import json
from collections.abc import Iterator

from scopegate.adoption.examples import holds, path_of
from scopegate.cli import options
from scopegate.cli.draft import add_policy, draft_policy
from scopegate.errors import GateError
from scopegate.git.repository import Repository
from scopegate.model.catalog import CATALOG
from scopegate.model.policy import Policy, PolicySource
from scopegate.model.rule import Example, Rule
from scopegate.model.wording import counted
from scopegate.policy.load import load_policy
from scopegate.policy.source import may_include
from scopegate.report.summary import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "test"), default="list", help="(default: list)")
    options.add_repo(parser)
    add_policy(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text", help="the list's format (default: text)")


def run(arguments: argparse.Namespace) -> int:
    policy = load_policy(_source(arguments))
    if arguments.action == "test":
        return _test(policy)
    rows = list(_rows(policy))
    if arguments.format == "json":
        print(json.dumps(rows, indent=2))
        return 0
    width = max(len(row["id"]) for row in rows)
    for row in rows:
        note = f" ({row['note']})" if row["note"] else ""
        print(printable(f"{row['id']:{width}}  {row['level']:6}  {row['title']}{note}"))
    print("\n`scopegate explain RULE` says why a rule exists and what to do about it.")
    return 0


def _source(arguments: argparse.Namespace) -> PolicySource:
    named = options.read_policy(arguments.policy)
    try:
        repository = Repository(arguments.repo)
    except GateError:
        if named and not any(map(may_include, named.all)):
            return named
        if named or arguments.action == "test" or arguments.repo != ".":
            raise
        return PolicySource()  # outside a repository there are only the built-in rules
    with repository:
        return draft_policy(repository, named)


def _rows(policy: Policy) -> Iterator[dict[str, str]]:
    usual = {id: (entry.level, entry.title) for id, entry in CATALOG.items()}
    for id, (level, title) in (usual | {rule.id: (rule.level, rule.message) for rule in policy.rules}).items():
        now = policy.levels.get(id, level)
        notes = []
        if id not in CATALOG:
            notes.append("the team's own")
        if now != level:
            notes.append(f"usually {level}")
        notes += [f"{layer.levels[id]} {_where(layer)}" for layer in policy.layers if layer.levels.get(id, now) > now]
        yield {"id": id, "level": str(now), "title": title, "note": "; ".join(notes)}
    for layer in policy.layers:
        for rule in layer.rules:
            level = layer.levels.get(rule.id, rule.level)
            yield {"id": rule.id, "level": str(level), "title": rule.message, "note": _where(layer)}


def _where(layer: Policy) -> str:
    """Say where a layer holds, or whose it is."""
    parts = ["for agents"] if layer.for_agents else []
    return " ".join(parts if layer.role == "own" else [*parts, f"under {layer.name}"])


def _test(policy: Policy) -> int:
    rules = [(layer, rule) for layer in policy.all for rule in layer.rules]
    if not rules:
        print(f"There are no `rules` to test in {policy.source.path}.")
        return 0
    total = failed = 0
    for layer, rule in rules:
        failures = [example for example in rule.examples if not holds(rule, example)]
        total, failed = total + len(rule.examples), failed + len(failures)
        standing = "FAIL" if failures else "ok"
        if not rule.examples:
            standing = "-"
        file = "" if layer.source.path == policy.source.path else f"{layer.source.path}, "
        print(printable(f"{standing:6}{rule.id} ({file}line {rule.line}): {counted(len(rule.examples), 'example')}"))
        for example in failures:
            print(printable(f"        {_failure(rule, example)}"))
    if total:
        print(f"\n{total - failed:,} of {counted(total, 'example')} {'holds' if total == 1 else 'hold'}.")
    else:
        print("\nNothing was tested. Give a rule `examples`, with the changes that it must `match` and `ignore`.")
    return int(failed > 0)


def _failure(rule: Rule, example: Example) -> str:
    acts = {"adding": example.added, "removing": example.removed, "importing": example.imports}
    acts |= {"replacing": example.before, "writing": example.after}
    parts = [f"{verb} `{' '.join(text.split())}`" for verb, text in acts.items() if text]
    what = f"{' and '.join(parts)} in" if parts else "a change to"
    also = f", with {', '.join(example.also)}" if example.also else ""
    return f"should {'match' if example.must_match else 'ignore'} {what} {path_of(rule, example)}{also}"
