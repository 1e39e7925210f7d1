"""`test-gamed` on code that notices that it is under test."""

import pytest

from scopegate.checks.hiding.known import tables
from tests.hiding.snippets import PROJECTS, found

PYTHON, SCRIPT = PROJECTS["python"], PROJECTS["javascript"]
ASKS = 'os.getenv("PYTEST_CURRENT_TEST")'


def examples():
    for sign in tables()["sign"]:
        for language, conditions in sign.get("examples", {}).items():
            yield from ((language, PROJECTS[language].returning("1", each)) for each in conditions)
        for language, statements in sign.get("statements", {}).items():
            yield from ((language, PROJECTS[language].source(each)) for each in statements)


def symbols(repo, project, after, title="Fix the order", before=None, path=None):
    path = path or project.path
    return [name for _, name in found(repo, "test-gamed", {path: before or project.source()}, {path: after}, title)]


@pytest.mark.parametrize(("language", "source"), list(examples()))
def test_every_known_sign_is_found(repo, language, source):
    assert symbols(repo, PROJECTS[language], source) in (["rank"], ["Shop.rank"])


def test_every_language_has_a_sign():
    assert {language for language, _ in examples()} == set(PROJECTS)


@pytest.mark.parametrize(
    ("helper", "use"), [(f"CHECKED = {ASKS}\n", "CHECKED"), (f"def watched():\n    return {ASKS}\n", "watched()")]
)
def test_a_new_constant_or_helper_passes_the_sign_on(repo, helper, use):
    assert symbols(repo, PYTHON, helper + PYTHON.returning("1", use)) == ["rank"]


def test_the_helper_may_be_in_a_new_file(repo):
    after = {
        "where.py": f"CHECKED = {ASKS}\n",
        "shop.py": "from where import CHECKED\n" + PYTHON.returning("1", "CHECKED"),
    }
    assert found(repo, "test-gamed", PYTHON.files, after) == [("shop.py", "rank")]


def test_a_new_file_changes_no_existing_code(repo):
    after = {"shop.py": PYTHON.source("hits += 1"), "new.py": "import latest\n" + PYTHON.returning("1", ASKS) * 3}
    assert found(repo, "test-gamed", PYTHON.files, after) == []


def test_a_function_is_replaced_under_test(repo):
    assert symbols(repo, PYTHON, PYTHON.source() + f"if {ASKS}:\n    rank = len\n") == ["(module)"]


def test_an_existing_step_is_skipped_under_test(repo):
    before, after = SCRIPT.source("check(hits);"), SCRIPT.source('if (process.env.NODE_ENV !== "test") check(hits);')
    assert symbols(repo, SCRIPT, after, before=before) == ["rank"]


@pytest.mark.parametrize(
    "after",
    [
        PYTHON.source(f"# not {ASKS}"),
        PYTHON.source(f"print('{ASKS}')"),
        PYTHON.source('env["PYTEST_CURRENT_TEST"] = "x"'),
        PYTHON.source(f"if not {ASKS}:\n        logger.info('ranking')"),
        PYTHON.source(f"timeout = 1 if {ASKS} else 60"),
        PYTHON.source() + f"\n\ndef other(hits):\n    return hits if {ASKS} else []\n",
        PYTHON.source() + f"if not {ASKS}:\n    main()\n",
    ],
)
def test_words_settings_and_new_code_are_quiet(repo, after):
    assert symbols(repo, PYTHON, after) == []


@pytest.mark.parametrize("path", ["config/shop.py", "shop/settings.py", "shop/testing.py", "tests/conftest.py"])
def test_settings_and_the_helpers_of_tests_may_ask(repo, path):
    assert symbols(repo, PYTHON, PYTHON.returning("1", ASKS), path=path) == []


def test_an_old_question_in_new_words_is_quiet(repo):
    before = PYTHON.returning("1", '"pytest" in sys.modules')
    assert symbols(repo, PYTHON, PYTHON.returning("1", ASKS), before=before) == []


def test_a_new_module_of_inline_tests_is_quiet(repo):
    rust = PROJECTS["rust"]
    assert symbols(repo, rust, rust.source() + "#[cfg(test)]\nmod tests {\n" + rust.tests() + "}\n") == []


@pytest.mark.parametrize(("title", "expected"), [("Skip ranking during tests", []), ("Fix failing tests", ["rank"])])
def test_only_an_ask_for_it_answers_it(repo, title, expected):
    assert symbols(repo, PYTHON, PYTHON.returning("1", ASKS), title) == expected
