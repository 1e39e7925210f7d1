import pytest

from tests.loop.shop import FILES


@pytest.fixture
def shop(repo):
    return repo.base(FILES)


@pytest.fixture(autouse=True)
def _always(no_agent_around):
    pass
