"""The stand-in for a private issue's scope treats a change as the scope itself does."""

import random

import pytest

from scopegate.github.redaction import redacted
from scopegate.model.context import Context, Issue
from tests.repo import scope

NAMES = ["a.py", "a b.py", "#a", "!a", "- a", "a: b", "[id].js", "{a,b}.js", "a`b", "a\nb", "é.py", "a, b", "(a) b c"]
ENTRIES = ["src/**", "docs/", "*.py", "!src/a.py", "!*.js", "max-files: 9", "/#a"]


def refused(verdict):
    return {finding.path for finding in verdict.findings if finding.rule in ("out-of-scope", "scope-invalid")}


@pytest.mark.parametrize("seed", range(6))
def test_the_same_files_are_refused_and_nothing_else_is_told(repo, seed):
    pick = random.Random(seed)
    paths = [f"{folder}{name}" for folder in ("", "src/", "docs/") for name in NAMES]
    repo.base({"README": "A\n"}).change(dict.fromkeys(pick.sample(paths, 20), "A = 1\n"))
    issue = Issue("Takeover", scope("goal: Takeover", "takeover/**", *pick.sample(ENTRIES, 3)), author="takeover")
    context = redacted(Context(), [issue], repo.check().facts)
    assert refused(repo.check(issues=context.issues)) == refused(repo.check(issues=(issue,)))
    assert "takeover" not in repr(context).lower()
