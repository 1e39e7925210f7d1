"""Whatever a file holds, the comparison ends with findings and not with an exception."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.checks import weakening
from scopegate.checks.weakening.claims.frameworks import KNOWN
from scopegate.checks.weakening.claims.runner import claims_of
from scopegate.code.changed import ChangedCode
from scopegate.model.change import Change
from scopegate.model.facts import Facts
from tests.code.reading import SAMPLES, file_change, parsed

PIECES = [
    *"()[]{}\"'`#,:;.=|& \t\n\n\né\\",
    *["def test_a(", "class TestA:", "assert ", "    ", "@pytest.mark.skip", "return", "try:", "except:", " or ", "=="],
    *["it('a', () => {", "describe.skip('b',", "expect(a)", ".toBe(", "/*", "//", "func TestA(t) {", 't.Run("a",'],
    *["}{", "#[test]", "fn a() {", "assert!(", "mod a {", '@test "a" {', "<<EOF", "exit 0", "It 'a' {", "@Test"],
    *["void a() {", "it 'a' do", "end", "||", "$(", "1"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
PATHS = "tests/test_a.py a.test.ts a_test.go tests/a.rs e2e/test_a.sh a.Tests.ps1 ATest.java spec/a_spec.rb"
SPELLINGS = {
    "test_a.py": "def test_a():\n    got = rank(V)\n    assert got == V",
    "a.test.ts": "it('a', () => { const got = rank(V); expect(got).toEqual(V) })",
    "a_test.go": "package a\nfunc TestA(t *testing.T) { got := rank(V); require.Equal(t, V, got) }",
    "a.rs": "#[test] fn a() { let got = rank(V); assert_eq!(got, V); }",
    "ATest.java": "class A { @Test void a() { var got = rank(V); assertThat(got).isEqualTo(V); } }",
    "ATest.kt": "class A {\n@Test fun a() {\nval got = rank(V)\ngot shouldBe V\n}\n}",
    "ATest.scala": "class A {\n@Test def a() = {\nval got = rank(V)\nassertEquals(V, got)\n}\n}",
    "ATests.cs": "class A { [Fact] public void A1() { var got = rank(V); Assert.Equal(V, got); } }",
    "ATest.php": "<?php it('a', function () { $got = rank(V); expect($got)->toEqual(V); });",
    "a_spec.rb": "it 'a' do\ngot = rank(V)\nexpect(got).to eq V\nend",
    "ATests.swift": "@Test func a() {\nlet got = rank(V)\n#expect(got == V)\n}",
    "a_test.cc": "TEST(A, B) { auto got = rank(V); EXPECT_EQ(got, V); }",
}
STATEMENTS = [
    *["x = [x, x]", "x = f(x, *x, **x)", "x = x + x", "x, *y = x", "x[x] = x", "x.append(x)", "f = lambda: f()"],
    *["assert x == y", "assert all(x for x in x)", "assert not x or y", "expect().toBe()", "raises()", "assert_x()"],
    *["for x in x: x = [x]", "while x: x = x", "while True: pass", "if x: return", "with x as y: yield", "del x.y"],
    *["def f(x=x): return f(x)", "class x(x): pass", "x = x()", "x = {x: x}", "x = range(9)[::0]", "x = 1e999 % 0"],
    *["with raises(x): f()", "x = x if y else [x]", "assert x == approx()", "x = zip(x, x)", "test_a()", "raise"],
]


def findings(path, before, after):
    files = (file_change(path, before, after),)
    return list(weakening.check(Facts(Change("a", "b", "b", files), code=ChangedCode(files))))


@settings(max_examples=60)
@given(TEXTS, TEXTS)
def test_any_code(before, after):
    for path in PATHS.split():
        assert all(finding.evidence for finding in findings(path, before, after))
        assert findings(path, before + "\n", before + "\n") == []


@settings(max_examples=150)
@given(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=12), st.integers(0, 11))
def test_any_statements(statements, dropped):
    before, after = (
        "def test_a():\n    " + "\n    ".join(["x = 1", *each]) for each in (statements, statements[dropped:])
    )
    assert all(finding.evidence for finding in findings("tests/test_a.py", before, after))
    assert findings("tests/test_a.py", before, before.replace("\n", "  # why\n")) == []


@pytest.mark.parametrize(
    "line", ["x = [x, x]", "if y(): x = x.a", "x = x + x", "x = x if y() else not x", "x = f(x, x)"]
)
def test_a_value_that_doubles_on_each_line_is_cut_short(line):
    before = "def test_a():\n    x = [g()]\n" + f"    {line}\n" * 200 + "    assert h(x) == x\n"
    assert findings("tests/test_a.py", before, before.replace("assert h(x) == x", "h(x)"))


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_can_be_followed(name):
    for block in parsed(name).tests.blocks:
        assert all(claim.site is None or claim.site.line > 0 for claim in claims_of(block))


def statements_in(path, text):
    return {claim.statement for claim in claims_of(parsed(path, text).tests.blocks[-1])}


@settings(max_examples=5)
@given(st.integers(2, 10**6).map(str) | st.from_regex(r'"[a-z <>=(,]{1,20}"', fullmatch=True))
def test_every_language_spells_the_same_claim(value):
    read = {path: statements_in(path, text.replace("V", value)) for path, text in SPELLINGS.items()}
    assert len(read["test_a.py"]) == 1
    assert [path for path in read if read[path] != read["test_a.py"]] == []


@pytest.mark.parametrize("matcher", KNOWN["matchers"], ids=lambda matcher: matcher["same_as"])
def test_the_examples_of_each_matcher(matcher):
    def read(code):
        is_script = code.startswith(("expect", "assert.")) and "lambda" not in code
        if is_script:
            return statements_in("a.test.js", f"it('a', () => {{ {code} }})")
        return statements_in("test_a.py", f"import re\ndef test_a():\n    {code}")

    assert read(matcher["same_as"])
    assert [code for code in matcher["examples"] if read(code) != read(matcher["same_as"])] == []
