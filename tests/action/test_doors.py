"""The App, the Action and the command line find the same things."""

import json
import re
import subprocess

import pytest

from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, SEARCH, RunningApp, drifting
from tests.github.clone import Clone
from tests.repo import BIN, POLICY, scope
from tests.standin import GitHub

USERS = {f"shop/user{n}.py": "from shop.core import price\n" for n in range(12)}
SHOP = (
    FILES
    | USERS
    | {"shop/core.py": "def price():\n    return 1\n", "tests/test_a.py": "def test_a():\n    assert f()\n"}
)


def in_scope(repo):
    return repo.open_pull(INSIDE, body=SEARCH)


def forbidden_from_a_fork(repo):
    return repo.open_pull(FORBIDDEN, by="outsider", fork=repo.fork("outsider"))


def hub_deleted(repo):
    return repo.open_pull({"shop/core.py": None})


def weakened(repo):
    return repo.open_pull({"tests/test_a.py": "def helper():\n    pass\n", POLICY: "mode: advise\n"})


def widened(repo):
    pull = drifting(repo)
    pull.edit(body=scope("search/**", "cart/**"))
    return pull


def reopened_wider(repo):
    drifting(repo, branch="work").close()
    return repo.open_pull(branch="work", body=scope("search/**", "cart/**"))


def scoped_by_an_issue(repo):
    return drifting(repo, body=f"Fixes #{repo.open_issue(body=SEARCH).number}")


def allowed_in_part(repo):
    pull = repo.open_pull(OUTSIDE | {"docs/a.txt": "A\n"}, body=SEARCH)
    pull.comment("/scopegate allow cart/**")
    return pull


def listed(markdown):
    """The headline, each rule's heading, each finding with its code and evidence, and the score's terms."""
    return re.findall(r"(?m)^(?:## |### .*\(`| *- (?!.* widened the scope to )).*", markdown)


@pytest.fixture(scope="module")
def app(github_contract):
    with GitHub(contract=github_contract) as github, RunningApp(github, SCOPEGATE_SWEEP_SECONDS=10**7) as app:
        yield app


@pytest.mark.parametrize(
    ("story", "rules"),
    [
        (in_scope, set()),
        (drifting, {"out-of-scope"}),
        (forbidden_from_a_fork, {"forbidden-path"}),
        (hub_deleted, {"broken-import"}),
        (weakened, {"test-removed", "gate-config"}),
        (widened, {"scope-widened"}),
        (reopened_wider, {"scope-widened"}),
        (scoped_by_an_issue, {"out-of-scope"}),
        (allowed_in_part, {"out-of-scope"}),
    ],
)
def test_every_door_gives_the_same_findings(app, action, story, rules, tmp_path):
    repo = app.github.repository(f"{story.__name__.replace('_', '-')}/shop", SHOP)
    pull = story(repo)
    run, step = app.check(pull), action(repo)
    (context := step.folder / "context.json").write_text(json.dumps(app.context(pull)))

    def check(format):
        words = ["check", "--repo", repo.git.path, "--base", "main", "--head", pull.head, "--context", context]
        return subprocess.run([BIN / "scopegate", *words, "--format", format], capture_output=True, text=True)

    done = check("json")
    assert {rule for rule, _ in step.blocking} == rules
    assert (json.loads(done.stdout), done.returncode) == (step.report, step.status)
    assert Clone(repo, tmp_path).report(pull) == step.report
    assert listed(run.summary) == listed(step.summary) == listed(check("markdown").stdout)
    assert (run.conclusion in ("success", "neutral")) == (step.status == 0)
    assert not app.github.violations
