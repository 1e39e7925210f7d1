import os

import pytest

from scopegate_action import cli
from tests.action.runner import Step
from tests.app.running import FILES


@pytest.fixture
def shop(github):
    """`maintainer` is an admin, `lead` and `dev` can write, and `guest` can read."""
    repo = github.repository("acme/shop", FILES)
    for login, role in {"lead": "write", "dev": "write", "guest": "read"}.items():
        repo.grant(login, role)
    return repo


@pytest.fixture
def action(capsys):
    """Runs the Action as a step. `env` adds variables, or with None removes them. Other keywords are permissions."""

    def run(repo, event="pull_request", payload=None, env=None, **permissions):
        step = Step(repo, event, payload, **permissions)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("XDG_CACHE_HOME", os.environ["XDG_CACHE_HOME"])
            for name, value in (step.env | {"no_proxy": "127.0.0.1"} | (env or {})).items():
                patch.delenv(name, raising=False) if value is None else patch.setenv(name, value)
            step.status = cli.main([])
        step.log = capsys.readouterr().out
        assert "Internal error" not in step.log, step.log
        assert step.env["GITHUB_TOKEN"] not in step.log
        return step

    return run
