"""The agent hooks on homeassistant: `edit` against a bare interpreter, and a warm `stop` against ruff's graph."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.check import ruff_graph
from benchmarks.harness import BIN, ENV, Command, Row, Timing, race, ratio

POLICY = "forbidden: ['homeassistant/auth/**']\nprotected: ['homeassistant/generated/**']\n"
FOLDER = "homeassistant/components/hue"
IN_SCOPE = [f"{FOLDER}/{name}.py" for name in ("__init__", "bridge", "light")]
DRIFT = "homeassistant/helpers/entity.py"
MOST_STARTS = 6


def rows() -> Iterator[Row]:
    project = inputs.built("inputs/homeassistant-run", _clone)
    _begin_run(project)
    bare = Command([sys.executable, "-c", "pass"], project)
    edits = [_hook(project, "edit", tool_name="Edit", tool_input={"file_path": path}) for path in (IN_SCOPE[0], DRIFT)]
    _expect(edits[0], "")
    _expect(edits[1], '"deny"')
    start, allowed, denied = race(bare, *edits, rounds=21)
    yield _in_starts("edit hook, allowed, against a bare interpreter", allowed, start)
    yield _in_starts("edit hook, denied, against a bare interpreter", denied, start)

    for path in (*IN_SCOPE, DRIFT):
        with open(project / path, "a") as file:
            file.write("\nEXTRA = 1\n")
    rounds = project / ".git/scopegate/sessions/id-bench/rounds.json"
    stop = _hook(project, "stop")._replace(prepare=lambda: rounds.unlink(missing_ok=True))  # so that it never lets go
    _expect(stop, DRIFT)
    ruff = ruff_graph()._replace(cwd=project)
    yield ratio("warm stop hook, sending back, against ruff analyze graph", *race(stop, ruff), target=4)


def _clone(folder: Path) -> None:
    inputs.git(folder, "clone", "--quiet", str(inputs.repository("homeassistant")), ".")
    inputs.git(folder, "remote", "remove", "origin")
    (folder / ".github").mkdir(exist_ok=True)
    (folder / ".github/scopegate.yml").write_text(POLICY)
    inputs.git(folder, "add", "--all")
    inputs.git(folder, "commit", "--quiet", "--message", "Add a policy")
    inputs.git(folder, "switch", "--quiet", "--create", "work")


def _begin_run(project: Path) -> None:
    (project / ".git/scopegate/run/run.json").unlink(missing_ok=True)
    inputs.git(project, "reset", "--quiet", "--hard")
    start = [BIN / "scopegate", "start", "Retry when the Hue bridge is busy", "--allow", f"{FOLDER}/**"]
    subprocess.run(start, cwd=project, env=ENV, check=True, stdout=subprocess.DEVNULL)


def _hook(project: Path, event: str, **fields: object) -> Command:
    payload = json.dumps({"session_id": "bench", "cwd": str(project), **fields})
    return Command([BIN / "scopegate-hook", "claude", event], project, stdin=payload.encode())


def _expect(hook: Command, text: str) -> None:
    """A hook exits 0 even when it fails, so read its answer before timing it."""
    hook.prepare()
    done = subprocess.run(hook.words, cwd=hook.cwd, env=ENV, input=hook.stdin, capture_output=True, check=True)
    if done.stderr or text not in done.stdout.decode() or bool(text) != bool(done.stdout):
        raise SystemExit(f"{hook.words} answered {done.stdout!r} {done.stderr!r}")


def _in_starts(name: str, hook: Timing, bare: Timing) -> Row:
    starts = hook.seconds / bare.seconds
    measured = f"{starts:.2f} starts ({hook.seconds:.3f} s against {bare.seconds:.3f} s)"
    return Row(name, measured, f"at most {MOST_STARTS}", starts <= MOST_STARTS)
