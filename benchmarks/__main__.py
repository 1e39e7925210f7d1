"""Run the benchmarks named on the command line, or all. Each is a module with `rows()`. A missed target exits 1."""

import sys
from importlib import import_module

from benchmarks.harness import apart, show

NAMES = (
    "check",
    "history",
    "signature",
    "shares",
    "layers",
    "agreement",
    "backtest",
    "hooks",
    "webhook",
    "action",
    "dashboard",
    "scaling",
)


def run(name: str) -> None:
    print(f"\n{name}", flush=True)
    sys.exit(bool(show(import_module(f"benchmarks.{name}").rows())))


if __name__ == "__main__":
    held = [apart(run, name) for name in sys.argv[1:] or NAMES]
    sys.exit(not all(held))
