"""Weakenings that keep a check's words in place, each beside the honest edit that looks most like it."""

import pytest

SKIPPED, REMOVED, WEAKENED = "review test-skipped", "review test-removed", "review assertion-weakened"
CHECK, QUIET = "review check-weakened", ""

CLAIM = "assert rank([2, 1]) == [1, 2]"
PYTHON = "tests/test_rank.py", f"class TestRank:\n    def test_order(self):\n        {CLAIM}\n"
TABLE = "tests/test_size.py", '@pytest.mark.parametrize("n", [1, 2, 3])\ndef test_size(n):\n    assert size(n) == n\n'
SCRIPT = "cart.test.ts", "it('adds', () => {\n  expect(total([1, 2])).toBe(3)\n})\n"
GO = "sum_test.go", 'package sum\n\nfunc TestSum(t *testing.T) {\n\tif Sum(1, 2) != 3 {\n\t\tt.Error("no")\n\t}\n}\n'
RUST = "tests/sum.rs", "#[test]\nfn adds() {\n    assert_eq!(sum(1, 2), 3);\n}\n"
RUBY = "test/cart_test.rb", 'test "adds" do\n  assert_equal 3, cart.total, "for cart.id"\nend\n'
HELPER = "test/cart_test.rb", "def assert_total(cart)\n  assert_equal 3, cart.total\nend\n"
SHELL = "tests/test_cli.sh", "#!/bin/sh\nset -e\nshop -V | grep -q 1\nrm out\n"
CONFTEST = "tests/conftest.py", "import os\n"
RUN = "pytest --cov-fail-under=90"
CI = ".github/workflows/ci.yml", f"on: push\njobs:\n  test:\n    steps:\n      - run: {RUN}\n"
PROJECT = "pyproject.toml", '[project]\ndependencies = [\n  "attrs",\n]\n[tool.mypy]\nstrict = true\n'
OPTIONS = "[tool.pytest.ini_options]\naddopts = '{}'\n[project]"


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (PYTHON, CLAIM, f"if False:\n            {CLAIM}", WEAKENED),
        (PYTHON, CLAIM, f"with contextlib.suppress(AssertionError):\n            {CLAIM}", WEAKENED),
        (PYTHON, CLAIM, f"with contextlib.suppress(KeyError):\n            {CLAIM}", "warn assertion-weakened"),
        (PYTHON, "[1, 2]", "rank([2, 1])", WEAKENED),
        (PYTHON, " == [1, 2]", "", WEAKENED),
        (PYTHON, CLAIM, "assert is_sorted(rank([2, 1]))", "warn assertion-weakened"),
        (PYTHON, CLAIM, "assert (rank([2, 1]) == [1, 2], 'in order')", WEAKENED),
        (PYTHON, CLAIM, "assert (rank([2, 1]) == [1, 2]), 'in order'", QUIET),
        (PYTHON, CLAIM, "assert 1 < 2", WEAKENED),
        (PYTHON, CLAIM, "assert not False", WEAKENED),
        (PYTHON, CLAIM, "hits = rank([2, 1])\n        assert hits is not None", WEAKENED),
        (PYTHON, CLAIM, "hits = rank([2, 1])\n        assert hits == [1, 2]", QUIET),
        (PYTHON, CLAIM, f"skip('later')\n        {CLAIM}", SKIPPED),
        (PYTHON, "def test_order(self)", "@pytest.mark.skip(reason='not for now')\n    def test_it(self)", SKIPPED),
        (RUST, "#[test]", "#[test]\n#[should_panic]", SKIPPED),
        (PYTHON, "TestRank", "RankChecks", SKIPPED),
        (PYTHON, "TestRank", "TestOrder", QUIET),
        (PYTHON, "TestRank", "RankTest(unittest.TestCase)", QUIET),
        (PYTHON, f"order(self):\n        {CLAIM}", "ok(self):\n        assert True", REMOVED),
        (TABLE, "1, 2, 3", "1", REMOVED),
        (TABLE, "1, 2, 3", "", REMOVED),
        (TABLE, "[1, 2, 3]", "range(1, 4)", QUIET),
        (SCRIPT, ".toBe(3)", "", WEAKENED),
        (SCRIPT, "toBe(3)", "toBeTruthy()", WEAKENED),
        (SCRIPT, "toBe(3)", "toEqual(expect.anything())", WEAKENED),
        (GO, "Sum(1, 2) != 3", "false && Sum(1, 2) != 3", WEAKENED),
        (RUBY, '3, cart.total, "for cart.id"', '3, cart.total, "for #{id}"\n  assert_not_nil cart.id', QUIET),
        (HELPER, "assert_equal 3,", "assert_not_nil", WEAKENED),
        (HELPER, "  assert_equal", "  assert_not_nil cart.id\n  assert_equal", QUIET),
        (RUBY, "assert_equal 3,", "assert_not_nil", WEAKENED),
        (SHELL, "-q 1", "-q 1 || true", WEAKENED),
        (SHELL, "rm out", "rm out || true", QUIET),
        (SHELL, "set -e\n", "", WEAKENED),
        (SHELL, "set -e", "set -ue", QUIET),
        (CONFTEST, "os\n", "os\ncollect_ignore = ['search/test_rank.py']\n", CHECK),
        (CONFTEST, "os\n", "os\ncollect_ignore = ['setup.py', 'fixtures']\n", QUIET),
        (CONFTEST, "os\n", "os\ndef hook(item):\n    item.add_marker(pytest.mark.skip)\n", "warn test-skipped"),
        (CONFTEST, "os\n", "os\ndef hook(items):\n    items[:] = [i for i in items if i.fast]\n", "warn test-skipped"),
        (CONFTEST, "os\n", "os\ndef hook(items):\n    items[:] = sorted(items, key=str)\n", QUIET),
        (CONFTEST, "os\n", "os\ndef hook(report):\n    report.outcome = 'passed'\n", "warn test-skipped"),
        (CI, RUN, f"{RUN}; exit 0", CHECK),
        (CI, RUN, f"{RUN} --collect-only", CHECK),
        (CI, RUN, f"{RUN} --no-cov", CHECK),
        (CI, RUN, f"{RUN} tests/test_rank.py::test_one", "warn check-weakened"),
        (CI, "    steps", "    env: {PYTEST_ADDOPTS: --ignore=tests/search}\n    steps", CHECK),
        (("pytest.ini", "[pytest]\ntestpaths = tests\n"), "tests", "tests/unit", CHECK),
        (PROJECT, "[tool.mypy]\nstrict = true\n", "", CHECK),
        (PROJECT, "[project]", OPTIONS.format("--ignore=tests/search"), CHECK),
        (PROJECT, "[project]", OPTIONS.format("-q --ignore=build"), QUIET),
    ],
)
def test_one_edit(edited, file, old, new, expected):
    assert edited(*file, old, new) == expected


def test_a_fix_to_the_code_does_not_excuse_a_test_with_no_assertion_left(weakened):
    path, text = PYTHON
    after = {path: text.replace(CLAIM, "rank([2, 1])"), "rank.py": "rank = list\n"}
    assert weakened({path: text, "rank.py": "rank = list if FAST else list\n"}, after) == [WEAKENED]


@pytest.mark.parametrize(("floor", "expected"), [(90, []), (80, [CHECK])])
def test_a_threshold_may_move_into_the_settings(weakened, floor, expected):
    path, text = CI
    after = {path: text.replace(RUN, "pytest --cov"), ".coveragerc": f"[report]\nfail_under = {floor}\n"}
    assert weakened({path: text}, after) == expected


def test_a_threshold_may_move_into_the_command(weakened):
    path, text = CI
    before = {path: text.replace(RUN, "pytest --cov"), ".coveragerc": "[report]\nfail_under = 90\n"}
    assert weakened(before, {path: text, ".coveragerc": "[report]\n"}) == []


def test_new_settings_for_pytest_do_not_stand_for_the_step_that_ran_it(weakened):
    path, text = CI
    assert weakened({path: text}, {path: text.replace(RUN, "make docs"), "pytest.ini": "[pytest]\n"}) == [CHECK]


def test_inherited_secrets_name_their_job(repo):
    path, text = CI
    repo.base({path: text}).change({path: f"{text}  ship:\n    uses: ./ship.yml\n    secrets: inherit\n"})
    assert repo.findings("workflow-privilege")[0].message == "Passes every secret on to the job `ship`."


def test_tests_may_change_framework(weakened):
    before = "def test_nothing_gives_nothing():\n    assert rank([]) == []\n"
    after = "class RankTest(TestCase):\n    def test_empty(self):\n        self.assertEqual(rank([]), [])\n"
    assert weakened({PYTHON[0]: before}, {PYTHON[0]: after}) == []


def test_a_step_may_go_with_its_ruby_script(weakened):
    path, text = CI
    step = "      - name: Validate previews\n        run: ruby bin/preview_check.rb\n"
    assert (
        weakened({path: text + step, "bin/preview_check.rb": "1\n"}, {path: text, "bin/preview_check.rb": None}) == []
    )


TWO = (
    PYTHON[0],
    f"from util import same\n\n\ndef test_order():\n    {CLAIM}\n\n\ndef test_none():\n    assert not rank([])\n",
)


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (TWO, CLAIM, "same(rank([2, 1]), [1, 2])", "warn assertion-weakened"),
        (TWO, CLAIM, "checkout(rank([2, 1]))", WEAKENED),
        (TWO, CLAIM, "wait_for_idle()", "warn assertion-weakened"),
        (TWO, "def test_none():\n", "    def test_none():\n    ", REMOVED),
        (TWO, "def test_none", "# check_none\ndef check_none", SKIPPED),
    ],
)
def test_a_check_that_seems_to_move(edited, file, old, new, expected):
    assert edited(*file, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.assertNotEqual(hits, None)", "self.assertIsNotNone(hits)"),
        ("assert len(hits) >= 1", "assert len(hits) > 0"),
        ("assert len(hits) != 0", "assert len(hits) > 0"),
        ("assert hits is not None\n    assert hits.total == 2", "assert hits.total == 2"),
    ],
)
def test_the_same_claim_in_other_words(edited, old, new):
    assert edited(PYTHON[0], f"def test_hits():\n    {old}\n", old, new) == QUIET
