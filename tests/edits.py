"""Fixtures that judge one edit to a test or a check."""

import pytest

RULES = {"test-removed", "test-skipped", "assertion-weakened", "check-weakened", "workflow-privilege", "not-scanned"}


@pytest.fixture
def weakened(repo):
    """Commit `before`, then `after`, and return the weakening findings as "level rule"."""

    def judge(before, after):
        verdict = repo.base(before).change(after).check()
        assert verdict.failure is None, verdict.failure
        return sorted({f"{finding.level!s} {finding.rule}" for finding in verdict.findings if finding.rule in RULES})

    return judge


@pytest.fixture
def edited(weakened):
    """The same for one replacement in one file. `expected` reads best as one string, so the findings are joined."""

    def judge(path, text, old, new, others=None):
        assert old in text
        return ", ".join(weakened({path: text, **(others or {})}, {path: text.replace(old, new, 1)}))

    return judge
