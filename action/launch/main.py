"""Lay out scopegate and its wheels in a new folder, and run the Action from there."""

import gc
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module, invalidate_caches
from typing import Any

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_HEAD_START = "--head-start"
_NEEDED_SOON = ("httpcore", "scopegate.facts.gather", "scopegate.github.ways_out", "scopegate.policy.markdown")


def main() -> int:
    site = tempfile.mkdtemp(prefix="scopegate-", dir=os.environ.get("RUNNER_TEMP") or None)  # the runner empties it
    _copy("action", site, "scopegate_action")
    installer = _installer(site)
    with tempfile.TemporaryDirectory(dir=site) as folder:
        with ThreadPoolExecutor() as pool:
            installed = pool.submit(installer.install_libraries)
            _copy("scopegate", site, "scopegate")
            _copy("rules", site, "scopegate_rules")
            head_start = _begin_head_start(site, folder)
        with head_start:
            if not installed.result():
                return 2
            assert head_start.stdin
            with suppress(BrokenPipeError):  # it has failed, or the event gives it nothing to do
                head_start.stdin.write(b"\n")
            invalidate_caches()
            step, *_ = map(import_module, ("scopegate_action.step", *_NEEDED_SOON))
        status: int = step.run_step(folder)
    gc.freeze()  # or Python collects it all on the way out
    return status


def _copy(source: str, site: str, package: str) -> None:
    shutil.copytree(
        os.path.join(ROOT, source),
        os.path.join(site, package),
        ignore=lambda *_: ["__pycache__"],
        copy_function=shutil.copyfile,
    )


def _installer(site: str) -> Any:
    sys.path.append(site)
    return import_module("scopegate_action.launch.installer").Installer(f"{ROOT}/requirements/action.txt", site)


def _begin_head_start(site: str, folder: str) -> subprocess.Popen[bytes]:
    """Run `head_start` in a second process. It says nothing, since the step reports any fault that matters."""
    command, quiet = [sys.executable, "-I", "-S", __file__, _HEAD_START, site, folder], subprocess.DEVNULL
    return subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)


if __name__ == "__main__":
    gc.disable()  # importing makes many objects and no garbage
    if sys.argv[1:2] == [_HEAD_START]:
        installer = _installer(sys.argv[2])
        import_module("scopegate_action.launch.head_start").run(installer.download_grammars, sys.argv[3])
        os._exit(0)
    sys.exit(main())
