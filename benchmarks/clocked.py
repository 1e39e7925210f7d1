"""Run `scopegate` with a clock on each rule, and write their seconds as JSON: `clocked.py FILE check ...`.

A rule's time is that of its check, of the facts that are gathered for it alone, and of any shared work that it is the
first to ask for.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from importlib import import_module

from scopegate import cli, judge

# The functions that gather facts for one module of checks, as the engine names them.
FACTS = {
    "byproducts": ("facts.gather.base_folders", "facts.gather.bot_written", "facts.gather.ignored_files"),
    "callers": ("graph.impact._stale",),
    "contracts": ("facts.gather.published_entries",),
    "dependency_risk": ("facts.gather._new_hosts", "graph.impact._undeclared"),
    "false_claim": ("facts.gather._missing_work",),
    "hiding": ("graph.impact.search_tests",),
    "hubs": ("graph.impact.narrowed",),
    "lost": ("facts.undone.undoings_of",),
    "secrets": ("facts.gather.drafts_of",),
    "weakening": ("graph.impact._support", "graph.impact._dependencies"),
}


def _check_with_clocks(words: Sequence[str]) -> tuple[int, dict[str, float]]:
    seconds = Counter[str]()

    def timed(rule: str, work: Callable) -> Callable:
        def call(*arguments, **options):
            started = time.perf_counter()
            result = work(*arguments, **options)
            seconds[rule] += time.perf_counter() - started
            return result

        seconds[rule] = 0
        return call

    for rule, names in FACTS.items():
        for place, _, name in (each.rpartition(".") for each in names):
            module = import_module(f"scopegate.{place}")
            setattr(module, name, timed(rule, getattr(module, name)))
    judge.CHECKS = tuple(
        timed(check.__module__.split(".")[2], lambda facts, check=check: list(check(facts))) for check in judge.CHECKS
    )
    return cli.main(words), seconds


if __name__ == "__main__":
    status, seconds = _check_with_clocks(sys.argv[2:])
    with open(sys.argv[1], "w") as file:
        json.dump(seconds, file)
    sys.exit(status)
