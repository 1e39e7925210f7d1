import pytest

from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "Cart.cs"


def one_test(heading, body="Assert.Equal(1, Total());"):
    """The marks, number of cases and assertions of one method, or None if it is no test."""
    text = f"class CartTests {{\n{heading} public void Sums() {{ {body} }} }}"
    return suite("CartTests.cs", text).get("CartTests.Sums")


def test_definitions():
    assert outline(PATH) == [
        "class Cart",
        *(f"field Cart.{name}" for name in ("Limit", "_low", "_high", "_next", "Changed")),
        "constructor Cart.Cart",
        "method Cart.Cart",
        "field Cart.Size",
        "field Cart.IsEmpty",
        *(f"method Cart.{name}" for name in ("this", "Total", "Check", "ToString", "Total", "+", "operator")),
        "enum State",
        "member State.Open",
        "member State.Paid",
        "interface IPriced",
        "method IPriced.Total",
        "class Line",
        "field Line.Sku",
        "field Line.Price",
        "class Point",
        "field Point.X",
        "type Notify",
        "class Carts",
        "method Carts.IsLarge",
    ]


def test_a_namespace_is_no_part_of_a_name():
    assert outline("A.cs", "namespace A.B { namespace C { class D { int e; } } }") == ["class D", "field D.e"]


def test_top_level_statements_define_only_their_functions():
    assert outline("Program.cs", "var app = Build();\nint Port() => 80;\n") == ["function Port"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_the_compiler_never_sees_defines_nothing(line_end):
    text = "class A {\n#if false\nint b = 1;\n#else\nint c;\n#endif\n}\n".replace("\n", line_end)
    assert outline("A.cs", text) == ["class A", "field A.c"]
    assert edited("A.cs", "= 1", "= 2", text) == "body A"


def test_a_later_branch_is_code_of_the_definition_around_it():
    text = 'class A {\n#if DEBUG\nint b;\n#else\nstring b = "c  d";\n#endif\n}\n'
    assert edited("A.cs", "c  d", "c d", text) == "body A"


def test_a_heading():
    total = definition(PATH, "Cart.Total")
    assert (total.line, total.lines, total.decorators) == (42, range(41, 48), ("[Cached(Size = 2)]",))
    assert parameters(PATH, "Cart.Total") == ["required rate", "optional exact", "variadic codes"]
    assert parameters(PATH, "Carts.IsLarge") == ["required limit"]
    assert parameters(PATH, "Line") == ["required Sku", "optional Price"]
    public = {each.name for each in parsed(PATH).definitions if each.is_public}
    assert {"Cart.Limit", "Cart.Size", "State.Open", "IPriced.Total", "Line.Sku"} <= public
    assert public.isdisjoint(("Cart._high", "Cart.Check", "IPriced"))
    implicit = [each.own_name for each in parsed(PATH).definitions if each.is_implicit]
    assert implicit == ["Cart", "Cart", "this", "ToString", "+", "operator"]


def test_references():
    assert calls(PATH, "Cart.Total") == [
        ("_lines", "Sum", ("line => line.Price",), {}, False),
        ("logger", "Note", ('$"two  words {sum}"',), {}, False),
        ("", "Rounded", ("sum * (1 + rate)", "new Money(3)"), {"places": "2"}, False),
        ("", "Money", ("3",), {}, False),
    ]
    assert calls("A.cs", "A.F", "class A { void F() => this.G(out var x); }") == [
        ("this", "G", ("out var x",), {}, False)
    ]


def test_imports():
    bindings = parsed(PATH).bindings
    assert bindings.imports == {
        ("", "", "System.Linq"),
        ("", "", "Shop.Tax.Rates"),
        ("Money", "Amount", "Shop.Values.Amount"),
    }
    assert {parsed(PATH).line_at(span.end) for span in bindings.statements} == {1, 2, 3, 5}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body Cart.Limit"),
        ("private int _low", "private long _low", "signature Cart._high, signature Cart._low"),
        ("Step() => 2", "Step() => 3", "body Cart._next"),
        ("    public event", "    long _key;\n\n    public event", "added Cart._key"),
        ("    public event", "    [Key]\n    public long Key { get; set; }\n\n    public event", "added Cart.Key"),
        ("    Open,", "    Open,\n    Sent,", "added State.Sent"),
        ("Paid = 4,", "Paid = 4,\n    Sent = 5", "added State.Sent"),
        ("Paid = 4", "Paid = 5", "body State.Paid"),
        ("} = 5", "} = 6", "body Cart.Size"),
        ("bool IsEmpty", "bool? IsEmpty", "signature Cart.IsEmpty"),
        ("this(logger)", "this(null)", "body Cart.Cart"),
        ("two  words", "two words", "body Cart.Total"),
        ("(1 + rate)", "1 + rate", "body Cart.Total"),
        ("(1 + rate)", "((1 + rate))", "cosmetic Cart.Total"),
        ("exact = false", "exact = true", "signature Cart.Total"),
        ("What is owed", "The sum", "cosmetic Cart.Total"),
        ("#region Making", "#region Lifetime", "cosmetic Cart"),
        ("#if DEBUG", "#if TRACE", "body Cart"),
        ("ILogger logger) :", "ILogger logger, int size) :", "signature Cart"),
        ("Shop.Orders", "Shop.Sales", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


@pytest.mark.parametrize(
    ("heading", "marks", "cases"),
    [
        ("[Fact]", [], 0),
        ("[Xunit.FactAttribute]", [], 0),
        ("[TestMethod]", [], 0),
        ('[Category("a"), Test]', [], 0),
        ('[Fact(DisplayName = "Skip = 1", Skip = null)]', [], 0),
        ('[Fact(DisplayName = "sums", Skip = "slow")]', ["always"], 0),
        ("[Fact(\n    Explicit = true)]", ["always"], 0),
        ('[Test, Ignore("slow")]', ["always"], 0),
        ("[Explicit] [Test]", ["always"], 0),
        ('[Fact(Skip = "slow", SkipUnless = nameof(IsFast))]', ["sometimes"], 0),
        ("[WindowsFact]", ["perhaps"], 0),
        ('[WindowsFact(Skip = "slow")]', ["always"], 0),
        ("[Theory] [InlineData(1), InlineData(2)]", [], 2),
        ('[Theory] [InlineData(1)] [InlineData(2, Skip = "slow")]', ["sometimes"], 2),
        ("[TestCase(1)] [TestCase(2)] [TestCase(3)]", [], 3),
        ("[DataTestMethod] [DataRow(1)]", [], 1),
    ],
)
def test_a_tests_heading(heading, marks, cases):
    assert one_test(heading) == (marks, cases, ["Assert.Equal(1, Total())"])


@pytest.mark.parametrize("heading", ["", "[SetUp]", "[TestInitialize]", "[InlineData(1)]"])
def test_what_no_runner_calls_is_no_test(heading):
    assert one_test(heading) is None


@pytest.mark.parametrize(
    "assertion",
    [
        "Assert.That(cart.Total(), Is.EqualTo(1))",
        "Assert.ThrowsAsync<Empty>(() => cart.Pay())",
        "CollectionAssert.AreEqual(a, b)",
        "cart.Total().Should().BePositive().And.Be(1)",
        "cart.Owner!.ShouldBe(1)",
        "Should.Throw<Empty>(() => cart.Pay())",
        "bank.Verify(b => b.Charge(1), Times.Once)",
        "bank.Received(2).Charge(1)",
        "AssertPaid(cart)",
    ],
)
def test_assertions(assertion):
    assert one_test("[Fact]", f"cart.ShouldRetry(); {assertion};")[2] == [assertion]


def test_grouped_assertions_count_one_by_one():
    found = one_test("[Test]", "Assert.Multiple(() => { Assert.True(a); Assert.Null(b); });")
    assert found[2] == ["Assert.True(a)", "Assert.Null(b)"]


@pytest.mark.parametrize(
    ("statement", "marks"),
    [
        ('Assert.Ignore("later");', ["always"]),
        ("if (slow) Assert.Inconclusive();", ["sometimes"]),
        ('Assert.SkipWhen(slow, "later");', ["sometimes"]),
        ("Skip.If(true);", ["always"]),
        ("return;", ["always"]),
        ("Assert.Pass();", ["always"]),
        ("items.ForEach(item => { return; });", []),
    ],
)
def test_skips_in_a_body(statement, marks):
    assert one_test("[Fact]", f"{statement} Assert.True(a);") == (marks, 0, ["Assert.True(a)"])


@pytest.mark.parametrize(
    ("body", "is_muted"),
    [
        ("try { Assert.True(a); } catch { }", True),
        ("try { Assert.True(a); } catch (System.Exception e) { Log(e); }", True),
        ("try { Assert.True(a); } catch (Exception) { throw; }", False),
        ("try { Assert.True(a); } catch (IOException) { }", False),
        ("try { Assert.True(a); } catch (Exception e) when (e is IOException) { }", False),
        ("if (false) { Assert.True(a); }", True),
    ],
)
def test_muted_assertions(body, is_muted):
    block = parsed("T.cs", f"class T {{ [Fact] void Sums() {{ {body} }} }}").tests.blocks[-1]
    assert [assertion.is_muted for assertion in block.assertions] == [is_muted]
