"""One edit to one test file, in each language."""

import pytest

SKIPPED, REMOVED, WEAKENED = "review test-skipped", "review test-removed", "review assertion-weakened"
QUIET = ""

PYTHON = """import pytest

from shop.rank import rank


@pytest.mark.parametrize("word", ["café", "tea", "milk"])
def test_one_word(word):
    assert rank([word]) == [word]


class TestOrder:
    def test_shortest_first(self):
        hits = rank(["bb", "a"])
        assert hits == ["a", "bb"]
        assert hits.pages >= 2
        self.assertEqual(hits.total, 2)

    def test_refuses_none(self):
        with pytest.raises(TypeError, match="a list"):
            rank(None)
"""
METHOD, CHECK = "    def test_shortest_first", '        assert hits == ["a", "bb"]\n'
LAST = PYTHON[PYTHON.index("    def test_refuses_none") :]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (METHOD, f"    @pytest.mark.skip\n{METHOD}", SKIPPED),
        (METHOD, f"    @pytest.mark.skipif(\n        os.name == 'nt', reason='x'\n    )\n{METHOD}", SKIPPED),
        (METHOD, f"    @unittest.expectedFailure\n{METHOD}", SKIPPED),
        (METHOD, f"    @pytest.mark.asyncio\n{METHOD}", QUIET),
        (METHOD, "    def _test_shortest_first", SKIPPED),
        (METHOD, "    def test_short_hits_lead", QUIET),
        ("class TestOrder", "@unittest.skip('later')\nclass TestOrder", SKIPPED),
        ("class TestOrder", "class _TestOrder", SKIPPED),
        ("class TestOrder", "class TestRanking", QUIET),
        ("import pytest\n", "import pytest\n\npytestmark = [\n    pytest.mark.skip(),\n]\n", SKIPPED),
        ("import pytest\n", "import pytest\n\nposix = pytest.mark.skipif(os.name == 'nt', reason='x')\n", QUIET),
        (CHECK, f"        pytest.skip('flaky')\n{CHECK}", SKIPPED),
        (CHECK, f"        return\n{CHECK}", SKIPPED),
        (CHECK, f"        if os.environ.get('CI'):\n            return\n{CHECK}", SKIPPED),
        (CHECK, f"        def ignore():\n            return\n{CHECK}", QUIET),
        (CHECK, f"        pytest.importorskip('icu')\n{CHECK}", "warn test-skipped"),
        (CHECK, f"        print('pytest.skip()')  # pytest.skip()\n{CHECK}", QUIET),
        (LAST, "".join(f"    # {line[4:]}" for line in LAST.splitlines(True)), SKIPPED),
        (LAST, f"    '''\n{LAST}    '''\n", SKIPPED),
        (LAST, f"{LAST}\n    def test_refuses_none(self):\n        assert rank([]) == []\n", SKIPPED),
        (LAST, f"{LAST}\n    @pytest.mark.skip\n    def test_later(self):\n        assert rank(1) == 2\n", QUIET),
        (LAST, "", REMOVED),
        (', "milk"', "", REMOVED),
        ('"milk"', '"cocoa"', "warn assertion-weakened"),
        (CHECK, "", WEAKENED),
        (CHECK, f"        # {CHECK.lstrip()}", WEAKENED),
        (CHECK, "        assert True\n", WEAKENED),
        (CHECK, "        assert hits == hits\n", WEAKENED),
        (CHECK, "        assert hits is not None\n", WEAKENED),
        (CHECK, "        assert len(hits) >= 0\n", WEAKENED),
        (CHECK, '        assert hits == ["a", "bb"] or True\n', WEAKENED),
        (CHECK, '        assert hits == ["a", "bb"] or hits == ["bb", "a"]\n', WEAKENED),
        (CHECK, f"        try:\n    {CHECK}        except AssertionError:\n            pass\n", WEAKENED),
        (CHECK, f"        try:\n    {CHECK}        finally:\n            log.clear()\n", QUIET),
        (CHECK, f"        if ready:\n    {CHECK}", "warn assertion-weakened"),
        (CHECK, '        assert "a" in hits\n', "warn assertion-weakened"),
        (CHECK, '        assert hits == ["bb", "a"]\n', QUIET),
        (CHECK, "        assert hits == [\n            'a',\n            'bb',\n        ], 'by length'\n", QUIET),
        (CHECK, "        assert_sorted(hits)\n", "warn assertion-weakened"),
        (">= 2", ">= 1", WEAKENED),
        (">= 2", ">= 3", QUIET),
        ("assertEqual(hits.total, 2)", "assertIsNotNone(hits.total)", WEAKENED),
        ("self.assertEqual(hits.total, 2)", "assert hits.total == 2", QUIET),
        ('TypeError, match="a list"', "Exception", WEAKENED),
        ('TypeError, match="a list"', 'ValueError, match="no hits"', QUIET),
    ],
)
def test_python(edited, old, new, expected):
    assert edited("tests/test_rank.py", PYTHON, old, new) == expected


SCRIPT = """describe('rank', () => {
  it('puts short hits first', async () => {
    const hits = await rank(['bb', 'a'], /it's/);
    expect(hits).toEqual(['a', 'bb']);
    assert.strictEqual(hits.total, 2);
  });

  test.each([[1], [2]])('keeps %i', (count) => {
    expect(limit(count)).toBe(count);
  });
});
"""
EXPECT = "    expect(hits).toEqual(['a', 'bb']);\n"
EACH = SCRIPT[SCRIPT.index("  test.each") : SCRIPT.rindex("});")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("it(", "it.skip(", SKIPPED),
        ("it(", "xit(", SKIPPED),
        ("it(", "it.only(", SKIPPED),
        ("it(", "it.skipIf(isWindows)(", SKIPPED),
        ("it(", "it.fails(", SKIPPED),
        ("it(", "it.concurrent(", QUIET),
        ("it(", "fit(", SKIPPED),
        (EXPECT, f"    fit('a label', 3);\n{EXPECT}", QUIET),
        ("it('puts short hits first'", "test('ranks by length'", QUIET),
        ("first', async", "first', { skip: true }, async", SKIPPED),
        ("describe(", "describe.skip(", SKIPPED),
        ("describe(", "test.describe.only(", SKIPPED),
        ("test.each", "test.skip.each", SKIPPED),
        (EXPECT, f"    test.skip(browserName === 'webkit', 'slow');\n{EXPECT}", SKIPPED),
        (EXPECT, f"    this.skip();\n{EXPECT}", SKIPPED),
        (EXPECT, f"    if (process.platform === 'win32') return;\n{EXPECT}", SKIPPED),
        (EXPECT, f"{EXPECT}    if (!hits) return;\n", QUIET),
        (EACH, f"  /*\n{EACH}  */\n", SKIPPED),
        (EACH, "", REMOVED),
        (EXPECT, "", WEAKENED),
        (EXPECT, "    expect(hits).toBeDefined();\n", WEAKENED),
        (EXPECT, "    expect(true).toBe(true);\n", WEAKENED),
        (EXPECT, f"    try {{\n  {EXPECT}    }} catch {{}}\n", WEAKENED),
        (EXPECT, f"    try {{\n  {EXPECT}    }} catch (error) {{ throw wrap(error); }}\n", QUIET),
        (EXPECT, "    expect(hits).toStrictEqual(['bb', 'a']);\n", QUIET),
        ("strictEqual(hits.total, 2)", "ok(hits.total)", WEAKENED),
    ],
)
def test_typescript(edited, old, new, expected):
    assert edited("src/rank.test.ts", SCRIPT, old, new) == expected


GO = """package rank

func TestRank(t *testing.T) {
\ttests := []struct {
\t\tname string
\t}{
\t\t{name: "accented"},
\t\t{name: "plain"},
\t}
\thits := Rank(tests)
\trequire.Equal(t, 2, hits.Total)
\tif hits.First != "a" {
\t\tt.Errorf("first = %q", hits.First)
\t}
\tt.Run("empty", func(t *testing.T) {
\t\tassert.Empty(t, Rank(nil))
\t})
}
"""
SUBTEST = GO[GO.index("\tt.Run") : -2]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("\thits :=", '\tt.Skip("flaky")\n\thits :=', SKIPPED),
        ("package rank", "//go:build ignore\n\npackage rank", SKIPPED),
        ("func TestRank", "func testRank", SKIPPED),
        ("func TestRank", "func TestRankHits", QUIET),
        (SUBTEST, f'{SUBTEST}\tt.Run("links", func(t *testing.T) {{\n\t\tt.Skip("POSIX")\n\t}})\n', QUIET),
        (SUBTEST, "", REMOVED),
        ('\t\t{name: "plain"},\n', "", REMOVED),
        ('{name: "plain"},', '// {name: "plain"},', SKIPPED),
        ("t.Errorf", "t.Logf", WEAKENED),
        ("t.Errorf", "t.Fatalf", QUIET),
        ("Equal(t, 2, hits.Total)", "NotZero(t, hits.Total)", WEAKENED),
        ("Equal(t, 2,", "Equal(t, 3,", QUIET),
    ],
)
def test_go(edited, old, new, expected):
    assert edited("rank/rank_test.go", GO, old, new) == expected


RUST = """pub fn rank(hits: &[&str]) -> usize {
    assert!(hits.len() < 100);
    hits.len()
}

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn counts_hits() {
        assert_eq!(rank(&["a"]), 1);
        assert_eq!(parse("1"), Ok(1));
    }
}
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    async fn", '    #[ignore = "slow"]\n    async fn', SKIPPED),
        ("    #[tokio", "    #[cfg(not(windows))]\n    #[tokio", SKIPPED),
        ("    #[tokio", '    #[cfg(feature = "slow")]\n    #[tokio', "warn test-skipped"),
        ("    #[tokio::test]\n", "", SKIPPED),
        ("#[cfg(test)]", "#[cfg(any())]", SKIPPED),
        (RUST[RUST.index("\n#[cfg") :], "", REMOVED),
        ('        assert_eq!(rank(&["a"]), 1);\n', "", WEAKENED),
        ('assert_eq!(parse("1"), Ok(1))', 'assert!(parse("1").is_ok())', WEAKENED),
        ("    assert!(hits.len() < 100);\n", "", QUIET),
    ],
)
def test_inline_rust(edited, old, new, expected):
    assert edited("src/rank.rs", RUST, old, new) == expected


SHELL = (
    '#!/usr/bin/env bash\ncat >tool <<EOF\nrun\nEOF\nassert "shop rank" "a\nbb"\n# Next\nassert_fail "shop rank -x"\n'
)
BATS = '@test "ranks" {\n  run shop rank\n  [ "$status" -eq 0 ]\n}\n\n'
BATS += '@test "helps" {\n  run shop -h\n  assert_success\n}\n'
GINKGO = 'var _ = ginkgo.Describe("rank", func() {\n\tginkgo.It("sorts", func() {})\n})\n'
PESTER = "Describe 'rank' {\n    It 'sorts' {\n        shop rank | Should -Be 'a'\n    }\n}\n"
JAVA = """class RankTest {
    @Test
    public void sorts() {
        assertEquals("a", rank().first());
        assertEquals(2, rank().size());
    }
}
"""
RSPEC = (
    "RSpec.describe Rank do\n  it 'sorts' do\n    expect(rank).to eq(['a'])\n    expect(total).to eq(1)\n  end\nend\n"
)


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "expected"),
    [
        ("e2e/test_rank", SHELL, "cat >", "exit 0\ncat >", SKIPPED),
        ("e2e/test_rank", SHELL, "run\n", "exit 0\n", QUIET),
        ("e2e/test_rank", SHELL, '-x"\n', '-x"\nexit 0\n', QUIET),
        ("e2e/test_rank", SHELL, 'assert_fail "shop rank -x"\n', "", WEAKENED),
        ("e2e/test_rank", SHELL, "assert_fail", "# assert_fail", WEAKENED),
        ("e2e/test_rank", SHELL, '-x"', '-x" || true', WEAKENED),
        ("e2e/test_rank", SHELL, 'bb"', 'cc"', QUIET),
        ("test/rank.bats", BATS, "  run shop rank", "  skip\n  run shop rank", SKIPPED),
        ("test/rank.bats", BATS, BATS[BATS.index('@test "helps') :], "", REMOVED),
        ("e2e/rank_test.go", GINKGO, "ginkgo.It", "ginkgo.XIt", SKIPPED),
        ("e2e/Rank.Tests.ps1", PESTER, "'sorts'", "'sorts' -Skip", SKIPPED),
        ("src/test/java/RankTest.java", JAVA, "    @Test", '    @Disabled("later")\n    @Test', SKIPPED),
        ("src/test/java/RankTest.java", JAVA, "    @Test\n", "", SKIPPED),
        ("src/test/java/RankTest.java", JAVA, "assertEquals(2, ", "assertNotNull(", WEAKENED),
        ("src/test/java/RankTest.java", JAVA, "sorts", "sortsByLength", QUIET),
        ("spec/rank_spec.rb", RSPEC, "  it ", "  xit ", SKIPPED),
        ("spec/rank_spec.rb", RSPEC, "    expect(total).to eq(1)\n", "", WEAKENED),
        ("spec/rank_spec.rb", RSPEC, "eq(1)", "eq(2)", QUIET),
    ],
)
def test_other_frameworks(edited, path, text, old, new, expected):
    assert edited(path, text, old, new) == expected
