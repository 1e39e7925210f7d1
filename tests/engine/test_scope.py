import pytest

from scopegate.checks.companions import Companions
from scopegate.model.context import Account, Allowance, Context, Issue, Pin
from scopegate.model.level import Level
from scopegate.model.patterns import Patterns
from tests.repo import POLICY, scope

SEARCH, BOTH = scope("search/**"), scope("search/**", "mail/**")


@pytest.fixture
def drifting(repo):
    return repo.base({"search/rank.txt": "1\n", "mail/send.txt": "1\n"}).change(
        {"search/rank.txt": "2\n", "mail/send.txt": "1\n2\n"}
    )


def stops(repo, **context):
    return [(finding.rule, finding.path) for finding in repo.check(**context).blocking]


def test_a_file_outside_cites_its_line_and_the_scope(drifting):
    (finding,) = drifting.findings("out-of-scope", body="Ranks.\n" + SEARCH, number=7)
    assert [(evidence.line, evidence.url) for evidence in finding.evidence] == [
        (2, f"https://github.com/example/shop/blob/{drifting.sha()}/mail/send.txt#L2"),
        (3, "https://github.com/example/shop/pull/7"),
    ]


@pytest.mark.parametrize(
    ("context", "rule"),
    [
        (Context(), None),
        (Context(body=BOTH), None),
        (Context(body=BOTH, issues=(Issue(body=SEARCH),)), "out-of-scope"),
        (Context(body=SEARCH, issues=(Issue(body=BOTH),)), "out-of-scope"),
        (Context(body=BOTH, pins=(Pin(SEARCH),)), "scope-widened"),
        (Context(body=scope("!other/"), pins=(Pin(SEARCH),)), "scope-widened"),
        (Context(body="The block is gone.", pins=(Pin(SEARCH),)), "out-of-scope"),
        (Context(body=SEARCH, pins=(Pin(BOTH),)), "out-of-scope"),
        (Context(body=SEARCH, pins=(Pin(SEARCH),), allowances=(Allowance("mail/", "lead"),)), None),
    ],
)
def test_a_file_must_fit_every_scope(drifting, context, rule):
    assert stops(drifting, **context._asdict()) == ([(rule, "mail/send.txt")] if rule else [])


def test_a_widened_scope_shows_before_and_after(drifting):
    (finding,) = drifting.findings("scope-widened", body=BOTH, pins=(Pin(SEARCH),))
    assert finding.message == "The scope was `search/**`, and is now `search/**` and `mail/**`."


def test_both_ends_of_a_rename_must_fit(repo):
    repo.base({"mail/a.txt": "text\n"}).change({"mail/a.txt": None, "search/a.txt": "text\n"})
    assert stops(repo, body=SEARCH) == [("out-of-scope", "mail/a.txt")]


def test_budgets(drifting):
    assert stops(drifting, body=scope("**", "max-files: 2", "max-lines: 3")) == []
    assert stops(drifting, body=scope("**", "max-files: 1")) == [("out-of-scope", None)]
    assert stops(drifting, body=scope("**", "max-lines: 2")) == [("out-of-scope", None)]
    assert stops(drifting, body=BOTH, pins=(Pin(scope("**", "max-files: 1")),)) == [("scope-widened", None)]


def test_an_unreadable_or_erased_scope_waits_for_a_person(drifting):
    assert stops(drifting, body=scope("..\\up")) == [("scope-invalid", None)]
    assert stops(drifting, body=BOTH, pins=(Pin(erased=True),)) == [("scope-widened", None)]


def test_a_missing_scope_is_reported_only_on_request(drifting):
    assert drifting.findings("scope-missing") == []
    drifting.base({POLICY: "levels: {scope-missing: review}"})
    assert [finding.level for finding in drifting.findings("scope-missing")] == [Level.REVIEW]
    assert drifting.findings("scope-missing", body=BOTH) == []


def test_a_lane_binds_its_author_whatever_is_declared(repo):
    repo.base({POLICY: "lanes: [{who: ['@octo'], allow: ['src/**']}]"}).change(
        {"src/rank.py": "", "tests/test_rank.py": "1"}
    )
    declared = {"body": scope("**"), "allowances": (Allowance("**", "lead"),)}
    assert stops(repo, author=Account("Octo"), **declared) == [("out-of-scope", "tests/test_rank.py")]
    assert stops(repo, author=Account("other"), **declared) == []


@pytest.mark.parametrize(
    ("source", "path", "follows"),
    [
        ("src/search/rank.py", "tests/test_rank.py", True),
        ("src/search/rank.py", "tests/unit/test_rank_ties.py", True),
        ("src/search/rank.py", "tests/test_search.py", True),
        ("src/search/rank.py", "tests/search/test_ties.py", True),
        ("src/search/rank.py", "tests/test_ranking_of_bills.py", False),
        ("src/search/rank.py", "tests/billing/test_charge.py", False),
        ("src/search/rank.py", "tests/conftest.py", False),
        ("src/search/rank.py", "src/mail/rank.py", False),
        ("shop/search/models.py", "tests/search/test_models.py", True),
        ("shop/search/models.py", "shop/search/tests/test_models.py", True),
        ("shop/search/models.py", "shop/billing/tests/test_models.py", False),
        ("shop/search/models.py", "tests/billing/test_models.py", False),
        ("shop/search/__init__.py", "tests/billing/test_init.py", False),
        ("web/UserCard.tsx", "web/__tests__/user-card.test.tsx", True),
        ("web/UserCard.tsx", "web/__snapshots__/UserCard.test.tsx.snap", True),
        ("web/card/index.ts", "web/card/index.test.ts", True),
        ("db/open.go", "db/open_test.go", True),
        ("src/main/java/shop/Cart.java", "src/test/java/shop/CartTest.java", True),
        ("app/models/cart.rb", "spec/models/cart_spec.rb", True),
        ("packages/ui/package.json", "pnpm-lock.yaml", True),
        ("packages/ui/package.json", "packages/web/package-lock.json", False),
        ("pyproject.toml", "uv.lock", True),
        ("src/rank.py", "uv.lock", False),
        ("src/rank.py", "CHANGELOG.md", True),
        ("src/rank.py", ".changeset/quick-foxes.md", True),
        ("src/rank.py", "NEWS", True),
        ("src/rank.py", "src/history.py", False),
        ("src/rank.py", "bin/news", False),
    ],
)
def test_companions(source, path, follows):
    folder = Patterns([source.rpartition("/")[0] + "/"], allows=True)
    assert (path in Companions({source}, folder.__contains__, {})) is follows


def test_a_scope_of_one_file_does_not_admit_its_neighbours_tests():
    companions = Companions({"ui/Card.tsx"}, "ui/Card.tsx".__eq__, {"ui/Deck.test.tsx": ["ui/Card.tsx"]})
    assert [f"ui/{name}.test.tsx" in companions for name in ("Card", "Deck", "Menu")] == [True, True, False]


def test_companions_follow_something_and_never_beat_an_exclusion(repo):
    repo.change({"CHANGELOG.md": "x"})
    assert stops(repo, body=SEARCH) == [("out-of-scope", "CHANGELOG.md")]
    repo.change({"search/rank.py": ""})
    assert stops(repo, body=SEARCH) == []
    assert stops(repo, body=scope("search/**", "!*.md")) == [("out-of-scope", "CHANGELOG.md")]


def test_a_test_that_imports_an_in_scope_change_follows_it(repo):
    repo.base({"search/rank.py": "A = 1\n", "search/text.py": "B = 1\n"})
    repo.change(
        {
            "search/rank.py": "A = 2\n",
            "tests/test_ties.py": "import search.rank\n",
            "tests/test_case.py": "import search.text\n",
        }
    )
    assert stops(repo, body=SEARCH) == [("out-of-scope", "tests/test_case.py")]
