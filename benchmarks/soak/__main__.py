"""Soak the App on each database. Exits 1 on any loss or missed target. The App's logs go to .bench/soak."""

import argparse
import contextlib
import sys
import time

from benchmarks.harness import Row
from benchmarks.soak.trial import soak
from tests.standin.postgres import Postgres

DATABASES = {"sqlite": contextlib.nullcontext, "postgres": Postgres}


def show(row):
    standing = {None: "", True: f"meets {row.target}", False: f"MISSES {row.target}"}[row.met]
    print(f"  {row.name:62}{row.measured:44}{standing}".rstrip(), flush=True)
    return row.met is False


parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
parser.add_argument("--pulls", type=int, default=300, help="pull requests on each database (default: 300)")
parser.add_argument("--database", choices=DATABASES, help="only this one")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

started, missed = time.monotonic(), 0
for name in [options.database] if options.database else DATABASES:
    print(f"\n{name}", flush=True)
    with DATABASES[name]() as postgres:
        missed += sum(map(show, soak(options.pulls, options.seed, postgres)))
seconds = time.monotonic() - started
print("\nin all")
missed += show(Row("time", f"{seconds:.0f} s", "under 600 s", seconds < 600))
sys.exit(bool(missed))
