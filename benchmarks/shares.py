"""The share of a typical warm check that each of its slowest rules takes."""

import json
import statistics
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.check import HUBS, Subject
from benchmarks.harness import WORK, Command, Row, run
from benchmarks.history import histories

CLOCKED = Path(__file__).with_name("clocked.py")
MOST_SHARE, ROUNDS = 0.25, 5


def rows() -> Iterator[Row]:
    for name in HUBS:
        yield _row(f"the 10-file change to {name}", [Subject(name).warm()] * ROUNDS)
    for name, checks in histories():
        yield _row(name, checks)


def _row(name: str, checks: Sequence[Command]) -> Row:
    """Take each rule's median share. A check is run once before it is timed, so that its base is cached."""
    times, shares = WORK / "shares.json", []
    for check in checks:
        run(check)
        whole = run(check._replace(words=[sys.executable, "-P", CLOCKED, times, *check.words[1:]])).seconds
        shares.append({rule: seconds / whole for rule, seconds in json.loads(times.read_text()).items()})
    medians = Counter({rule: statistics.median(each[rule] for each in shares) for rule in shares[0]})
    slowest = medians.most_common(3)
    measured = ", ".join(f"{rule} {share:.0%}" for rule, share in slowest)
    return Row(name, measured, f"at most {MOST_SHARE:.0%}", slowest[0][1] <= MOST_SHARE)
