import pytest

from tests.loop.shop import FILES


@pytest.fixture
def shop(repo):
    return repo.base(FILES)


@pytest.fixture(autouse=True)
def no_agent_around(monkeypatch):
    """An agent that runs these tests must not lend the hooks its own project."""
    for name in ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
