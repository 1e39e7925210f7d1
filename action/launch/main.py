"""Lay out scopegate and its wheels in a new folder, and run the Action from there."""

import gc
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module, invalidate_caches

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
PACKAGES = {"scopegate": "scopegate", "scopegate_rules": "rules", "scopegate_action": "action"}


def main() -> int:
    gc.disable()  # importing makes many objects and no garbage
    site = tempfile.mkdtemp(prefix="scopegate-", dir=os.environ.get("RUNNER_TEMP") or None)  # the runner empties it
    for name, folder in PACKAGES.items():
        shutil.copytree(os.path.join(ROOT, folder), os.path.join(site, name), ignore=lambda *_: ["__pycache__"])
    sys.path.append(site)
    with _compiling(site, "scopegate.gate", "scopegate.judge", "scopegate.facts.gather", "scopegate.github.ways_out"):
        if not import_module("scopegate_action.launch.wheels").install(f"{ROOT}/requirements/action.txt", site):
            return 2
        invalidate_caches()
        with _compiling(site, "httpcore", "scopegate.policy.validation", "scopegate.policy.markdown"):
            status: int = import_module("scopegate_action.cli").main([])
    gc.freeze()  # or Python collects it all on the way out
    return status


def _compiling(site: str, *modules: str) -> subprocess.Popen[bytes]:
    """Have another core write the bytecode of modules that will be needed soon. A fresh copy has none."""
    code = f"import gc, os, sys; gc.disable(); sys.path.append(sys.argv[1]); import {', '.join(modules)}; os._exit(0)"
    return subprocess.Popen([sys.executable, "-I", "-S", "-c", code, site], stderr=subprocess.DEVNULL)


if __name__ == "__main__":
    sys.exit(main())
