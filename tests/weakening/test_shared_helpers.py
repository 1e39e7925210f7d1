"""Helpers, fixtures and tables in other files are followed, also when only their file changes."""

import pytest

from scopegate import limits

STOPS, WARNS = ["review assertion-weakened"], ["warn assertion-weakened"]
TEST, HELPERS, CONFTEST = "tests/test_rank.py", "tests/helpers.py", "tests/conftest.py"
SCRIPT, UTILS = "src/rank.test.ts", "src/test-utils.ts"
PROJECT = {
    "shop/rank.py": "def rank(hits):\n    return sorted(hits)\n",
    HELPERS: "ROWS = [([2, 1], [1, 2]), ([], [])]\n\n\ndef is_same(got, want):\n    return got == want\n\n\n"
    "def assert_same(got, want):\n    assert is_same(got, want)\n",
    CONFTEST: "import pytest\n\n\n@pytest.fixture\ndef check():\n    def run(got, want):\n"
    "        assert got == want\n\n    return run\n",
    TEST: "from helpers import ROWS, assert_same\nfrom shop.rank import rank\n\n\n"
    "def test_rows():\n    for hits, want in ROWS:\n        assert_same(rank(hits), want)\n\n\n"
    "def test_one(check):\n    check(rank([3]), [3])\n\n\ndef test_two():\n    assert rank([4, 4]) == [4, 4]\n",
    "src/rank.ts": "export const rank = (hits: number[]) => hits.sort();\n",
    UTILS: "export function expectSame(got: unknown, want: unknown) {\n  expect(got).toEqual(want);\n}\n",
    SCRIPT: "import { rank } from './rank';\nimport { expectSame } from './test-utils.js';\n\n"
    "it('ranks', () => {\n  expectSame(rank([2, 1]), [1, 2]);\n});\n",
}


def edit(path, old, new):
    assert old in PROJECT[path]
    return {path: PROJECT[path].replace(old, new)}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (edit(HELPERS, "got == want", "True"), STOPS),
        (edit(HELPERS, "assert is_same", "return is_same"), STOPS),
        (edit(HELPERS, "got == want", "set(got) == set(want)"), WARNS),
        (edit(HELPERS, "([2, 1], [1, 2]), ", ""), WARNS),
        (edit(HELPERS, "got == want", "not want != got"), []),
        (edit(HELPERS, "is_same", "are_equal"), []),
        (edit(CONFTEST, "got == want", "got is not None"), STOPS),
        (edit(CONFTEST, "assert got == want", "if got != want:\n            pytest.fail('differs')"), []),
        (edit(TEST, "assert rank([4, 4]) == [4, 4]", "assert_same(rank([4, 4]), [4, 4])"), []),
        (edit(TEST, "assert rank([4, 4]) == [4, 4]", "assert_same([4, 4], [4, 4])"), STOPS),
        (edit(UTILS, "expect(got)", "expect(want)"), STOPS),
        (edit(UTILS, "toEqual", "toStrictEqual"), []),
        (edit(SCRIPT, "expectSame(rank([2, 1]), [1, 2])", "expect(rank([2, 1])).toEqual([1, 2])"), []),
    ],
)
def test_one_edit(weakened, after, expected):
    assert weakened(PROJECT, after) == expected


def test_the_finding_is_in_the_helper_and_names_the_test(repo):
    [finding] = (
        repo.base(PROJECT).change(edit(HELPERS, "assert is_same", "return is_same")).findings("assertion-weakened")
    )
    assert (finding.path, finding.evidence[0].line) == (HELPERS, 9)
    assert "`test_rows`" in finding.message


def test_a_change_to_the_code_does_not_excuse_a_helper_that_cannot_fail(weakened):
    assert (
        weakened(PROJECT, edit(UTILS, "expect(got)", "expect(want)") | edit("src/rank.ts", "sort", "reverse")) == STOPS
    )


def test_a_helper_is_judged_by_itself_when_no_test_of_it_is_read(weakened, monkeypatch):
    monkeypatch.setattr(limits, "SUPPORT_USERS", 0)
    assert weakened(PROJECT, edit(HELPERS, "assert is_same", "return is_same")) == STOPS


def test_a_test_that_is_too_long_to_follow_is_compared_as_written(weakened, monkeypatch):
    monkeypatch.setattr(limits, "STEPS_PER_TEST", 3)
    assert weakened(PROJECT, edit(TEST, "assert rank([4, 4]) == [4, 4]", "rank([4, 4])")) == STOPS


def test_a_script_may_move_its_assertions_to_a_function(edited):
    claims = 'assert "shop -V" "1"\nassert "shop list" "a"\n'
    function = 'smoke() {\n  assert "$1 -V" "1"\n  assert "$1 list" "a"\n}\nsmoke shop\n'
    assert edited("e2e/test_cli.sh", f"cd shop\n{claims}", claims, function) == ""


def test_a_helper_may_lose_a_check_of_its_own_plumbing(edited):
    lookup = 'var method = typeof(Shop).GetMethod("Pay");\nAssert.NotNull(method);\nmethod.Invoke(shop, cart);'
    test = "[Fact]\npublic void Pays() {\nvar cart = new Cart();\nPay(cart);\nAssert.True(cart.IsPaid);\n}"
    text = f"class ShopTests {{\n{test}\nprivate void Pay(Cart cart) {{\n{lookup}\n}}\n}}\n"
    assert "review" not in edited("tests/ShopTests.cs", text, lookup, "shop.Pay(cart);")
