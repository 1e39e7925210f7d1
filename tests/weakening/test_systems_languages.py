"""Go, Rust and C++: what only a syntax tree tells apart."""

import pytest

QUIET, SKIPPED, REMOVED, WEAKENED = "", "review test-skipped", "review test-removed", "review assertion-weakened"

GO = (
    "cart_test.go",
    """package shop

func TestTotal(check *testing.T) {
	rows := load()
	require.Len(check, rows, 2)
}

var _ = Describe("cart", func() {
	It("adds", Label("fast"), func() { Expect(total()).To(Equal(1)) })
})
""",
)
RUST = (
    "src/cart.rs",
    """#[cfg(test)]
mod fakes;

pub fn total(n: u8) -> u8 {
    assert!(n < 100);
    n
}

#[cfg(test)]
mod tests {
    #[rstest]
    #[case(1)]
    #[case(2)]
    fn adds(#[case] n: u8) {
        assert_eq!(total(n), n);
    }
}
""",
)
EMPTY = "TEST(Empty, Adds) {\n  EXPECT_TRUE(Cart().empty());\n}\n"
GOOGLE = "tests/cart_test.cc", "TEST(Cart, Adds) {\n  EXPECT_EQ(total(), 1);\n  EXPECT_EQ(size(), 2);\n}\n\n" + EMPTY
SECTION = '  SECTION("empty") {\n    CHECK_THROWS(first());\n  }\n'
CATCH = "tests/test_cart.cpp", f'TEST_CASE("adds", "[cart]") {{\n  REQUIRE(total() == 1);\n{SECTION}}}\n'


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        (GO, "\trows :=", "\tcheck.Skip()\n\trows :=", SKIPPED),
        (GO, "\trows :=", '\tcheck.\n\t\tSkipf("later")\n\trows :=', SKIPPED),
        (GO, "\trequire", "\trows.Skip(1)\n\trequire", "warn assertion-weakened"),
        (GO, 'Label("fast")', 'Label("fast"), Pending', SKIPPED),
        (GO, 'Label("fast")', 'Label("Pending")', QUIET),
        (RUST, "    #[rstest]", "    #[cfg_attr(\n        all(),\n        ignore\n    )]\n    #[rstest]", SKIPPED),
        (RUST, "    #[rstest]", "    #[cfg(windows)]\n    use std::os::windows;\n\n    #[rstest]", QUIET),
        (RUST, "    #[case(2)]\n", "", REMOVED),
        (RUST, "        assert_eq", "        #[cfg(any())]\n        assert_eq", WEAKENED),
        (RUST, "    assert!(n < 100);\n", "", QUIET),
        (GOOGLE, "Cart, Adds", "Cart, DISABLED_Adds", SKIPPED),
        (GOOGLE, "Cart, Adds", "DISABLED_Cart, Adds", SKIPPED),
        (GOOGLE, "  EXPECT_EQ(total", '  GTEST_SKIP() << "later";\n  EXPECT_EQ(total', SKIPPED),
        (GOOGLE, EMPTY, f"#if 0\n{EMPTY}#endif\n", SKIPPED),
        (GOOGLE, EMPTY, "", REMOVED),
        (GOOGLE, "  EXPECT_EQ(size(), 2);\n", "", WEAKENED),
        (GOOGLE, "size(), 2", "size(DISABLED_ITEMS), 2", "warn assertion-weakened"),
        (CATCH, '"[cart]"', '"[cart][.]"', SKIPPED),
        (CATCH, '"[cart]"', '"[cart][fast]"', QUIET),
        (CATCH, SECTION, "", REMOVED),
    ],
)
def test_one_edit(edited, file, old, new, expected):
    assert edited(*file, old, new) == expected
