"""One stand-in and one running App serve most of these tests. Each test has an owner and an installation of its own."""

import itertools

import pytest

from tests.app.running import FILES, RunningApp
from tests.standin import GitHub

_owners = (f"org{number}" for number in itertools.count(1))


@pytest.fixture(scope="session")
def running(github_contract):
    with GitHub(contract=github_contract) as github, RunningApp(github, SCOPEGATE_SWEEP_SECONDS=10**7) as app:
        yield app


@pytest.fixture
def app(running):
    start = len(running.log)
    yield running
    running.github.faults.clear()
    assert not running.github.violations
    assert '"fault"' not in running.log[start:], running.log[start:]


@pytest.fixture
def shop(app):
    """`maintainer` is an admin, `lead` and `dev` can write, and `guest` can read."""
    repo = app.github.repository(f"{next(_owners)}/shop", FILES)
    for login, role in {"lead": "write", "dev": "write", "guest": "read"}.items():
        repo.grant(login, role)
    app.settle()  # or the survey that follows an installation may find the test's pull request half made
    return repo
