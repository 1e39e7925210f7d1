"""Real changes in their order, so that each has a base that no check has seen, against a warm check of the same change.

By default they are the patch releases of Django 5.2, each of which holds a few of its pull requests. With a clone in
SCOPEGATE_BENCH_HISTORY, the pull requests that it merged last are timed too.
"""

import os
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.check import POLICY, VERDICTS
from benchmarks.harness import BIN, WORK, Command, Row, run
from scopegate.git.pulls import merged_pulls
from scopegate.git.repository import Repository

RELEASES = ["5.2", *(f"5.2.{patch}" for patch in range(1, 21))]
MOST_PULLS, MOST_TIMES = 41, 2
FOLDER = WORK / "history"


def rows() -> Iterator[Row]:
    for name, checks in histories():
        shutil.rmtree(FOLDER / "cache", ignore_errors=True)
        run(checks[0])  # it builds the first graph
        pairs = [(run(check).seconds, run(check).seconds) for check in checks[1:]]
        moved, warm = map(statistics.median, zip(*pairs, strict=True))
        measured = f"{moved / warm:.2f}x ({moved:.3f} s against {warm:.3f} s)"
        target, is_met = f"at most {MOST_TIMES}x", moved <= MOST_TIMES * warm
        yield Row(f"{len(pairs)} {name}, against the same warm", measured, target, is_met)
        yield Row("  the slowest of them", "{:.3f} s against {:.3f} s".format(*max(pairs)))


def histories() -> Iterator[tuple[str, list[Command]]]:
    """Name each history, and give a check of each of its changes, the oldest first."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "policy.yml").write_text(POLICY)
    yield "releases of Django", _checks(inputs.releases("django", RELEASES))
    if clone := os.environ.get("SCOPEGATE_BENCH_HISTORY"):
        yield "pull requests of the given clone", _checks(Path(clone).resolve())


def _checks(clone: Path) -> list[Command]:
    with Repository(str(clone)) as repository:
        trunk = repository.text("rev-parse", "--abbrev-ref", "HEAD")
        pulls = merged_pulls(repository, repository.text("rev-parse", "HEAD"), trunk, MOST_PULLS)
    check, env = [BIN / "scopegate", "check", "--policy", FOLDER / "policy.yml"], {"XDG_CACHE_HOME": f"{FOLDER}/cache"}
    return [
        Command(
            [*check, "--base", pull.before, "--head", pull.tip, f"--title={pull.title}"],
            clone,
            env=env,
            statuses=VERDICTS,
        )
        for pull in reversed(pulls)
    ]
