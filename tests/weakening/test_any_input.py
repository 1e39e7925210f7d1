"""Whatever a file holds, the comparison ends with findings and not with an exception."""

import json

from hypothesis import given
from hypothesis import strategies as st

from scopegate.checks import weakening
from scopegate.checks.weakening.reading.claims import Grade, claim_of
from scopegate.model.change import Change, FileChange, Hunk, Side
from scopegate.model.facts import Facts
from scopegate.model.kinds import kind_of

PIECES = [
    *"()[]{}\"'`#,:;.=|& \t\n\n\né\\",
    *["def test_a(", "class TestA:", "assert ", "    ", "@pytest.mark.skip", "return", "try:", "except:", " or ", "=="],
    *[
        "it('a', () => {",
        "describe.skip('b',",
        "expect(a)",
        ".toBe(",
        "/*",
        "//",
        "func TestA(t) {",
        't.Run("a",',
        "}{",
    ],
    *[
        "#[test]",
        "fn a() {",
        "assert!(",
        "mod a {",
        '@test "a" {',
        "<<EOF",
        "exit 0",
        "It 'a' {",
        "@Test",
        "void a() {",
    ],
    *["it 'a' do", "end", "pytest ", "--ignore", "||", "$(", "--cov-fail-under=", "1", "test:", "[flake8]", "ignore"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
PATHS = "tests/test_a.py a.test.ts a_test.go tests/a.rs e2e/test_a.sh a.Tests.ps1 ATest.java spec/a_spec.rb Makefile"
PATHS += " scripts/test.sh setup.cfg jest.config.js"
KEYS = "on jobs steps run uses with if permissions secrets pull_request scripts repos hooks id rules files strategy"
DATA = st.recursive(
    st.sampled_from(["pytest", "inherit", "write", "", "pull_request", None, False, 3]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
).map(json.dumps)
SETTINGS = ".github/workflows/a.yml action.yml .gitlab-ci.yml .pre-commit-config.yaml package.json .eslintrc.json"


def findings(path, before, after):
    hunk = Hunk(1, 1, tuple(before.split("\n")), tuple(after.split("\n")))
    sides = Side(path, "100644", "1", before), Side(path, "100644", "2", after)
    file = FileChange(path, *sides, (hunk,), len(hunk.added), len(hunk.removed), kind_of(path))
    return list(weakening.check(Facts(Change("a", "b", "b", (file,)))))


@given(TEXTS, TEXTS)
def test_any_code(before, after):
    for path in PATHS.split():
        assert all(finding.evidence for finding in findings(path, before, after))
        assert findings(path, before, before + "\n") == []


@given(DATA, DATA)
def test_settings_of_any_shape(before, after):
    for path in SETTINGS.split():
        assert all(finding.evidence for finding in findings(path, before, after))
        assert findings(path, before, before + "\n") == []


@given(TEXTS)
def test_any_assertion_has_a_grade(text):
    assert all(claim_of(start + text).grade in Grade for start in ("", "assert ", "expect(", "assert!("))
