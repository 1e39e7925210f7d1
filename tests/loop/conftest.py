import pytest

from tests.loop.shop import FILES


@pytest.fixture
def shop(repo):
    return repo.base(FILES)
