"""One edit to one test file in Scala, from a commit to a verdict."""

import pytest

SKIPPED, REMOVED, WEAKENED = "review test-skipped", "review test-removed", "review assertion-weakened"
QUIET = ""

SCALA = """package shop

class CartTest {
  @Test def sums(): Unit = {
    assertEquals(41, cart.total)
    assertTrue(cart.isOpen)
  }
}

class LineSpec extends AnyFlatSpec {
  "A line" should "know its price" in {
    Line("tea", 3).price shouldBe 3
  }
}

class BankSuite extends munit.FunSuite {
  test("charges") {
    assertEquals(bank.charge(2), Paid)
  }
}
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("@Test", "@Ignore @Test", SKIPPED),
        ("@Test", '@Disabled("later")\n  @Test', SKIPPED),
        ("class CartTest", "@Ignore\nclass CartTest", SKIPPED),
        ('" in {', '" ignore {', SKIPPED),
        ('"charges"', '"charges".ignore', SKIPPED),
        ('  test("charges") {\n    assertEquals(bank.charge(2), Paid)\n  }\n', "", REMOVED),
        ("assertEquals(41, ", "assertNotNull(", WEAKENED),
        ("assertTrue(cart.isOpen)", "assertTrue(true)", WEAKENED),
        ("    assertTrue(cart.isOpen)\n", "", WEAKENED),
        ("shouldBe 3", "should not be null", WEAKENED),
        ('"A line" should', 'behavior of "A line"\n  it should', QUIET),
        ('"charges"', '"charges".tag(Slow)', QUIET),
        ('" in {', '" taggedAs Slow in {', QUIET),
        ("(41, cart.total)", "(\n      41,\n      cart.total,\n    )", QUIET),
    ],
)
def test_scala(edited, old, new, expected):
    assert edited("src/test/scala/shop/CartTest.scala", SCALA, old, new) == expected
