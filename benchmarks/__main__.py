"""Run the benchmarks named on the command line, or all. Each is a module with `rows()`. A missed target exits 1."""

import sys
from importlib import import_module

from benchmarks.harness import show

NAMES = ("check", "backtest", "hooks", "webhook", "action", "dashboard", "scaling")

missed = 0
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    missed += show(import_module(f"benchmarks.{name}").rows())
sys.exit(bool(missed))
