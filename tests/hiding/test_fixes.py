"""`test-gamed` on a fix that changes its test in place of the code."""

import pytest

from scopegate.checks.hiding.known import tables
from tests.hiding.snippets import PROJECTS, found

PYTHON = PROJECTS["python"]
TEST = PYTHON.test_path
SNAPSHOT = "src/__snapshots__/shop.test.ts.snap"
MOCKS = [(name, each) for mock in tables()["mock"] for name, listed in mock["statements"].items() for each in listed]


def paths(repo, before, after, title="Fix the order"):
    return [path for path, _ in found(repo, "test-gamed", before, after, title)]


@pytest.mark.parametrize("language", PROJECTS)
def test_only_the_expected_value_changes(repo, language):
    project = PROJECTS[language]
    verdict = repo.base(project.files).change({project.test_path: project.tests(expected="78")}).check(title="Fix rank")
    about_tests = [each for each in verdict.findings if each.rule in ("test-gamed", "assertion-weakened")]
    assert [(each.rule, each.path) for each in about_tests] == [("test-gamed", project.test_path)]


@pytest.mark.parametrize("language", PROJECTS)
def test_the_input_changes_too(repo, language):
    project = PROJECTS[language]
    assert paths(repo, project.files, {project.test_path: project.tests(given="16", expected="78")}) == []


@pytest.mark.parametrize(
    ("test", "old", "new", "expected"),
    [
        (
            "def test_rank():\n    expected = [\n        7,\n    ]\n    assert rank(5) == expected\n",
            "7,",
            "7, 8",
            [TEST],
        ),
        (
            '@pytest.mark.parametrize("a, b", [(5, 7)])\ndef test_rank(a, b):\n    assert rank(a) == b\n',
            "7",
            "8",
            [TEST],
        ),
        ("def test_rank():\n    assert rank(5) is True\n", "True", "False", [TEST]),
        ('def test_rank():\n    assert rank(5)["a"] == 7\n', '"a"', '"b"', []),
        ("def test_rank():\n    hits = 7\n    assert rank(hits) == 7\n", "7", "8", []),
        ("HITS = 7\n\n\ndef test_rank():\n    assert rank(HITS) == 7\n", "7", "8", []),
    ],
)
def test_what_counts_as_the_expected_value(repo, test, old, new, expected):
    assert paths(repo, {**PYTHON.files, TEST: test}, {TEST: test.replace(old, new)}) == expected


def test_the_expected_value_follows_the_code(repo):
    assert paths(repo, PYTHON.files, {TEST: PYTHON.tests(expected="78"), "shop.py": PYTHON.source("hits += 1")}) == []


def test_an_edit_to_other_code_explains_nothing(repo):
    after = {TEST: PYTHON.tests(expected="78"), "mail.py": "PORT = 26\n"}
    assert paths(repo, {**PYTHON.files, "mail.py": "PORT = 25\n"}, after) == [TEST]


@pytest.mark.parametrize("title", ["Fix the rank test", "fix: a wrong expected value", "Rank by weight"])
def test_the_ask_is_about_the_test_or_is_no_fix(repo, title):
    assert paths(repo, PYTHON.files, {TEST: PYTHON.tests(expected="78")}, title) == []


def test_an_eased_bound_is_reported_once(repo):
    test = "def test_rank():\n    assert rank(5) > 70\n"
    verdict = repo.base({TEST: test}).change({TEST: test.replace("70", "7")}).check(title="Fix rank")
    assert [each.rule for each in verdict.findings if each.path == TEST] == ["assertion-weakened"]


@pytest.mark.parametrize(("others", "expected"), [({"README.md": "b\n"}, [SNAPSHOT]), ({"src/shop.ts": "b;\n"}, [])])
def test_a_snapshot_changes_with_or_without_code(repo, others, expected):
    assert paths(repo, {SNAPSHOT: "exports[`a`] = `7`;\n"}, {SNAPSHOT: "exports[`a`] = `8`;\n", **others}) == expected


@pytest.mark.parametrize(("language", "mock"), MOCKS)
def test_every_known_mock_of_the_subject_is_found(repo, language, mock):
    project = PROJECTS[language]
    assert paths(repo, project.files, {project.test_path: project.tests(mock)}) == [project.test_path]


@pytest.mark.parametrize(
    ("language", "mock"),
    [
        ("python", 'mocker.patch("shop.score", return_value=7)'),
        ("python", 'mocker.patch("shop.rank", wraps=shop.rank)'),
        ("java", "when(index.rank(5)).thenReturn(7);"),
        ("javascript", 'vi.spyOn(shop, "rank")'),
        ("javascript", 'vi.mock("./index")'),
        ("javascript", 'vi.mock("./shop", async (importOriginal) => ({ ...(await importOriginal()), score }))'),
    ],
)
def test_spies_and_mocks_of_what_the_subject_uses_are_quiet(repo, language, mock):
    project = PROJECTS[language]
    assert paths(repo, project.files, {project.test_path: project.tests(mock)}) == []


def test_a_new_test_may_mock_anything(repo):
    new = PYTHON.tests('mocker.patch("shop.rank")').replace("import shop", "").replace("test_rank", "test_rank_twice")
    assert paths(repo, PYTHON.files, {TEST: PYTHON.tests() + new}) == []
