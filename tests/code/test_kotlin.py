import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.languages.kotlin.respelling import respelled
from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "Cart.kt"


def one_test(heading, body="assertEquals(1, total())"):
    """The marks, number of cases and assertions of one function, or None if it is no test."""
    text = f"class CartTest {{\n{heading} fun `it sums`() {{\n{body}\n}}\n}}\n"
    return suite("CartTest.kt", text).get("CartTest.it sums")


def test_definitions():
    assert outline(PATH) == [
        "variable LIMIT",
        "type Lines",
        "class Cart",
        *(f"field Cart.{name}" for name in ("owner", "count", "isEmpty", "log", "label")),
        "constructor Cart.constructor",
        *(f"method Cart.{name}" for name in ("total", "toString", "plus", "empty")),
        "enum State",
        "field State.code",
        "member State.OPEN",
        "member State.PAID",
        "method State.PAID.isFinal",
        "method State.isFinal",
        "interface Priced",
        "method Priced.total",
        "class Line",
        "field Line.sku",
        "class Registry",
        "field Registry.carts",
        "method List.second",
        "field Cart.size",
        "function two words",
    ]


def test_a_heading():
    total = definition(PATH, "Cart.total")
    assert (total.line, total.lines, total.decorators) == (36, range(35, 41), ("@Cached(size = 2)",))
    assert parameters(PATH, "Cart.total") == ["required rate", "optional exact", "variadic codes"]
    assert parameters(PATH, "Cart") == ["required owner", "optional count", "required note"]
    hidden = [each.name for each in parsed(PATH).definitions if not each.is_public]
    assert hidden == ["Cart.count", "Cart.log", "List.second", "two words"]
    implicit = [each.own_name for each in parsed(PATH).definitions if each.is_implicit]
    assert implicit == ["constructor", "toString", "plus", "isFinal"]


def test_references():
    assert calls(PATH, "Cart.total")[1:] == [
        ("items", "sumOf", ("{ it.price }",), {}, False),
        ("log", "note", ("sum", '{ "of $owner" }'), {}, False),
        ("", "rounded", ("sum * (1 + rate)",), {"places": "2"}, True),
    ]
    assert calls("A.kt", "f", "fun f() = cart holds 2\n") == [("cart", "holds", ("2",), {}, False)]


def test_imports():
    bindings = parsed(PATH).bindings
    assert bindings.imports == {
        ("", "", "shop.money"),
        ("VAT", "RATE", "shop.tax.RATE"),
        ("rounded", "rounded", "shop.tax.rounded"),
    }
    assert [parsed(PATH).line_at(span.start) for span in bindings.statements] == [3, 5, 6, 7]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body LIMIT"),
        ("LIMIT =", "LIMIT: Long =", "signature LIMIT"),
        ("count == 0", "count <= 0", "body Cart.isEmpty"),
        ('"cart"', '"basket"', "body Cart.log"),
        ("two  words", "two words", "body Cart.label"),
        ("private set", "internal set", "body Cart.label"),
        ("    init {", "    val key = 1\n\n    init {", "added Cart.key"),
        ("OPEN('o'),", "OPEN('o'),\n    SENT('s'),", "added State.SENT"),
        ("tries = 3", "tries = 4", "body Cart"),
        ('"nobody"', '"anybody"', "body Cart.empty"),
        ("(1 + rate)", "1 + rate", "body Cart.total"),
        ("places = 2)", "\n            places = 2,\n        )", "cosmetic Cart.total"),
        ("Boolean = false", "Boolean = true", "signature Cart.total"),
        ("note: String", "note: String?", "signature Cart"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("this[1]", "get(1)", "body List.second"),
        ("tax.rounded", "vat.rounded", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


@pytest.mark.parametrize(
    ("heading", "marks", "cases"),
    [
        ("@Test", [], 0),
        ("@kotlin.test.Test", [], 0),
        ("@Ignore @Test", ["always"], 0),
        ("@[Test Ignore]", ["always"], 0),
        ('@Test @Disabled("slow")', ["always"], 0),
        ("@Test(timeOut = 1, enabled = false)", ["always"], 0),
        ("@Test @EnabledOnOs(LINUX)", ["sometimes"], 0),
        ("@ParameterizedTest @ValueSource(ints = [1, 2, 3])", [], 3),
        ('@ParameterizedTest @CsvSource("a, 1", "b, 2")', [], 2),
    ],
)
def test_a_tests_heading(heading, marks, cases):
    assert one_test(heading) == (marks, cases, ["assertEquals(1, total())"])


@pytest.mark.parametrize("heading", ["", "@BeforeTest", "@Test private"])
def test_what_no_runner_calls_is_no_test(heading):
    assert one_test(heading) is None


@pytest.mark.parametrize(
    "assertion",
    [
        "assertThat(cart.total()).isEqualTo(1)",
        "assertFailsWith<Empty> { cart.pay() }",
        'assertFailsWith<Empty>("why") { cart.pay() }',
        "assertIs<Paid>(cart.state)",
        "shouldThrow<Empty> { cart.pay() }",
        "cart.total() shouldBe 1",
        "cart should beEmpty()",
        "cart.owner.shouldBeNull()",
        "verify(bank).charge(1)",
        "verify(exactly = 2) { bank.charge(1) }",
    ],
)
def test_assertions(assertion):
    assert one_test("@Test", f"cart.fill()\n{assertion}")[2] == [assertion]


@pytest.mark.parametrize(
    ("statement", "marks"),
    [
        ("assumeTrue(isLinux())", ["sometimes"]),
        ("Assume.assumeTrue(false)", ["always"]),
        ("if (true) return", ["sometimes"]),
        ("return", ["always"]),
        ("val cart = find() ?: return", []),
        ("items.forEach { return@forEach }", []),
    ],
)
def test_skips_in_a_body(statement, marks):
    assert one_test("@Test", f"{statement}\nassertTrue(a)")[0] == marks


KOTEST = """
class CartSpec : FunSpec({
    val cart = Cart()
    context("a cart") {
        test("sums") { cart.total() shouldBe 1 }
        xtest("pays") { }
        test("!ships") { }
        test("f:rounds") { }
        test("waits").config(timeout = 1.seconds, enabled = false) { }
    }
    xdescribe("a line") {
        it("counts") { }
    }
    "an order" should {
        "close" { }
        "open".config(enabledIf = { isLinux }) { }
    }
    "a bill" - {
        "prints" { }
    }
})
"""


def test_kotest():
    assert suite("CartSpec.kt", KOTEST) == {
        "CartSpec.a cart.sums": ([], 0, ["cart.total() shouldBe 1"]),
        "CartSpec.a cart.pays": (["always"], 0, []),
        "CartSpec.a cart.!ships": (["always"], 0, []),
        "CartSpec.a cart.f:rounds": (["focus"], 0, []),
        "CartSpec.a cart.waits": (["always"], 0, []),
        "CartSpec.a line.counts": (["always"], 0, []),
        "CartSpec.an order.close": ([], 0, []),
        "CartSpec.an order.open": (["sometimes"], 0, []),
        "CartSpec.a bill.prints": ([], 0, []),
    }
    assert edited("CartSpec.kt", "shouldBe 1", "shouldBe 2", KOTEST) == "body CartSpec.a cart.sums"
    assert edited("CartSpec.kt", "Cart()", "Cart(1)", KOTEST) == "body CartSpec.cart"


@pytest.mark.parametrize(
    ("body", "is_muted"),
    [
        ("try { assertTrue(a) } catch (e: AssertionError) {}", True),
        ("try { assertTrue(a) } catch (e: Throwable) { throw e }", False),
        ("try { assertTrue(a) } catch (e: Exception) {}", False),
        ("runCatching { assertTrue(a) }", True),
        ("runCatching { assertTrue(a) }.getOrThrow()", False),
        ("if (false) { assertTrue(a) }", True),
    ],
)
def test_muted_assertions(body, is_muted):
    block = parsed("T.kt", f"class T {{\n@Test fun sums() {{\n{body}\n}}\n}}\n").tests.blocks[-1]
    assert [assertion.is_muted for assertion in block.assertions] == [is_muted]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("class A { fun b() {} }", ["class A", "method A.b"]),
        ("interface A { val b: Int }", ["interface A", "field A.b"]),
        ("class A<T>\n@Inject internal constructor(val b: T)", ["class A", "field A.b"]),
        ("class A\r\ninternal actual constructor(val b: Int)", ["class A", "field A.b"]),
        ("@Serial(1)\nenum class A {\nB\n}", ["enum A", "member A.B"]),
        ("@Retention(SOURCE)\nannotation class A", ["class A"]),
        ("@OptIn(X::class)\nactual class A {\nvar b = 1\n}", ["class A", "field A.b"]),
        ('class A {\nval b\n  @JvmName("c")\n  get() = 1\n}', ["class A", "field A.b"]),
        ("class A {\nvar b = 1\n  @Inject set\nval c = 2\n}", ["class A", "field A.b", "field A.c"]),
        ("fun a() {\nopen = true\ninternal.close()\nin_b = 1\n}", ["function a"]),
        ('fun a() {\nval b = 1\nget("/cart") { }\n}', ["function a"]),
        ('// class A\nval b = "{ c }" // d }\nval e = \'"\'', ["variable b", "variable e"]),
    ],
)
def test_valid_code_that_the_grammar_alone_misreads(text, expected):
    assert not parsed("A.kt", text + "\n").has_errors
    assert outline("A.kt", text + "\n") == expected


def test_the_true_spelling_is_what_is_compared():
    assert edited("A.kt", "data", "open", "data class A(val b: Int)\n") == "signature A"
    assert edited("A.kt", "open", "OPEN", "fun a() {\nopen = true\n}\n") == "body a"


PIECES = ["class A", "\n", " ", "}", "@B", "constructor", "enum", "annotation", "get(", "open", "=", '"', "//", "é"]


@given(st.lists(st.sampled_from(PIECES)))
def test_respelling_keeps_every_offset(pieces):
    source = "".join(pieces).encode()
    assert len(respelled(source)) == len(source)
