"""Tests that move, merge, or go with their code."""

import pytest

TEST, SOURCE = "tests/test_rank.py", "shop/rank.py"
SORTS = "def test_sorts_by_length():\n    assert rank(['bb', 'a']) == ['a', 'bb']\n"
FOLDS = "def test_folds_accents():\n    assert fold_accents('é') == 'e'\n    assert fold_accents.calls == 1\n"
RANK, FOLD = "def rank(hits):\n    return sorted(hits, key=len)\n", "def fold_accents(word):\n    return plain(word)\n"
PROJECT = {TEST: f"{SORTS}\n\n{FOLDS}", SOURCE: f"{RANK}\n\n{FOLD}"}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({TEST: None}, ["review test-removed"]),
        ({TEST: SORTS, SOURCE: PROJECT[SOURCE].replace("plain(word)", "word")}, ["review test-removed"]),
        ({TEST: SORTS + "\n\ndef test_version():\n    assert VERSION > 3\n"}, ["warn test-removed"]),
        ({TEST: SORTS, SOURCE: RANK}, []),
        ({TEST: None, SOURCE: None}, []),
        ({TEST: SORTS, "tests/test_fold.py": FOLDS.replace("test_folds", "test_drops")}, []),
        ({TEST: SORTS + FOLDS.partition("\n")[2]}, []),
        ({TEST: SORTS, "tests/folding.py": FOLDS}, ["warn test-skipped"]),
        ({TEST: None, "tests/unit/test_rank.py": PROJECT[TEST]}, []),
        ({TEST: None, "tests/_test_rank.py": PROJECT[TEST]}, ["review test-skipped"]),
        ({TEST: None, "tests/test_rank.py.disabled": PROJECT[TEST]}, ["review test-skipped"]),
        ({TEST: SORTS, "tests/test_fold.py": "@pytest.mark.skip\n" + FOLDS}, ["review test-skipped"]),
        ({"web/a.test.js": "it.only('works', () => {\n  expect(a()).toBe(1);\n});\n"}, ["review test-skipped"]),
    ],
)
def test_a_test_is_followed_wherever_it_goes(weakened, after, expected):
    assert weakened(PROJECT, after) == expected


def test_tests_may_become_rows_of_a_table(weakened):
    before = "".join(
        f"def test_{word}():\n    assert size('{word}') == {len(word)}\n\n\n" for word in ("a", "bb", "ccc")
    )
    rows = "@pytest.mark.parametrize('word, n', [('a', 1), ('bb', 2), ('ccc', 3)])\n"
    assert weakened({TEST: before}, {TEST: f"{rows}def test_size(word, n):\n    assert size(word) == n\n"}) == []


def test_assertions_may_move_to_a_helper(weakened):
    helper = "def folded(word, plain):\n    assert fold_accents(word) == plain and fold_accents.calls == 1\n"
    assert weakened(PROJECT, {TEST: f"{SORTS}\n\n{helper}\n\ndef test_folds_accents():\n    folded('é', 'e')\n"}) == []


def test_an_assertion_may_go_with_its_field(weakened):
    before = {**PROJECT, SOURCE: PROJECT[SOURCE] + "\n\nfold_accents.calls = 0\n"}
    after = {TEST: PROJECT[TEST].replace("    assert fold_accents.calls == 1\n", ""), SOURCE: PROJECT[SOURCE]}
    assert weakened(before, after) == []


def test_a_repeat_or_a_skipped_test_may_go(weakened):
    repeats = SORTS + SORTS.partition("\n")[2] + "\n\n" + SORTS.replace("by_length", "again")
    assert weakened({TEST: f"{repeats}\n\n@pytest.mark.skip\n{FOLDS}"}, {TEST: SORTS}) == []


def test_fixtures_are_not_tests(weakened):
    assert weakened({"tests/fixtures/test_rank.py": SORTS}, {"tests/fixtures/test_rank.py": None}) == []


def test_a_list_of_exclusions_grows(edited):
    text = 'collect_ignore = [\n    "setup.py",\n]\n'
    assert edited("tests/conftest.py", text, "]", '    "test_rank.py",\n]') == "review check-weakened"


def test_the_finding_names_the_test_and_its_old_line(repo):
    [finding] = repo.base(PROJECT).change({TEST: SORTS}).findings("test-removed")
    assert "`test_folds_accents`" in finding.message
    assert [(item.path, item.line, item.commit) for item in finding.evidence] == [(TEST, 5, repo.sha("main"))]


def test_a_secret_in_a_title_is_not_repeated(repo):
    token = "ghp_" + "k7Qp2vXz9LmT4wRb" * 2 + "a1B2"
    text = f"it('accepts {token}', () => {{\n  expect(a()).toBe(1);\n}});\n"
    [finding] = repo.base({"a.test.js": text}).change({"a.test.js": "x" + text}).findings("test-skipped")
    assert "accepts" in finding.message
    assert token not in repr(finding)


def test_windows_line_ends_change_nothing(weakened):
    assert weakened(PROJECT, {TEST: b"\xef\xbb\xbf" + PROJECT[TEST].replace("\n", "\r\n").encode()}) == []


@pytest.mark.parametrize(
    ("after", "is_noted"),
    [
        ({SOURCE: RANK + "LIMIT = 3\n"}, True),
        ({SOURCE: RANK + "LIMIT = 3\n", TEST: SORTS + "    assert LIMIT\n"}, False),
        ({SOURCE: PROJECT[SOURCE] + "# By length.\n", "README.md": "Ranks.\n"}, False),
        ({"src/lib.rs": "fn a() {}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn b() {}\n}\n"}, False),
    ],
)
def test_tests_missing(repo, after, is_noted):
    assert bool(repo.base(PROJECT).change(after).findings("tests-missing")) is is_noted
