"""pytest fixtures. With SCOPEGATE_TEST_RIG=1, traffic that breaks GitHub's published schemas fails the test."""

import os

import pytest

from .github import GitHub
from .postgres import Postgres


@pytest.fixture(scope="session")
def github_contract():
    if os.environ.get("SCOPEGATE_TEST_RIG") != "1":
        return None
    from .contract import Contract

    return Contract()


def _serve(**options):
    with GitHub(**options) as github:
        yield github
    assert not github.violations, "\n".join(dict.fromkeys(github.violations))


@pytest.fixture
def github(github_contract):
    yield from _serve(contract=github_contract)


@pytest.fixture
def enterprise_github(github_contract):
    yield from _serve(contract=github_contract, enterprise=True)


@pytest.fixture(scope="session")
def postgres():
    """One server for the session; `restart`, `stop` and `start` it as a test needs. Mark the test `rig`."""
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()
