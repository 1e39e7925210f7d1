"""The matcher of .gitignore files, against git's own."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.model.gitignore import Ignores
from tests.repo import Repo

NAMES = ["a", "b", "ab", "a.b"]
PATHS = [f"{one}/{two}/{three}" for one in NAMES for two in NAMES for three in NAMES]
PATHS += ["b", "a.b", "a/b", "b/a", "b/a/b/a.b"]  # files at other depths
PARTS = st.lists(st.sampled_from([*NAMES, "*", "**", "a*", "?", "[ab]", "[^a]", "*.b", r"\a"]), min_size=1, max_size=3)
PATTERN = st.tuples(
    st.sampled_from(["", "", "!", "/", "!/", "#"]), PARTS.map("/".join), st.sampled_from(["", "", "/", " "])
).map("".join)
GITIGNORE = st.lists(PATTERN, max_size=4).map("\n".join)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("ignores"))


@settings(max_examples=150)
@given(GITIGNORE, GITIGNORE)
def test_ignores_as_git_does(scratch, top, inner):
    scratch.write({".gitignore": top, "a/.gitignore": inner})
    command = ["git", "check-ignore", *PATHS]
    by_git = subprocess.run(command, cwd=scratch.root, capture_output=True, text=True).stdout.split()
    ignores = Ignores(lambda folder: {"": top, "a": inner}.get(folder, ""))
    assert list(filter(ignores.pattern_for, PATHS)) == by_git
