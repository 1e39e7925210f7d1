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
    with tempfile.TemporaryDirectory(prefix="scopegate-", dir=os.environ.get("RUNNER_TEMP") or None) as site:
        for name, folder in PACKAGES.items():
            shutil.copytree(os.path.join(ROOT, folder), os.path.join(site, name), ignore=lambda *_: ["__pycache__"])
        sys.path.append(site)
        if not import_module("scopegate_action.launch.wheels").install(f"{ROOT}/requirements/action.txt", site):
            return 2
        invalidate_caches()
        with _compiling_ahead(site):
            status: int = import_module("scopegate_action.cli").main([])
        return status


def _compiling_ahead(site: str) -> subprocess.Popen[bytes]:
    """Nothing here has bytecode yet. Another core writes it for the large libraries that are needed later."""
    code = "import sys; sys.path.append(sys.argv[1]); import scopegate.policy.validation, scopegate.policy.markdown"
    return subprocess.Popen([sys.executable, "-I", "-S", "-c", code, site], stderr=subprocess.DEVNULL)


if __name__ == "__main__":
    sys.exit(main())
