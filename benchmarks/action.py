"""The Action from nothing installed to its verdict, against installing Danger and running it, on 1,254 files.

Ours is the whole step: it finds Python, gets its wheels, fetches the repository from a stand-in for GitHub, whose
work is timed too, and builds the import graph. Danger starts from a checkout, and checks two path rules.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.check import Subject
from benchmarks.harness import WORK, Command, Row, race, ratio
from tests.action.runner import ROOT, Step
from tests.repo import scope
from tests.standin import GitHub

FOLDER = WORK / "action"
DANGERFILE = """\
for (const path of [...danger.git.modified_files, ...danger.git.created_files, ...danger.git.deleted_files]) {
  if (path.startsWith("billing/")) fail(`${path} is forbidden`);
  if (!path.startsWith("src/")) fail(`${path} is out of scope`);
}
"""
DANGER = """\
npm install --silent --no-audit --no-fund --prefer-offline --prefix "$1" --cache "$2" danger@14.0.7 &&
"$1/node_modules/.bin/danger" local --base main --dangerfile "$3" --failOnErrors
"""


def rows() -> Iterator[Row]:
    subject = Subject("three")
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "dangerfile.js").write_text(DANGERFILE)
    head = inputs.git(subject.root, "rev-parse", "pr")
    inputs.git(subject.root, "switch", "--quiet", "--detach", "main")
    with GitHub() as github:
        repo = github.repository("acme/three", source=subject.root)
        inputs.git(subject.root, "switch", "--quiet", "pr")
        repo.open_pull(head=head, title="Trace early returns", body=scope("src/**"))
        step = Step(repo)
        warm, theirs = race(_ours(step, warm=True), _danger(subject.root, warm=True), rounds=5)
        assert "hub-change" in json.dumps(step.report["findings"])
        yield ratio("install and verdict, packages cached, against Danger", warm, theirs, 2)
        cold, theirs = race(_ours(step, warm=False), _danger(subject.root, warm=False), rounds=3)
        yield ratio("install and verdict, packages from the index, against Danger", cold, theirs, 2.5)


def _ours(step: Step, *, warm: bool) -> Command:
    """The cache holds wheels and nothing else, as npm's holds archives."""
    path = f"{sys.base_prefix}/bin{os.pathsep}{os.environ['PATH']}"
    env = step.env | {
        "RUNNER_TOOL_CACHE": str(FOLDER / "wheels") if warm else "",
        "PATH": path,
        "no_proxy": "127.0.0.1",
    }
    return Command(["bash", ROOT / "action/launch/start.sh"], step.folder, env=env)


def _danger(checkout: Path, *, warm: bool) -> Command:
    project, cache = FOLDER / "danger", FOLDER / ("npm" if warm else "npm-empty")

    def prepare() -> None:
        for folder in [project] if warm else [project, cache]:
            shutil.rmtree(folder, ignore_errors=True)

    return Command(["sh", "-c", DANGER, "danger", project, cache, FOLDER / "dangerfile.js"], checkout, prepare)
