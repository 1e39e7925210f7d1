"""A function `rank` and its test, in each language with a grammar."""

from typing import NamedTuple


class Project(NamedTuple):
    """`function` has a place for statements, `branch` for a condition and a value, and `test` for set-up."""

    path: str
    function: str
    branch: str
    test_path: str
    test: str
    parameter: str = "hits"

    def source(self, statements=""):
        return self.function.replace("BODY", statements)

    def returning(self, value, condition):
        return self.source(self.branch.replace("CONDITION", condition).replace("VALUE", value))

    def tests(self, set_up="", given="15", expected="77"):
        return self.test.replace("SET_UP", set_up).replace("GIVEN", given).replace("EXPECTED", expected)

    @property
    def files(self):
        return {self.path: self.source(), self.test_path: self.tests()}


BRACED = "if (CONDITION) { return VALUE; }"
PROJECTS = {
    "python": Project(
        "shop.py",
        "def rank(hits):\n    BODY\n    return score(hits)\n",
        "if CONDITION:\n        return VALUE",
        "tests/test_shop.py",
        "import shop\n\n\ndef test_rank():\n    SET_UP\n    assert shop.rank(GIVEN) == EXPECTED\n",
    ),
    "javascript": Project(
        "src/shop.ts",
        "export function rank(hits: number) {\n  BODY\n  return score(hits);\n}\n",
        BRACED,
        "src/shop.test.ts",
        'import * as shop from "./shop";\n\nit("orders", () => {\n  SET_UP\n'
        "  expect(shop.rank(GIVEN)).toBe(EXPECTED);\n});\n",
    ),
    "go": Project(
        "shop/shop.go",
        "package shop\n\nfunc rank(hits int) int {\n\tBODY\n\treturn score(hits)\n}\n",
        "if CONDITION {\n\t\treturn VALUE\n\t}",
        "shop/all_test.go",
        "package shop\n\nfunc TestRank(t *testing.T) {\n\tSET_UP\n"
        "\tif got := shop.rank(GIVEN); got != EXPECTED {\n\t\tt.Fatal(got)\n\t}\n}\n",
    ),
    "rust": Project(
        "src/shop.rs",
        "pub fn rank(hits: u32) -> u32 {\n    BODY\n    score(hits)\n}\n",
        "if CONDITION { return VALUE; }",
        "tests/shop.rs",
        "#[test]\nfn ranks() {\n    SET_UP\n    assert_eq!(shop::rank(GIVEN), EXPECTED);\n}\n",
    ),
    "java": Project(
        "src/main/java/Shop.java",
        "public class Shop {\n  public int rank(int hits) {\n    BODY\n    return score(hits);\n  }\n}\n",
        BRACED,
        "src/test/java/ShopTest.java",
        "class ShopTest {\n  @Test\n  void ranks() {\n    SET_UP\n"
        "    assertEquals(EXPECTED, shop.rank(GIVEN));\n  }\n}\n",
    ),
    "kotlin": Project(
        "src/main/kotlin/Shop.kt",
        "fun rank(hits: Int): Int {\n    BODY\n    return score(hits)\n}\n",
        "if (CONDITION) return VALUE",
        "src/test/kotlin/ShopTest.kt",
        "class ShopTest {\n    @Test\n    fun ranks() {\n        SET_UP\n"
        "        assertEquals(EXPECTED, shop.rank(GIVEN))\n    }\n}\n",
    ),
    "scala": Project(
        "src/main/scala/Shop.scala",
        "object Shop {\n  def rank(hits: Int): Int = {\n    BODY\n    score(hits)\n  }\n}\n",
        "if (CONDITION) return VALUE",
        "src/test/scala/ShopTest.scala",
        'class ShopTest extends AnyFunSuite {\n  test("ranks") {\n    SET_UP\n'
        "    assert(shop.rank(GIVEN) == EXPECTED)\n  }\n}\n",
    ),
    "csharp": Project(
        "src/Shop.cs",
        "public class Shop\n{\n    public int rank(int hits)\n    {\nBODY\n        return Score(hits);\n    }\n}\n",
        BRACED,
        "tests/ShopTests.cs",
        "public class ShopTests\n{\n    [Fact]\n    public void Ranks()\n    {\n        SET_UP\n"
        "        Assert.Equal(EXPECTED, shop.rank(GIVEN));\n    }\n}\n",
    ),
    "php": Project(
        "src/Shop.php",
        "<?php\nclass Shop {\n  public function rank($hits) {\n    BODY\n    return score($hits);\n  }\n}\n",
        BRACED,
        "tests/ShopTest.php",
        "<?php\nclass ShopTest extends TestCase {\n  public function testRank() {\n    SET_UP\n"
        "    $this->assertSame(EXPECTED, $shop->rank(GIVEN));\n  }\n}\n",
        "$hits",
    ),
    "ruby": Project(
        "lib/shop.rb",
        "class Shop\n  def rank(hits)\n    BODY\n    score(hits)\n  end\nend\n",
        "return VALUE if CONDITION",
        "spec/shop_spec.rb",
        'describe Shop do\n  it "orders" do\n    SET_UP\n    expect(shop.rank(GIVEN)).to eq(EXPECTED)\n  end\nend\n',
    ),
    "swift": Project(
        "Sources/Shop/Shop.swift",
        "public func rank(_ hits: Int) -> Int {\nBODY\n    return score(hits)\n}\n",
        "if CONDITION { return VALUE }",
        "Tests/ShopTests/ShopTests.swift",
        "final class ShopTests: XCTestCase {\n    func testRank() {\n        SET_UP\n"
        "        XCTAssertEqual(rank(GIVEN), EXPECTED)\n    }\n}\n",
    ),
    "c": Project(
        "src/shop.cpp",
        "int rank(int hits) {\nBODY\n  return score(hits);\n}\n",
        BRACED,
        "tests/shop_test.cpp",
        "TEST(Shop, Ranks) {\n  SET_UP\n  EXPECT_EQ(rank(GIVEN), EXPECTED);\n}\n",
    ),
}


def found(repo, rule, before, after, title="Fix the order"):
    """The findings of a rule, as (path, symbol)."""
    return [(each.path, each.symbol) for each in repo.base(before).change(after).findings(rule, title=title)]
