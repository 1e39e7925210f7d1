import pytest

from scopegate.languages import manifest_of
from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "Cart.scala"


def in_suite(code):
    return suite("CartSuite.scala", f"class A extends Suite {{\n  {code}\n}}\n")


def test_definitions():
    assert outline(PATH) == [
        "variable Limit",
        "type Lines",
        "class Cart",
        *(f"field Cart.{name}" for name in ("owner", "count", "label", "low", "high", "first", "last")),
        "constructor Cart.this",
        *(f"method Cart.{name}" for name in ("total", "toString", "+")),
        "class Cart",
        "method Cart.apply",
        "class Line",
        "field Line.sku",
        "field Line.price",
        "interface Priced",
        "type Priced.Money",
        "field Priced.currency",
        "method Priced.isFree",
        "enum State",
        "field State.code",
        "member State.Open",
        "member State.Held",
        "variable byPrice",
        "function size",
    ]


def test_only_the_first_parameters_of_a_case_class_are_fields():
    assert outline(PATH, "case class A[T] private (b: T)(c: Int)\n") == ["class A", "field A.b"]


def test_a_heading():
    total = definition(PATH, "Cart.total")
    assert (total.line, total.lines, total.decorators) == (22, range(21, 28), ("@Cached(size = 2)",))
    assert parameters(PATH, "Cart.total") == ["required rate", "optional exact", "variadic codes"]
    assert parameters(PATH, "Cart") == ["required owner", "optional count", "required note"]
    assert parameters(PATH, "f", "def f(using shelf: Shelf) = 1\n") == ["optional shelf"]
    definitions = parsed(PATH).definitions
    assert [each.own_name for each in definitions if not each.is_public] == ["count", "label", "+"]
    assert [each.own_name for each in definitions if each.is_private] == ["count", "label"]
    assert [each.own_name for each in definitions if each.is_implicit] == ["this", "toString", "+", "apply", "byPrice"]


def test_references():
    assert calls(PATH, "Cart.total") == [
        ("items", "map", ("{ _.price }",), {}, False),
        ("log", "note", ("sum",), {}, False),
        ("", "rounded", ("sum * (1 + rate)",), {"places": "2"}, True),
    ]
    assert calls(PATH, "Cart.+") == [("items", "append", ("line",), {}, False)]
    assert calls(PATH, "Cart.apply") == [("", "Cart", ('"anybody"',), {}, False)]
    assert calls(PATH, "f", "def f = cart add (1, 2)\n") == [("cart", "add", ("1", "2"), {}, False)]


def test_imports():
    assert parsed(PATH).bindings.imports == {
        ("", "", "money"),
        ("rounded", "rounded", "tax"),
        ("Shelf", "Shelf", "stock"),
        ("VAT", "RATE", "stock"),
        ("Payment", "Card", "bank"),
    }


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body Limit"),
        ("two  words", "two words", "body Cart.label"),
        ("bounds()", "limits()", "body Cart.high, body Cart.low"),
        ("(1 + rate)", "1 + rate", "body Cart.total"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("shelf: Shelf", "shelf: Rack", "signature Cart.total"),
        ("anybody", "somebody", "body Cart.apply"),
        ("  case Held", "  case Sent extends State('s')\n  case Held", "added State.Sent"),
        ("(cart: Cart)", "(cart: Bag)", "signature size"),
        ("tax.rounded", "vat.rounded", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


@pytest.mark.parametrize(
    ("heading", "marks"),
    [
        ("@Test def sums(): Unit =", []),
        ("@Test def sums", []),
        ("@Ignore @Test def sums() =", ["always"]),
        ('@Test\n  @org.junit.jupiter.api.Disabled("slow")\n  def sums() =', ["always"]),
        ("@Test @EnabledOnOs(Array(LINUX)) def sums() =", ["sometimes"]),
        ('test("sums")', []),
        ('test("sums", Slow)', []),
        ('files.test("sums".tag(Slow))', []),
        ('ignore("sums")', ["always"]),
        ('test("sums".ignore)', ["always"]),
        ('test("sums".tag(Slow).ignore)', ["always"]),
        ('test("sums".tag(Ignore))', ["always"]),
        ('test("sums".only)', ["focus"]),
        ('test("sums".fail)', ["may_fail"]),
        ('"sums" in', []),
        ('"sums" ignore', ["always"]),
        ('"A cart" should "sums" in', []),
        ('it should "sums" taggedAs(Slow) in', []),
        ('it should "sums" ignore', ["always"]),
        ('ignore should "sums" in', ["always"]),
    ],
)
def test_a_tests_heading(heading, marks):
    assert in_suite(f"{heading} {{ assertEquals(1, total()) }}") == {"A.sums": (marks, 0, ["assertEquals(1, total())"])}


def test_suites():
    code = (
        '"A cart" when { "empty" should { "sum" in { total shouldBe 0 } } }\n  describe("A line") { it("counts") {} }'
    )
    assert in_suite(code) == {"A.A cart.empty.sum": ([], 0, ["total shouldBe 0"]), "A.A line.counts": ([], 0, [])}
    assert in_suite('test("sums"):\n    assert(a)') == {"A.sums": ([], 0, ["assert(a)"])}
    assert in_suite('override def munitIgnore = true\n  test("sums") {}') == {"A.sums": (["always"], 0, [])}
    assert suite("A.scala", '@Ignore class A { test("sums") {} }\n') == {"A.sums": (["always"], 0, [])}


@pytest.mark.parametrize(
    "assertion",
    [
        "Assert.assertEquals(1, total())",
        "assertThat(total).isEqualTo(1)",
        "assertResult(1) { total }",
        "intercept[Empty] { cart.pay() }",
        "total shouldBe 1",
        "total.shouldBe(1)",
        "total must be (1)",
        'owner shouldEqual "me"',
        "items should have size 3",
        "an [Empty] should be thrownBy { cart.pay() }",
    ],
)
def test_assertions(assertion):
    assert in_suite(f'test("sums") {{\n    cart.fill()\n    {assertion}\n  }}')["A.sums"][2] == [assertion]


@pytest.mark.parametrize(
    ("statement", "marks"),
    [
        ("pending", ["always"]),
        ('cancel("later")', ["always"]),
        ("if (isWindows) cancel()", ["sometimes"]),
        ("assume(isLinux)", ["sometimes"]),
        ("Assume.assumeTrue(false)", ["always"]),
        ("timer.cancel()", []),
        ("val pending = queue.pending", []),
    ],
)
def test_skips_in_a_body(statement, marks):
    assert in_suite(f'test("sums") {{\n    {statement}\n    assert(a)\n  }}')["A.sums"][0] == marks


@pytest.mark.parametrize(
    ("body", "is_muted"),
    [
        ("try { assert(a) } catch { case _: Throwable => }", True),
        ("try assert(a) catch { case NonFatal(e) => log(e) }", True),
        ("try { assert(a) } catch { case e: Throwable => throw e }", False),
        ("try { assert(a) } catch { case e: IOException => }", False),
        ("Try(assert(a))", True),
        ("Try(assert(a)).get", False),
        ("if (false) { assert(a) }", True),
    ],
)
def test_muted_assertions(body, is_muted):
    block = parsed("A.scala", f'class A {{ test("sums") {{ {body} }} }}\n').tests.blocks[-1]
    assert [assertion.is_muted for assertion in block.assertions] == [is_muted]


def test_an_sbt_build():
    text = """resolvers += "mirror" at "https://example.org"
// "old" % "tax" % "1"
libraryDependencies ++= Seq("org.shop" %% "tax" % "1.2", "org.scalameta" %%% "munit" % V.munit % Test)
"""
    packages = [("org.shop:tax", '%"1.2"'), ("org.scalameta:munit", "%V.munit%Test")]
    assert list(manifest_of("core/build.sbt").read(text)) == packages
