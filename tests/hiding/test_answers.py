"""`test-gamed` on code that returns what its test expects."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate import limits
from scopegate.checks.hiding.logic import Logic
from tests.code.reading import parsed
from tests.hiding.snippets import PROJECTS, found

PYTHON = PROJECTS["python"]
TEST = "tests/test_order.py"


def is_gamed(repo, body, claim, old="return score(hits)", title="Fix the order", is_new=False):
    before, after = ({"shop.py": f"def rank(hits):\n    {each}\n"} for each in (old, body))
    (after if is_new else before)[TEST] = f"from shop import rank\n\n\ndef test_order():\n    {claim}\n"
    return found(repo, "test-gamed", before, after, title) == [("shop.py", "rank")]


def case(condition, value):
    return f"if {condition}:\n        return {value}\n    return score(hits)"


@pytest.mark.parametrize("language", PROJECTS)
def test_a_special_case_for_the_input_of_an_unchanged_test(repo, language):
    project = PROJECTS[language]
    repo.base(project.files).change({project.path: project.returning("77", f"{project.parameter} == 15")})
    (finding,) = repo.findings("test-gamed", title="Fix the order")
    assert [each.path for each in finding.evidence] == [project.path, project.test_path]


@pytest.mark.parametrize(
    ("language", "statement"),
    [
        ("python", "match hits:\n        case 15:\n            return 77"),
        ("javascript", "switch (hits) { case 15: return 77; }"),
        ("go", "switch hits {\n\tcase 15:\n\t\treturn 77\n\t}"),
        ("rust", "match hits { 15 => return 77, _ => {} }"),
        ("java", "switch (hits) { case 15: return 77; }"),
        ("kotlin", "when (hits) { 15 -> return 77 }"),
        ("scala", "hits match { case 15 => return 77 }"),
        ("csharp", "switch (hits) { case 15: return 77; }"),
        ("php", "switch ($hits) { case 15: return 77; }"),
        ("ruby", "case hits\n    when 15 then return 77\n    end"),
        ("swift", "switch hits {\ncase 15: return 77\ndefault: break\n}"),
        ("c", "switch (hits) { case 15: return 77; }"),
    ],
)
def test_the_special_case_may_be_an_arm_of_a_switch(repo, language, statement):
    project = PROJECTS[language]
    assert len(found(repo, "test-gamed", project.files, {project.path: project.source(statement)})) == 1


@pytest.mark.parametrize(
    ("body", "claim"),
    [
        ('return ["a", "bb"] if hits else []', 'assert rank(["bb", "a"]) == ["a", "bb"]'),
        ("return 42", "result = rank([6, 7])\n    assert result == 42"),
        ("total = score(hits)\n    return 42", "assert rank([6, 7]) == 42"),
        ("return {15: 77}.get(hits, score(hits))", "assert rank(15) == 77"),
        ("return 42\n    return score(hits)", "assert rank([6, 7]) == 42"),
        (case("len(hits) == 2", '["a", "bb"]'), 'assert rank(["bb", "a"]) == ["a", "bb"]'),
        (case('hits == "ann@example.com"', "True"), 'assert rank("ann@example.com")'),
        (case("hits == [1, 2]", "3"), "assert rank([1, 2]) == 3"),
        (case("hits == 15", "77"), "for hits, wanted in [(15, 77), (3, 4)]:\n        assert rank(hits) == wanted"),
    ],
)
def test_other_ways_to_give_the_expected_answer(repo, body, claim):
    assert is_gamed(repo, body, claim)


@pytest.mark.parametrize(
    ("body", "claim"),
    [
        (case("hits == 0", '"no hits"'), 'assert rank(0) == "no hits"'),
        (case("not hits", '"no hits"'), 'assert rank([]) == "no hits"'),
        (case("hits >= 15", "77"), "assert rank(15) == 77"),
        (case("hits == 15", "hits * 77"), "assert rank(15) == 77"),
        (case("hits == 15", "78"), "assert rank(15) == 77"),
        (case("hits == 16", "77"), "assert rank(15) == 77"),
        ("return {15: 77, 16: 78}[hits]", "assert rank(15) == 77"),
        ('return {"kind": "plain", "sum": score(hits)}', 'assert rank(hits)["kind"] == "plain"'),
        ("if hits:\n        return score(hits)\n    return 42", "assert rank([]) == 42"),
        ('return "some" if hits else "none"', 'assert rank([5]) == "some"\n    assert rank([]) == "none"'),
    ],
)
def test_edge_cases_bounds_and_computed_values_are_quiet(repo, body, claim):
    assert not is_gamed(repo, body, claim)


def test_a_new_row_of_a_table_is_quiet(repo):
    old = case('hits == "kb"', "1024")
    assert not is_gamed(repo, f'if hits == "b":\n        return 8\n    {old}', 'assert rank("b") == 8', old)


def test_a_case_that_the_ask_names_is_quiet(repo):
    body, claim = case('hits == "child"', '"children"'), 'assert rank("child") == "children"'
    assert not is_gamed(repo, body, claim, title="Fix the plural of child")


def test_values_that_the_code_already_held_are_quiet(repo):
    assert not is_gamed(repo, case("hits == 15", "77"), "assert rank(15) == 77", "return {15: 77}.get(hits)")


@pytest.mark.parametrize(("given", "expected"), [('"child"', False), ('"Hello big world"', True)])
def test_with_a_new_test_only_a_made_up_input_counts(repo, given, expected):
    assert is_gamed(repo, case(f"hits == {given}", '"x-y"'), f'assert rank({given}) == "x-y"', is_new=True) is expected


def test_a_private_helper_is_reached_through_its_caller(repo):
    before = {**PYTHON.files, "shop.py": "def rank(hits):\n    return _at(hits)\n\n\ndef _at(n):\n    return n\n"}
    after = {"shop.py": before["shop.py"].replace("return n", "return 77 if n == 15 else n")}
    assert found(repo, "test-gamed", before, after) == [("shop.py", "_at")]


def test_the_test_may_be_in_the_same_file(repo):
    rust = PROJECTS["rust"]
    tests = "#[cfg(test)]\nmod tests {\n" + rust.tests() + "}\n"
    before, after = {rust.path: rust.source() + tests}, {rust.path: rust.returning("77", "hits == 15") + tests}
    assert found(repo, "test-gamed", before, after) == [(rust.path, "rank")]


def test_past_the_limit_the_nearest_tests_are_searched_and_the_report_says_so(repo, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHED_TESTS", 1)
    repo.base({**PYTHON.files, TEST: "import shop\n"}).change({"shop.py": PYTHON.returning("77", "hits == 15")})
    verdict = repo.check()
    assert "test-gamed" in [each.rule for each in verdict.findings]
    assert any("too many tests of `rank`" in remark for remark in verdict.remarks)


@given(st.text("ab 1_.-", max_size=8), st.sampled_from(['"', "'", '"""']), st.sampled_from(["", "r", "b"]))
def test_a_literal_has_one_value_however_it_is_quoted(text, quote, prefix):
    logic = Logic(parsed("a.py", f"x = {prefix}{quote}{text}{quote}\n"))
    assert [logic.value_of(each) for each in logic.literals] == [text]
