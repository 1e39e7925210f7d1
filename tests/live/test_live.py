"""The live suite, run against the stand-in: with the App, with the Action, and with a GitHub that behaves otherwise."""

import math
import os
import re
import signal
import subprocess
import sys

import pytest

from scopegate.github.client import Hosts, connect
from scopegate.github.login import Login
from tests.action.conftest import action  # noqa: F401
from tests.action.runner import ROOT
from tests.app.running import RunningApp
from tests.live import stories
from tests.live.sandbox import TOPIC, Sandbox
from tests.live.trial import Installation, steps_of, try_all
from tests.live.workflows import Workflows
from tests.standin.records import wait_until

IN_ALL = sum(len(steps_of(story)) for story in (Installation, *stories.STORIES))


@pytest.fixture
def repo(github):
    """A sandbox with work of other people's, and a policy under its other name."""
    repo = github.repository("acme/sandbox", {".github/scopegate.yaml": "forbidden: ['live/**']\n"})
    repo.topics.append(TOPIC)
    repo.grant("lead")
    repo.require_check()
    repo.open_issue(title="scopegate-live/ fails for me")
    repo.push({"notes.txt": "Mine\n"}, "scopegate-live/notes")
    return repo


@pytest.fixture
def run_with_the_action(github, repo, action, capsys, monkeypatch):  # noqa: F811
    """Runs stories in this process. Workflows run between looks, so nothing waits for a clock."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    workflows, printed = Workflows(repo, action), []

    def looks():
        for _ in range(2):
            printed.append(capsys.readouterr().out)
            workflows.catch_up()
            yield

    def run(*chosen):
        hosts = Hosts(github.url, github.api_url, github.graphql_url)
        with connect() as http:
            status = try_all(
                Sandbox(http, Login(repo.full_name, hosts, github.user_token("maintainer"), ""), looks), chosen
            )
        return status, "".join(printed) + capsys.readouterr().out

    return run


def start(repo, *options, **env):
    github = repo.github
    addresses = {"GITHUB_SERVER_URL": github.url, "GITHUB_API_URL": github.api_url, "no_proxy": "127.0.0.1"}
    env = os.environ | addresses | {"GH_TOKEN": github.user_token("maintainer")} | env
    command = [sys.executable, "-m", "tests.live", repo.html_url, *options]
    return subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def run(repo, *options, **env):
    process = start(repo, *options, **env)
    printed, _ = process.communicate()
    return process.returncode, printed


def state_of(repo):
    refs = repo.git.text("for-each-ref", "refs/heads")
    return refs, [item for item in repo.items.values() if item.state == "open"], dict(repo.rules.rulesets)


def those(outcome, printed):
    return re.findall(rf"(?m)^  {outcome} +(.*)", printed)


def stated(*steps):
    return [step.__doc__ for step in steps]


def test_with_the_app_all_holds_that_needs_no_browser(github, repo):
    before, repo.private = state_of(repo), False
    with RunningApp(github, SCOPEGATE_SWEEP_SECONDS=10**7):
        status, printed = run(repo, "--wait=60", REVIEWER_TOKEN=github.user_token("lead"))
    assert (status, those("not tried", printed)) == (0, stated(*steps_of(stories.Browser))), printed
    assert printed.endswith(f"Cleaned up.\n{IN_ALL - 2} held, 0 failed, 2 not tried, with the App scopegate.\n")
    assert state_of(repo) == before


def test_with_the_action_all_holds_that_one_token_can_try(repo, run_with_the_action):
    before = state_of(repo)
    status, printed = run_with_the_action(*stories.STORIES)
    blocking, browser = stories.Blocking, steps_of(stories.Browser)
    untried = (blocking.link_opens, blocking.keeps_the_output, stories.Approval.neutral_merges)
    assert (status, those("not tried", printed)) == (0, stated(*untried, stories.Withdrawal.dismisses, *browser)), (
        printed
    )
    assert (len(those("held", printed)), state_of(repo)) == (IN_ALL - 6, before)


def test_a_github_that_behaves_otherwise_fails_those_assumptions(repo, run_with_the_action, monkeypatch):
    before = state_of(repo)
    monkeypatch.setattr(repo.rules, "unmet", lambda branch, sha: [])
    monkeypatch.setattr("tests.standin.pulls.PullRequest.stack_on", lambda *_: None)
    status, printed = run_with_the_action(stories.Withdrawal, stories.Stack)
    failed = stated(stories.Withdrawal.holds_the_merge, stories.Stack.names_its_trunk)
    assert (status, those("FAILED", printed), "GitHub merged http" in printed) == (1, failed, True), printed
    assert (stories.Stack.is_judged_again.__doc__ in those("not tried", printed), state_of(repo)) == (True, before)


def test_what_the_plan_lacks_is_not_tried(github, run_with_the_action):
    github.faults.fail("/rulesets|/stacks", 403, math.inf, message="Upgrade to GitHub Pro")
    status, printed = run_with_the_action(stories.Queue)
    assert (status, those("not tried", printed)) == (0, stated(*steps_of(stories.Queue))), printed
    assert "Upgrade to GitHub Pro" in printed


def test_a_repository_that_is_not_marked_is_only_read(github, repo):
    repo.topics[:] = ["sandbox"]
    for options in ([], ["--clean"]):
        status, printed = run(repo, *options)
        assert (status, "not marked as a sandbox" in printed) == (2, True), printed
    assert set(map(str, github.requests)) == {"GET /repos/acme/sandbox"}


def test_with_no_gate_the_rest_is_not_tried_and_a_write_whose_answer_was_lost_is_undone(github, repo):
    before = state_of(repo)
    status, printed = run(repo, "--wait=0")
    assert (status, "Is the App or the Action installed?" in printed) == (1, True), printed
    assert printed.endswith(f"0 held, 1 failed, {IN_ALL - 1} not tried.\n")
    github.faults.fail("POST .*/pulls", landed=True)
    assert (run(repo)[0], len(repo.pulls), state_of(repo)) == (1, 2, before)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_cleans_up_when_stopped_and_says_what_it_could_not_remove(github, repo, stop):
    before = state_of(repo)
    github.faults.fail("DELETE .*/trunk", 403, message="Not now")
    process = start(repo)
    wait_until(lambda: any(request.path.endswith("/check-runs") for request in github.requests), 60)
    process.send_signal(stop)
    printed, _ = process.communicate()
    left = re.findall(r"(?m)^  The branch \S+/(\w+):", printed)
    assert (process.returncode, left, repo.pulls[0].state) == (130, ["trunk"], "closed"), printed
    assert (run(repo, "--clean")[0], state_of(repo)) == (0, before)
