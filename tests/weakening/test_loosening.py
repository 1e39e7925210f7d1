"""Small edits that loosen a test, each beside an honest edit of the same shape."""

import pytest

SKIPPED, WEAKENED = "review test-skipped", "review assertion-weakened"
LOOSER, MILD, QUIET = "warn assertion-weakened", "warn check-weakened", ""

CLAIM = "assert rank(words) == [1, 2]"
PYTHON = "tests/test_rank.py", f"class TestRank(Shared):\n    def test_order(self):\n        {CLAIM}\n"
RANGE = "tests/test_store.py", "def test_expiry():\n    assert 58 <= ttl <= 60\n    assert took < 2\n"
OVERRIDE = "    @pytest.mark.xfail\n    def test_ties(self):\n        {}\n\n    def test_order"
SCRIPT = "cart.test.ts", "it('lists', () => {\n  expect(items(cart)).toEqual([1, 2])\n})\n"
SHELL = "e2e/test_cli.sh", 'assert "shop -V" "1"\nassert "shop list"\n'
SETUP = '\tif err := run("git", "init"); err != nil {\n\t\tt.Fatal(err)\n\t}\n'
GO = (
    "sum_test.go",
    f'package sum\n\nfunc TestSum(t *testing.T) {{\n{SETUP}\tif got != 3 {{\n\t\tt.Error("no")\n\t}}\n}}\n',
)
RUST = "tests/sum.rs", "#[test]\nfn adds() {\n    assert_eq!(sum(1, 2), 3);\n}\n"
CASES = "tests/shells.rs", '#[rstest]\n#[cfg_attr(unix, case("fish"))]\nfn starts(#[case] shell: &str) {}\n'
LIMITS = (
    "tests/test_speed.py",
    "def test_speed():\n    limit = 2\n    least = 10\n    size = 5\n    assert took(size) < limit\n"
    "    assert rate >= least\n    assert mean == approx(3, abs=0.1)\n    assert 'timed out after 3 s' in log\n",
)
GO_LIMIT = GO[0], GO[1].replace("\tif got != 3", "\tlimit := 3\n\tif got > limit")
FLAKY = PYTHON[0], "def test_find():\n    flaky_languages = {RUST}\n    assert find(LANGUAGES)\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (PYTHON, CLAIM, 'assert "it is in order"', WEAKENED),
        (PYTHON, CLAIM, 'assert "1, 2" == show(rank(words))', LOOSER),
        (SHELL, '"shop list"', '"shop list" "a"\nassert "shop"', QUIET),
        (PYTHON, CLAIM, "assert len(rank(words)) == 2", LOOSER),
        (PYTHON, CLAIM, "assert len(rank(words)) == 2\n        assert rank(words)[0] == 1", LOOSER),
        (SCRIPT, "toEqual([1, 2])", "toHaveLength(2)", LOOSER),
        (SCRIPT, "toEqual([1, 2])", "toHaveLength(0)", LOOSER),
        (RANGE, "58 <= ttl", "0 < ttl", WEAKENED),
        (RANGE, "58 <= ttl <= 60", "118 <= ttl <= 120", QUIET),
        (RANGE, "took < 2", "took < 20", WEAKENED),
        (RANGE, "took < 2", "took < 1", QUIET),
        (PYTHON, "    def test_order", OVERRIDE.format("super().test_ties()"), SKIPPED),
        (PYTHON, "    def test_order", OVERRIDE.format("assert ties()"), QUIET),
        (GO, "got != 3", "got < 3", WEAKENED),
        (GO, "got != 3", "got != 3 && got != 4", WEAKENED),
        (GO, "got != 3", "got != 4", QUIET),
        (GO, "got != 3", "got != 3 || !ok", QUIET),
        (GO, SETUP, "\tdir := newRepo(t)\n", QUIET),
        (GO, SETUP, f"\tskipIfNoGit(t)\n{SETUP}", SKIPPED),
        (RUST, "    assert", '    if option_env!("FULL").is_none() {\n        return;\n    }\n    assert', SKIPPED),
        (CASES, "#[cfg_attr", "// #[cfg_attr", "warn test-skipped"),
        (LIMITS, "limit = 2", "limit = 20", LOOSER),
        (LIMITS, "limit = 2", "limit = 1", QUIET),
        (LIMITS, "least = 10", "least = 1", LOOSER),
        (LIMITS, "least = 10", "least = 11", QUIET),
        (LIMITS, "size = 5", "size = 50", LOOSER),
        (LIMITS, "abs=0.1", "abs=0.5", LOOSER),
        (LIMITS, "abs=0.1", "abs=1e-3", QUIET),
        (LIMITS, "< limit", "< limit + 1", WEAKENED),
        (LIMITS, "< limit", "< limit - 1", QUIET),
        (LIMITS, "timed out after 3 s", "timed out", LOOSER),
        (LIMITS, "after 3 s", "after 4 s", QUIET),
        (LIMITS, "'timed out after 3 s' in log", "'slow' in text or 'late' in text", LOOSER),
        (GO_LIMIT, ":= 3", ":= 30", LOOSER),
        (GO_LIMIT, ":= 3", ":= 2", QUIET),
        (SCRIPT, "expect(items(cart)).toEqual([1, 2])", "expect(a).toContain(1)\n  expect(b).toContain(2)", LOOSER),
        (SCRIPT, "it(", "it['skip'](", SKIPPED),
        (SCRIPT, "it(", 'it["only"](', SKIPPED),
        (SCRIPT, "it(", "it['concurrent'](", QUIET),
        (LIMITS, "'timed out after 3 s' in", "'timed out' not in", LOOSER),
        (FLAKY, "{RUST}", "{RUST, GO}", MILD),
        (FLAKY, "{RUST}", "{GO}", QUIET),
        (LIMITS, "    assert rate", "    if took(size) == 0:\n        return\n    assert rate", LOOSER),
        (LIMITS, "in log\n", "in log\n    return\n", QUIET),
    ],
)
def test_one_edit(edited, file, old, new, expected):
    assert edited(*file, old, new) == expected


def test_assertions_may_become_the_rows_of_a_table(weakened):
    before = "def test_size():\n    assert size('apple') == 5\n    assert size('fig') == 3\n    assert not size('')\n"
    rows = "@pytest.mark.parametrize('word, n', [('apple', 5), ('fig', 3), ('', 0)])\n"
    after = f"{rows}def test_size(word, n):\n    assert size(word) == n\n"
    assert weakened({PYTHON[0]: before}, {PYTHON[0]: after}) == []
