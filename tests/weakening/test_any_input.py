"""Whatever a file holds, the comparison ends with findings and not with an exception."""

from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.checks import weakening
from scopegate.checks.weakening.claims import Grade, claim_of
from scopegate.code.changed import ChangedCode
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from tests.code.reading import file_change

PIECES = [
    *"()[]{}\"'`#,:;.=|& \t\n\n\né\\",
    *["def test_a(", "class TestA:", "assert ", "    ", "@pytest.mark.skip", "return", "try:", "except:", " or ", "=="],
    *["it('a', () => {", "describe.skip('b',", "expect(a)", ".toBe(", "/*", "//", "func TestA(t) {", 't.Run("a",'],
    *["}{", "#[test]", "fn a() {", "assert!(", "mod a {", '@test "a" {', "<<EOF", "exit 0", "It 'a' {", "@Test"],
    *["void a() {", "it 'a' do", "end", "||", "$(", "1"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
PATHS = "tests/test_a.py a.test.ts a_test.go tests/a.rs e2e/test_a.sh a.Tests.ps1 ATest.java spec/a_spec.rb"
SUBJECTS = st.from_regex(r"x[a-z]{1,5}(\.x[a-z]{1,5}|\[0\])?", fullmatch=True)
VALUES = st.integers(2, 10**6).map(str) | st.from_regex(r"'[a-z <>=(,]{1,20}'", fullmatch=True)
FORMS = {
    Grade.EXACT: "assert S == V|expect(S).toEqual(V)|assertEquals(V, S)|assert_eq!(S, V)|expect(S).to eq(V)"
    "|expect(S).to eq V|expect(S)->toBe(V)|#expect(S == V)|assert_equal V, S",
    Grade.PARTIAL: "assert V in S|expect(S).toContain(V)|expect(S).to include(V)|expect(S)->not->toBe(V)",
    Grade.LOOSE: "assert S is not None|expect(S).toBeDefined()|assertNotNull(S)|expect(S).not_to be_nil"
    "|expect(S)->not->toBeNull()|#expect(S != nil)",
    Grade.VACUOUS: "assert S == S|assert V == V|expect(S)|assert S == V or True|#expect(true)",
}


def findings(path, before, after):
    files = (file_change(path, before, after),)
    return list(weakening.check(Facts(Change("a", "b", "b", files), code=ChangedCode(files))))


@settings(max_examples=60)
@given(TEXTS, TEXTS)
def test_any_code(before, after):
    for path in PATHS.split():
        assert all(finding.evidence for finding in findings(path, before, after))
        assert findings(path, before + "\n", before + "\n") == []


@given(SUBJECTS, VALUES)
def test_every_framework_spells_the_same_claims(subject, value):
    for grade, forms in FORMS.items():
        for form in forms.split("|"):
            claim = claim_of(form.replace("(S", f"({subject}").replace(" S", f" {subject}").replace("V", value))
            assert claim.grade is grade, form
            assert grade is Grade.VACUOUS or claim.subjects == {subject}, form
