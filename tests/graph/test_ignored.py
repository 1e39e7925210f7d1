import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.graph.ignored import Ignored

PATTERNS = [
    "a",
    "a/",
    "/a",
    "*",
    "*/",
    "a/*",
    "a/*/",
    "a/**",
    "**/b",
    "a/b/",
    "*.py",
    "/c.py",
    "[Bb]",
    "# a",
    "b/c.py ",
]
PATHS = ["c.py", "a/c.py", "a/b/c.py", "b/c.py", "b/a/b", "a/a/d.ts", "b/a/b/d.ts"]
FILES = st.lists(st.tuples(st.sampled_from(["", "!"]), st.sampled_from(PATTERNS)).map("".join), max_size=4)


class Folder:
    def __init__(self, root):
        self.root = root

    def text(self, path):
        return (self.root / path).read_text() if (self.root / path).exists() else ""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("ignored")
    subprocess.run(["git", "init", "-q", root], check=True)
    (root / "a").mkdir()
    return root


@settings(max_examples=200)
@given(FILES, FILES)
def test_git_agrees(root, top, inner):
    (root / ".gitignore").write_text("\n".join(top))
    (root / "a/.gitignore").write_text("\n".join(inner))
    by_git = subprocess.run(["git", "check-ignore", *PATHS], cwd=root, capture_output=True, text=True).stdout.split()
    ignored = Ignored(Folder(root))
    assert [path for path in PATHS if path in ignored] == by_git
