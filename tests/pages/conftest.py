import httpx
import pytest

from demo.dashboard import enter_history, open_pulls, serving
from tests.standin import GitHub


class Site:
    """The real App, with a short history and a pull request that drifted."""

    def __init__(self, github, app, repo, ledger):
        self.github, self.app, self.repo, self.ledger = github, app, repo, ledger
        enter_history(repo, ledger, 12)
        self.evidence = open_pulls(repo).details_url
        self.dashboard = f"{app.url}/repos/{repo.full_name}"
        self.pages = [self.dashboard, self.evidence, f"{self.evidence}/receipt"]


@pytest.fixture(scope="module")
def site(github_contract):
    with GitHub(contract=github_contract) as github, serving(github) as parts:
        yield Site(github, *parts)
    assert not github.violations


@pytest.fixture
def visitor(site):
    with httpx.Client(base_url=site.app.url, trust_env=False) as client:
        yield client
