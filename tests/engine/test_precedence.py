"""A file gets its most specific finding."""

import pytest

from scopegate import judge
from scopegate.model.finding import Evidence, Finding
from scopegate.model.level import Level
from scopegate.precedence import COVERS
from tests.repo import POLICY, scope

PATH = "cart.py"
CODE = "def total():\n    return 1\n\n\ndef count():\n    return 2\n"
EDITED = CODE.replace("1", "3")
SPECIFIC = "litter churn code-lost change-undone dependency-risk false-claim guard-removed risky-migration test-gamed"


def found(rule, level=Level.WARN, line=2, path=PATH, **fields):
    return Finding(rule, level, path, "Found.", "Mend it.", (Evidence(path, line, None, ""),), **fields)


@pytest.fixture
def listed(repo, monkeypatch):
    """Give the rules that a verdict lists, when the checks find these."""

    def run(*findings, policy="{}", after=EDITED):
        monkeypatch.setattr(judge, "CHECKS", (lambda facts: findings,))
        verdict = repo.base({POLICY: policy, PATH: CODE}).change({PATH: after}).check()
        assert len(verdict.all_findings) >= len(findings) - ("off" in policy)
        return {finding.rule for finding in verdict.findings}

    return run


@pytest.mark.parametrize("rule", SPECIFIC.split())
def test_a_specific_finding_covers_the_vague_ones(listed, rule):
    vague = found("stray-file"), found("stray-edit", symbol="total"), found("sensitive-area")
    assert listed(*vague, found(rule, symbol="total")) == {rule}


def test_no_two_rules_cover_each_other():
    order = list(COVERS)
    for rule, covered in COVERS.items():
        assert set(covered).isdisjoint(order[: order.index(rule) + 1])


def test_what_blocks_is_never_covered(listed):
    findings = found("litter"), found("stray-file", Level.REVIEW), found("code-lost", Level.REVIEW)
    assert listed(*findings) == {"litter", "stray-file", "code-lost"}


@pytest.mark.parametrize(
    "findings",
    [
        (found("litter"), found("secret")),
        (found("litter"), found("stray-file", path="other.py")),
        (found("churn", line=1), found("stray-edit", symbol="total")),
        (found("change-undone", symbol="count", line=6), found("code-lost", symbol="total")),
        (found("guard-removed", symbol="total"), found("stray-file")),
        (found("churn", Level.NOTE), found("stray-file")),
        (found("churn", path="go.mod"), found("sensitive-area", path="go.mod", subject="dependencies")),
    ],
)
def test_what_says_something_else_stays(listed, findings):
    assert listed(*findings, after=CODE.replace("return", "return -")) == {finding.rule for finding in findings}


@pytest.mark.parametrize("level", ["off", "note", "warn"])
def test_a_finding_that_the_policy_lowered_covers_nothing(listed, level):
    findings = found("check-weakened", Level.REVIEW), found("sensitive-area")
    assert "sensitive-area" in listed(*findings, policy=f"levels: {{check-weakened: {level}}}")


def test_a_sensitive_area_does_not_repeat_a_file_that_blocks(repo):
    repo.base({POLICY: "protected: [auth/a.py]"}).change({"auth/a.py": "A = 1\n", "auth/b.py": "B = 1\n"})
    assert [finding.path for finding in repo.findings("sensitive-area")] == ["auth/b.py"]
    repo.base({POLICY: "protected: [auth/a.py]\nlevels: {sensitive-area: review}"})
    assert [finding.path for finding in repo.findings("sensitive-area")] == ["auth/a.py", "auth/b.py"]


@pytest.mark.parametrize(("cut", "also"), [("", set()), ("    notify(Vendor.ADS)\n", {"code-lost"})])
def test_a_removed_guard_is_not_also_lost_code(repo, cut, also):
    view = (
        "@login_required\ndef export(request):\n    orders = load()\n    log(request)\n"
        "    notify(Vendor.ADS)\n    return csv(orders)\n"
    )
    edited = view.replace("@login_required\n", "").replace("load()", "load(by_date=True)").replace(cut, "")
    verdict = repo.base({"shop/views.py": view}).change({"shop/views.py": edited}).check(title="Sort orders by date")
    assert {each.rule for each in verdict.findings if each.level >= Level.WARN} == {"guard-removed", *also}


def test_a_file_outside_the_scope_is_not_also_a_stray(repo):
    repo.base({"shop/search/rank.py": "def rank(query):\n    return query\n", "shop/mail/send.py": "RETRIES = 1\n"})
    repo.change(
        {
            "shop/search/rank.py": "def rank(query):\n    return fold_accents(query)\n",
            "shop/mail/send.py": "RETRIES = 9\n",
        }
    )
    ask = {"title": "Rank queries with accents"}
    assert [each.path for each in repo.findings("stray-file", **ask)] == ["shop/mail/send.py"]
    assert repo.findings("stray-file", body=scope("shop/search/**"), **ask) == []
