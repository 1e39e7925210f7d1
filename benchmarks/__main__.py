"""Run the benchmarks named on the command line, or all. Each is a module with `rows()`. A missed target exits 1."""

import sys
from importlib import import_module

NAMES = ("check", "backtest", "hooks", "webhook", "action", "dashboard", "scaling")

missed = 0
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    for row in import_module(f"benchmarks.{name}").rows():
        standing = {None: "", True: f"meets {row.target}", False: f"MISSES {row.target}"}[row.met]
        print(f"  {row.name:62}{row.measured:44}{standing}".rstrip(), flush=True)
        missed += row.met is False
sys.exit(bool(missed))
