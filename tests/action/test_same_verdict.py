"""The App, the Action and the command line find the same things."""

import json
import re
import subprocess

import pytest

from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, PASSING, SEARCH, RunningApp, drifting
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
    """The headline, each rule's heading, each finding with its code and evidence, and the score's terms.

    Only the Action lists the commands that it refused. The App replies to them.
    """
    return re.findall(r"(?m)^(?:## |### .*\(`| *- (?!.* widened the scope to |\S+#issuecomment-\d+\): )).*", markdown)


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
def test_every_interface_gives_the_same_findings(app, action, story, rules, tmp_path):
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


LAYERS = {
    POLICY: "include: ['services/*/scopegate.yml']\nlevels: {protected-path: warn}\n",
    "services/pay/scopegate.yml": "approvals:\n  require: [{paths: ['db/**'], who: ['@layers/data'], count: 2}]\n",
    "services/pay/db/tables.txt": "orders\n",
    "deploy/hosts.txt": "one\n",
}


def test_layers_and_a_quorum_give_one_verdict_everywhere(app, action, tmp_path):
    """The floor holds one file, whatever the repository says. A team's policy needs two people for another."""
    github = app.github
    github.repository("layers/.github", {POLICY: "floor: {protected: ['deploy/**']}\n"}, private=False)
    github.team("layers/data", ["ana", "bo"])
    repo = github.repository("layers/shop", LAYERS)
    for login in ("ana", "bo", "dev"):
        repo.grant(login)
    clone = Clone(repo, tmp_path)
    pull = repo.open_pull({"services/pay/db/tables.txt": "orders\nrefunds\n", "deploy/hosts.txt": "two\n"})
    opened = github.webhooks.last("pull_request")

    def waiting():
        """The codes by path, once all three agree."""
        run, step = app.check(pull), action(repo, payload=opened, members="read")
        assert clone.report(pull) == step.report
        github.faults.fail("GET .*/check-runs", 403)  # without the App's check, it reads the comments itself
        assert clone.report(pull, "cannot read checks") == step.report
        assert (listed(run.summary), run.conclusion in PASSING) == (listed(step.summary), step.status == 0)
        return {path: code for (_, path), code in step.blocking.items()}

    codes = waiting()
    assert sorted(codes) == ["deploy/hosts.txt", "services/pay/db/tables.txt"]
    approve = f"/scopegate approve {' '.join(codes.values())}"
    for by in ("dev", "ana", "ana"):
        pull.comment(approve, by=by)
    assert list(waiting()) == ["services/pay/db/tables.txt"]
    review = pull.review("APPROVED", approve, by="bo")
    assert waiting() == {}
    review.dismiss()
    assert list(waiting()) == ["services/pay/db/tables.txt"]
    assert not github.violations
