"""A warm `scopegate check` under 200 included policies, against the same check under one."""

import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import BIN, Command, Row, race
from benchmarks.inputs import git

TEAMS = 200
MOST_TIMES = 2
TEAM_POLICY = """\
protected: ['migrations/**', 'api.py::handle']
forbidden: ['vendor/**']
levels: {{tests-missing: review}}
rules:
  - {{id: no-old-client-{team}, paths: ['*.py'], added: 'OldClient{team}\\(', message: That client is retired.}}
"""


def rows() -> Iterator[Row]:
    for name, edited in (("a change in 10 teams' folders", 10), ("a change in every team's folder", TEAMS)):
        one, many = race(_check(1, edited), _check(TEAMS, edited))
        times = many.seconds / one.seconds
        row = Row(
            f"{TEAMS} includes against one, {name}", f"{times:.2f}x ({many.seconds:.3f} s against {one.seconds:.3f} s)"
        )
        yield row._replace(target=f"at most {MOST_TIMES}x", met=times <= MOST_TIMES) if edited < TEAMS else row


def _check(policies: int, edited: int) -> Command:
    """Each timed run judges a pull request that it has not seen, and that the first team's policy holds."""
    root = inputs.built(f"layers/{policies}", partial(_monorepo, policies))

    def open_pull_request() -> None:
        git(root, "switch", "--quiet", "--force", "--force-create", "pr", "main")
        for team in range(edited):
            (root / f"services/team{team}/api.py").write_text(f"def handle():\n    return {uuid.uuid4().int % 10**9}\n")
        git(root, "commit", "--quiet", "--all", "--message", "Change what the services answer")

    return Command(
        [BIN / "scopegate", "check", "--base", "main", "--head", "pr"], root, open_pull_request, statuses=(1,)
    )


def _monorepo(policies: int, folder: Path) -> None:
    git(folder, "init", "--quiet", "--initial-branch", "main")
    files = {".github/scopegate.yml": "include: ['services/*/scopegate.yml']\n"}
    files |= {f"services/team{team}/api.py": "def handle():\n    return 0\n" for team in range(TEAMS)}
    files |= {f"services/team{team}/scopegate.yml": TEAM_POLICY.format(team=team) for team in range(policies)}
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Add the services")
