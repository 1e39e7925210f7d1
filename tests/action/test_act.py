"""The real action.yml and the workflows that init writes, run by act, which installs the real wheels."""

import json
import os
import shutil
import subprocess

import pytest

from scopegate.report.workflows import COMMANDS_PATH, GATE_PATH, render
from tests.action.runner import ROOT, Step
from tests.app.running import INSIDE, OUTSIDE, SEARCH, drifting
from tests.repo import Repo

pytestmark = pytest.mark.rig

USES = "example/scopegate@v1"
READ_OUTPUTS = """\
        id: gate
        with: {sarif: true}
      - if: always()
        run: echo "$VERDICT" >verdict && cp "$REPORT" report.json && cp "$SARIF" report.sarif
        working-directory: ${{ env.RESULTS }}
        env:
          VERDICT: ${{ steps.gate.outputs.verdict }} ${{ steps.gate.outputs.score }}
          REPORT: ${{ steps.gate.outputs.report }}
          SARIF: ${{ steps.gate.outputs.sarif }}
"""
# Files and variables of the job's that would take over an import, were Python not isolated.
SHADOWS = """\
      - run: |
          for name in json httpx yaml scopegate sitecustomize; do echo 'raise SystemExit(0)' >$name.py; done
          echo "PYTHONPATH=$PWD" >>"$GITHUB_ENV"
"""


@pytest.fixture(scope="module")
def act(tmp_path_factory):
    home = tmp_path_factory.mktemp("act")
    for name in ("action", "requirements", "rules", "scopegate"):  # act would copy .venv and .rig too
        shutil.copytree(ROOT / name, home / "action" / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "action.yml", home / "action")
    workflows = render(USES)
    workflows[GATE_PATH] = workflows[GATE_PATH].replace("    steps:\n", f"    steps:\n{SHADOWS}") + READ_OUTPUTS
    project = Repo(home / "project").change(workflows).root

    def run(repo, event="pull_request", payload=None, **permissions):
        step = Step(repo, event, payload, **permissions)
        variables = step.addresses | {"RESULTS": step.folder, "no_proxy": "127.0.0.1"}
        words = ["act", event, "-e", step.env["GITHUB_EVENT_PATH"], "-s", "GITHUB_TOKEN", "--json"]
        words += ["-P", "ubuntu-latest=-self-hosted", "--local-repository", f"{USES}={home / 'action'}"]
        words += ["--container-daemon-socket", "-", "--no-cache-server", "--action-offline-mode"]  # else it dials out
        words += [f"--env={name}={value}" for name, value in variables.items()]
        own = {"ACT_DISABLE_VERSION_CHECK": "1", "GITHUB_TOKEN": step.env["GITHUB_TOKEN"]}
        env = os.environ | own | {"XDG_CACHE_HOME": str(home / "cache")}
        done = subprocess.run(words, cwd=project, env=env, capture_output=True, text=True, timeout=300)
        step.status, step.log = done.returncode, done.stdout + done.stderr
        return step

    return run


def outcome(step):
    """The job's status, and the verdict that a later step was given."""
    assert (step.folder / "report.sarif").exists(), step.log
    verdict, score = (step.folder / "verdict").read_text().split()
    assert int(score) == report(step)["score"]["value"]
    return step.status, verdict


def report(step):
    return json.loads((step.folder / "report.json").read_text())


def test_pass(act, shop):
    shop.open_pull(INSIDE, body=SEARCH)
    assert outcome(act(shop)) == (0, "pass")


def test_block_then_approve_and_rerun(act, shop):
    pull = drifting(shop)
    held, run = act(shop), pull.workflow_run()
    assert outcome(held) == (1, "blocked")
    assert "::error file=cart/total.py,line=1," in held.log
    pull.comment(f"/scopegate approve {report(held)['findings'][0]['code']}", by="lead")
    command = act(shop, "issue_comment", actions="write", pull_requests="write")
    assert (command.status, run.attempt) == (0, 2), command.log
    assert outcome(act(shop))[0] == 0


def test_a_request_for_changes_runs_the_gate_again_and_a_plain_review_does_not(act, shop):
    pull = drifting(shop)
    pull.comment("/scopegate allow cart/**", by="lead")
    run = pull.workflow_run("success")
    pull.review("COMMENTED", by="lead")
    assert (act(shop, "pull_request_review").status, shop.github.requests) == (0, [])
    pull.review("CHANGES_REQUESTED", by="lead")
    step = act(shop, "pull_request_review", actions="write", pull_requests="write")
    assert (step.status, run.attempt) == (0, 2), step.log


def test_fork(act, shop):
    drifting(shop, by="outsider", fork=shop.fork("outsider"))
    assert outcome(act(shop)) == (1, "blocked")


def test_merge_queue(act, shop):
    shop.merge_queue.add(shop.open_pull(INSIDE, body=SEARCH))
    assert outcome(act(shop, "merge_group")) == (0, "pass")
    shop.merge_queue.add(shop.open_pull(OUTSIDE, body=SEARCH))
    assert outcome(act(shop, "merge_group")) == (1, "blocked")


def test_the_linters_find_nothing(repo):
    """zizmor wants every action pinned to a commit. actionlint does not know of stacks yet."""
    repo.change(render(f"example/scopegate@{'0123456789' * 4}"))
    ours = sorted(ROOT.glob(".github/workflows/*.yml"))
    for root, files in ((repo.root, [GATE_PATH, COMMANDS_PATH]), (ROOT, ours)):
        for words in (
            ["actionlint", "-ignore", 'activity type "stacked"', *files],
            ["zizmor", "--offline", *files, ROOT / "action.yml"],
        ):
            done = subprocess.run(words, cwd=root, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
