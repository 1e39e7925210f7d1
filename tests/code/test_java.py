import pytest

from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "Cart.java"


def one_test(heading, body="assertEquals(1, total());"):
    """The marks, number of cases and assertions of one method, or None if it is no test."""
    return suite("CartTest.java", f"class CartTest {{ {heading} void sums() {{ {body} }} }}").get("CartTest.sums")


def test_definitions():
    assert outline(PATH) == [
        "class Cart",
        *(f"field Cart.{name}" for name in ("LIMIT", "low", "high", "onChange")),
        "constructor Cart.Cart",
        *(f"method Cart.{name}" for name in ("total", "total", "check", "toString")),
        "enum Cart.State",
        "member Cart.State.OPEN",
        "member Cart.State.PAID",
        "method Cart.State.PAID.isFinal",
        "constructor Cart.State.State",
        "method Cart.State.isFinal",
        "class Cart.Line",
        "field Cart.Line.sku",
        "field Cart.Line.count",
        "constructor Cart.Line.Line",
        "interface Priced",
        "field Priced.SCALE",
        "method Priced.total",
        "interface Cached",
        "method Cached.size",
    ]


def test_a_heading():
    total = definition(PATH, "Cart.total")
    assert (total.line, total.lines, total.decorators) == (31, range(30, 35), ("@Cached(size = 2)",))
    assert parameters(PATH, "Cart.total") == ["required rate", "variadic codes"]
    assert parameters(PATH, "Cart.Line") == ["required sku", "required count"]
    public = {each.name for each in parsed(PATH).definitions if each.is_public}
    assert {"Cart.LIMIT", "Cart.State.OPEN", "Cart.Line.sku", "Priced.total"} <= public
    assert public.isdisjoint(("Cart.high", "Cart.check", "Cart.State.isFinal", "Priced"))
    assert definition(PATH, "Cart.State.PAID.isFinal").is_implicit
    assert not definition(PATH, "Cart.State.isFinal").is_implicit


def test_references():
    assert calls(PATH, "Cart.total")[-3:] == [
        ("items.stream().map(Item::price)", "count", (), {}, False),
        ("", "rounded", ("sum * (1 + rate)", 'new Money.Unit("two  places")'), {}, False),
        ("Money", "Unit", ('"two  places"',), {}, False),
    ]
    uses = {(each.receiver, each.name) for each in definition(PATH, "Cart.total").references}
    assert {("Item", "price"), ("", "Cached"), ("", "PriceException")} <= uses


def test_imports():
    bindings = parsed(PATH).bindings
    assert bindings.imports == {
        ("rounded", "rounded", "shop.tax.Rates"),
        ("List", "List", "java.util"),
        ("", "", "shop.money"),
    }
    assert [parsed(PATH).line_at(span.start) for span in bindings.statements] == [1, 3, 5, 6]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body Cart.LIMIT"),
        ("final int LIMIT", "final long LIMIT", "signature Cart.LIMIT"),
        ("private int low", "private long low", "signature Cart.high, signature Cart.low"),
        ("    private int low", "    @Id long key;\n    private int low", "added Cart.key"),
        ('OPEN("o"),', 'OPEN("o"),\n        SENT("s"),', "added Cart.State.SENT"),
        ("        };\n\n        State", '        },\n        SENT("s");\n\n        State', "added Cart.State.SENT"),
        ('OPEN("o")', 'OPEN("n")', "body Cart.State.OPEN"),
        ('"changed"', '"altered"', "body Cart.onChange"),
        ("tries = 3", "tries = 4", "body Cart"),
        ("two  places", "two places", "body Cart.total"),
        ("(1 + rate)", "1 + rate", "body Cart.total"),
        ("(1 + rate)", "((1 + rate))", "cosmetic Cart.total"),
        ("size = 2", "size = 3", "body Cart.total"),
        (" throws PriceException", "", "signature Cart.total"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("check(T", "verify(T", "renamed Cart.verify"),
        ("extends Base", "extends Model", "signature Cart"),
        ("java.util.List", "java.awt.List", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


@pytest.mark.parametrize(
    ("heading", "marks", "cases"),
    [
        ("@Test", [], 0),
        ("@org.junit.Test public", [], 0),
        ("@RepeatedTest(3)", [], 0),
        ("@Test(enabled = true)", [], 0),
        ('@Test @DisplayName("@Disabled")', [], 0),
        ("@Disabled @Test", ["always"], 0),
        ('@Test public @org.junit.Ignore("slow")', ["always"], 0),
        ("@Test(timeOut = 1,\n enabled /* for now */ = false)", ["always"], 0),
        ("@Test(invocationCount = 0)", ["always"], 0),
        ("@Test(enabled = SLOW)", ["sometimes"], 0),
        ("@Test @DisabledOnOs(WINDOWS)", ["sometimes"], 0),
        ("@ParameterizedTest @ValueSource(ints = {1, /* 2, */ 3})", [], 2),
        ("@ParameterizedTest @ValueSource(ints = 1)", [], 1),
        ('@ParameterizedTest @CsvSource({"a, 1", "b, 2", "c, 3"})', [], 3),
        ('@ParameterizedTest @CsvSource(nullValues = {"-"}, value = {"a, 1", "b, 2"})', [], 2),
    ],
)
def test_a_tests_heading(heading, marks, cases):
    assert one_test(heading) == (marks, cases, ["assertEquals(1, total())"])


@pytest.mark.parametrize("heading", ["", "@BeforeTest", "@VisibleForTesting", "@Test private"])
def test_what_no_runner_calls_is_no_test(heading):
    assert one_test(heading) is None


def test_tests_with_no_annotation_of_their_own():
    text = """
class OldTest extends TestCase { public void testSums() {} public void setUp() {} }
@Test class WholeTest { public void sums() {} @BeforeMethod public void open() {} void help() {} }
class NewTest extends Base { public void testA() {} @Test public void testB() {} /** C. */ public void testC() {} }
"""
    assert list(suite("CartTest.java", text)) == ["OldTest.testSums", "WholeTest.sums", "NewTest.testB"]


def test_an_inner_class_runs_only_if_it_is_nested_or_static():
    text = "class T { @Nested class A {} static class B {} class C {} public class D {} }"
    assert [block.name for block in parsed("T.java", text).tests.blocks if block.is_hidden] == ["C", "D"]


@pytest.mark.parametrize(
    "assertion",
    [
        "Assertions.assertThat(cart.total()).isPositive().isEqualTo(1)",
        "assertThrows(Empty.class, () -> cart.pay())",
        "verify(bank, times(2)).charge(1)",
        "verifyNoInteractions(bank)",
        "then(bank).should().charge(1)",
        'fail("no")',
    ],
)
def test_assertions(assertion):
    assert one_test("@Test", f"cart.fill(); {assertion};")[2] == [assertion]


def test_grouped_assertions_count_one_by_one():
    found = one_test("@Test", "assertAll(() -> assertTrue(a), () -> assertNull(b));")
    assert found[2] == ["assertTrue(a)", "assertNull(b)"]


@pytest.mark.parametrize(
    ("statement", "marks"),
    [
        ("assumeTrue(isLinux());", ["sometimes"]),
        ('Assumptions.assumeTrue(false, "later");', ["always"]),
        ("Assumptions.abort();", ["always"]),
        ('throw new SkipException("later");', ["always"]),
        ('if (slow) throw new SkipException("later");', ["sometimes"]),
        ("if (true) return;", ["sometimes"]),
        ("request.abort();", []),
        ("items.forEach(item -> { return; });", []),
    ],
)
def test_skips_in_a_body(statement, marks):
    assert one_test("@Test", f"{statement} assertTrue(a);")[0] == marks


@pytest.mark.parametrize(
    ("body", "is_muted"),
    [
        ("try { assertTrue(a); } catch (IOException | AssertionError e) {}", True),
        ("try (var in = open()) { assertTrue(a); } catch (Throwable e) { log(e); }", True),
        ("try { assertTrue(a); } catch (Throwable e) { throw e; }", False),
        ("try { assertTrue(a); } catch (Exception e) {}", False),
        ("if (false) { assertTrue(a); }", True),
    ],
)
def test_muted_assertions(body, is_muted):
    block = parsed("T.java", f"class T {{ @Test void sums() {{ {body} }} }}").tests.blocks[-1]
    assert [assertion.is_muted for assertion in block.assertions] == [is_muted]
