"""One edit to one test file in Java, Kotlin or C#, from a commit to a verdict."""

import pytest

SKIPPED, REMOVED, WEAKENED = "review test-skipped", "review test-removed", "review assertion-weakened"
QUIET = ""

JAVA = """package shop;

class CartTest {
    @Test
    void sums() {
        Cart cart = Carts.withTwoLines();
        assertEquals(41, cart.total());
        assertThat(cart.lines()).hasSize(2);
        verify(bank).charge(41);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void holds(int count) {
        assertEquals(count, Carts.of(count).size());
    }

    @Nested
    class WhenEmpty {
        @Test(timeOut = 1)
        void refusesToPay() {
            assertThrows(EmptyCart.class, () -> new Cart().pay());
        }
    }
}
"""
EQUALS, SIZE = "assertEquals(41, cart.total());", "assertThat(cart.lines()).hasSize(2);"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("@Test\n", '@Test @org.junit.jupiter.api.Disabled("later")\n', SKIPPED),
        ("class CartTest", "@Disabled\nclass CartTest", SKIPPED),
        ("timeOut = 1", "timeOut = 1, enabled = false", SKIPPED),
        ("void sums", "private void sums", SKIPPED),
        ("@Nested\n", "\n", SKIPPED),
        (EQUALS, f"assumeTrue(false);\n{EQUALS}", SKIPPED),
        ("timeOut = 1", "timeOut = 2, enabled = true", QUIET),
        ("@Test\n", "@ParameterizedTest\n    @EnumSource(Size.class)\n", QUIET),
        ("@Test\n", '@Test\n    @DisplayName("is never @Disabled")\n', QUIET),
        ("1, 2, 3", "1, 2", REMOVED),
        ("1, 2, 3", "1, 2, 4", QUIET),
        ("verify(bank).charge(41);", "", WEAKENED),
        ("hasSize(2)", "isNotNull()", WEAKENED),
        (EQUALS, f"try {{ {EQUALS} }} catch (AssertionError ignored) {{ }}", WEAKENED),
        (EQUALS, "assertThat(cart.total()).isEqualTo(41);", QUIET),
        (f"{EQUALS}\n        {SIZE}", f"assertAll(() -> {EQUALS[:-1]}, () -> {SIZE[:-1]});", QUIET),
    ],
)
def test_java(edited, old, new, expected):
    assert edited("src/test/java/shop/CartTest.java", JAVA, old, new) == expected


KOTLIN = """package shop

class CartTest {
    @Test
    fun `sums its lines`() {
        val cart = withTwoLines()
        assertEquals(41, cart.total())
        assertFailsWith<Paid> { cart.payTwice() }
    }
}

class LineSpec : FunSpec({
    test("knows its price") {
        val line = Line("tea", 3)
        line.price shouldBe 3
        line.name.shouldStartWith("t")
    }
    test("is never free") {
        shouldThrow<Free> { Line("tea", 0) }
    }
})
"""
PRICE = 'test("knows its price")'


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("@Test\n", "@Ignore @Test\n", SKIPPED),
        ("@Test\n", "\n", SKIPPED),
        (PRICE, f"x{PRICE}", SKIPPED),
        (PRICE, 'test("!knows its price")', SKIPPED),
        (PRICE, 'test("f:knows its price")', SKIPPED),
        (PRICE, f"{PRICE}.config(invocations = 2, enabled = false)", SKIPPED),
        (PRICE, f"{PRICE}.config(invocations = 2)", QUIET),
        (PRICE, 'test("has a price")', QUIET),
        ("sums its lines", "adds up", QUIET),
        ('    test("is never free") {\n        shouldThrow<Free> { Line("tea", 0) }\n    }\n', "", REMOVED),
        ("assertFailsWith<Paid> { cart.payTwice() }", "", WEAKENED),
        ("line.price shouldBe 3", "", WEAKENED),
        ("line.price shouldBe 3", "line.price.shouldNotBeNull()", WEAKENED),
        ("assertEquals(41, cart.total())", "cart.total() shouldBe 41", QUIET),
    ],
)
def test_kotlin(edited, old, new, expected):
    assert edited("src/test/kotlin/shop/CartTest.kt", KOTLIN, old, new) == expected


CSHARP = """namespace Shop.Tests;

public class CartTests
{
    [Fact(DisplayName = "sums")]
    public void Sums()
    {
        var cart = Carts.WithTwoLines();
        Assert.Equal(41, cart.Total());
        cart.Lines.Should().HaveCount(2);
        cart.Owner.ShouldBe("guest");
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    public void Holds(int count) => Assert.Equal(count, Carts.Of(count).Size);

    [TestMethod]
    public async Task RefusesToPay()
    {
        await Assert.ThrowsAsync<EmptyCart>(() => new Cart().Pay());
    }
}
"""
EQUAL, LAST = "Assert.Equal(41, cart.Total());", CSHARP[CSHARP.index("    [TestMethod]") : -2]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"sums")', '"sums", Skip = "slow")', SKIPPED),
        ("[TestMethod]", "[TestMethod, Ignore]", SKIPPED),
        ("[TestMethod]", "", SKIPPED),
        ("[InlineData(2)]", '[InlineData(2, Skip = "slow")]', SKIPPED),
        ("public class", '[Ignore("later")]\npublic class', SKIPPED),
        (EQUAL, f"Assert.Inconclusive();\n{EQUAL}", SKIPPED),
        (LAST, f"#if false\n{LAST}#endif\n", REMOVED),
        (EQUAL, f"\n#if false\n{EQUAL}\n#endif", WEAKENED),
        ("[Fact(", "[WindowsFact(", "warn test-skipped"),
        ("[Fact(", "[InlineData(1)]\n    [Theory(", QUIET),
        ("[TestMethod]", "[DataTestMethod]\n    [DataRow(1)]", QUIET),
        ("[TestMethod]", "[Test]", QUIET),
        ("    [InlineData(2)]\n", "", REMOVED),
        ("[InlineData(1)]\n    [InlineData(2)]", "[InlineData(1), InlineData(2)]", QUIET),
        ("[InlineData(1)]\n    [InlineData(2)]", "[MemberData(nameof(Counts))]", QUIET),
        ('cart.Owner.ShouldBe("guest");', "", WEAKENED),
        ('ShouldBe("guest")', "ShouldNotBeNull()", WEAKENED),
        ("HaveCount(2)", "NotBeNull()", WEAKENED),
        (EQUAL, "Assert.NotNull(cart.Total());", WEAKENED),
        (EQUAL, f"try {{ {EQUAL} }} catch {{ }}", WEAKENED),
        (EQUAL, "cart.Total().Should().Be(41);", QUIET),
        (EQUAL, "cart.Total().ShouldBe(41);", QUIET),
        ("cart.Lines.Should().HaveCount(2)", "Assert.Equal(2, cart.Lines.Count)", QUIET),
    ],
)
def test_csharp(edited, old, new, expected):
    assert edited("tests/Shop.Tests/CartTests.cs", CSHARP, old, new) == expected
