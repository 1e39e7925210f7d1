"""guard-removed: a line that turns off a protection."""

import pytest

BEFORE = "def fetch(url):\n    return get(url)\n"


@pytest.mark.parametrize(
    ("line", "count"), [("return get(url, verify=False)", 1), ("# Never pass verify=False.\n    return get(url)", 0)]
)
def test_only_code_turns_off_a_protection(repo, line, count):
    repo.base({"shop/feed.py": BEFORE}).change({"shop/feed.py": BEFORE.replace("return get(url)", line)})
    assert len(repo.findings("guard-removed", title="Fetch the feed")) == count
