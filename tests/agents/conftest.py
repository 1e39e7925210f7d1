from pathlib import Path

import pytest

from tests.agents.programs import AGENTS
from tests.loop.shop import FILES


@pytest.fixture(autouse=True, scope="session")
def no_network():
    """Settings turn off the agents' telemetry and updates. Having no route out makes sure of it."""
    _, *routes = Path("/proc/net/route").read_text().splitlines() or [""]
    assert not routes, "These tests must not reach a network. Run them with `make test-agents`."


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("agents-cache")  # Copilot unpacks itself there, which takes a while


@pytest.fixture(params=AGENTS, ids=lambda program: program.name)
def agent(request, tmp_path, repo, cache):
    return request.param(tmp_path, repo.base(FILES), cache)
