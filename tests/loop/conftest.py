import os

import pytest

from tests.loop.shop import FILES


@pytest.fixture
def shop(repo):
    return repo.base(FILES)


@pytest.fixture(autouse=True)
def no_agent_around(monkeypatch, tmp_path_factory):
    """An agent that runs these tests must not lend the hooks its own project, nor the developer their settings."""
    for name in list(os.environ):
        if name.startswith(("AI_AGENT", "CLAUDE", "CODEX_", "COPILOT_", "CURSOR_", "GEMINI_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
