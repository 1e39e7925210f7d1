import pytest

from scopegate.checks.weakening.claims.runner import claims_of
from scopegate.code.changed import ChangedCode
from tests.code.reading import calls, definition, edited, file_change, outline, parameters, parsed, suite

PATH = "cart.go"
TEST = "package shop\n\nfunc TestTotal(t *testing.T) {\n\t%s\n\tassert.Equal(t, 1, total())\n}\n"


def test_definitions():
    assert outline(PATH) == [
        *(f"variable {name}" for name in ("Limit", "Small", "Large", "low", "high", "terms")),
        "type Size",
        "type Lines",
        "field Lines.price",
        "class Cart",
        *(f"field Cart.{name}" for name in ("Model", "Items", "min", "max")),
        "interface Priced",
        "method Priced.Price",
        "method Cart.Total",
        "method Size.String",
        "function fetch",
        "function init",
    ]


def test_a_heading():
    assert parameters(PATH, "Cart.Total") == ["required rate", "required fee", "variadic more"]
    assert parameters(PATH, "F", "package a\nfunc F(a, b, c int) {}") == ["required a", "required b", "required c"]
    assert parameters(PATH, "F", "package a\nfunc F(int, func(a, b int)) {}") == ["required", "required"]
    assert (definition(PATH, "Cart.Items").is_public, definition(PATH, "Cart.min").is_public) == (True, False)
    assert [each.name for each in parsed(PATH).definitions if each.is_implicit] == ["Size.String", "init"]


def test_references():
    assert calls(PATH, "Cart.Total") == [
        ("money", "Round", ("(1+rate)*fee", "places"), {}, False),
        ("fmt", "Println", ('"over  it"', "more[0]"), {}, False),
        ("", "add", ("sum",), {}, True),
    ]
    assert ("Items", "Cart[int]") in [each[:2] for each in definition(PATH, "fetch").references]


def test_imports():
    bindings = parsed(PATH).bindings
    assert bindings.imports == {("fmt", "fmt", "fmt"), ("money", "", "example.com/decimal"), ("", "", "image/png")}
    assert not bindings.is_guarded(5)
    text = '//go:build tools\n\npackage shop\n\nimport "shop/made"\n'
    assert parsed(PATH, text).bindings.is_guarded(5)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body Limit"),
        ("Limit int", "Limit uint", "signature Limit"),
        ("\tLarge\n", "\tLarge\n\tHuge\n", "added Huge"),
        ("\tmin, max int\n", "\tmin, max int\n\tOwner string\n", "added Cart.Owner"),
        ("min, max", "min, max, mean", "added Cart.mean"),
        ("low, high = 1, 9", "low, mid, high = 1, 5, 9", "added mid, body high, body low"),
        ("Price(rate float64) int\n", "Price(rate float64) int\n\tTax() int\n", "added Priced.Tax"),
        ("func init() {}", "func init() {}\n\nvar (\n\ta = 1\n\tb = 2\n)", "added a, added b"),
        ("func init() {}", "func init() {}\n\nvar _ Priced = Cart{}", "body (module)"),
        ("1, 9", "1, 8", "body high, body low"),
        ('json:"items"', 'json:"lines"', "signature Cart.Items"),
        ("(c *Cart[T])", "(c Cart[T])", "signature Cart.Total"),
        ("(1+rate)*fee", "1+rate*fee", "body Cart.Total"),
        ("fee, places)", "fee,\n\t\tplaces,\n\t)", "cosmetic Cart.Total"),
        ("a  size", "a size", "body Size.String"),
        ("is what is owed", "adds up", "cosmetic Cart.Total"),
        ("\tterms string", "\t//go:embed terms.txt\n\tterms string", "body terms"),
        ("// Package", "//go:build linux\n\n// Package", "body (module)"),
        ("package shop\n", "package shop\n\n/*\n#include <math.h>\n*/", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


def test_tests_subtests_and_tables():
    text = """package shop

func TestMain(m *testing.M) {}
func Testify() {}

func TestTotal(t *testing.T) {
	for _, row := range []struct{ n int }{{1}, /* two */ {2}} {
		t.Run(row.name, func(t *testing.T) { require.NoError(t, check(row)) })
	}
	if got := total(); got != 3 {
		t.Fatalf("got %s", err.Error())
	}
	t.Run("empty", func(t *testing.T) {
		if testing.Short() {
			t.Skip()
		}
	})
}

func (s *CartSuite) TestAdd() { s.Require().Len(cart, 1) }
"""
    assert suite("cart_test.go", text) == {
        "TestTotal": ([], 2, ["require.NoError(t, check(row))", 't.Fatalf("got %s", err.Error())']),
        "TestTotal.empty": (["sometimes"], 0, []),
        "CartSuite.TestAdd": ([], 0, ["s.Require().Len(cart, 1)"]),
    }
    claims = claims_of(parsed(PATH, text).tests.blocks[3])
    assert [f"{each.subject} {each.relation} {each.expected}" for each in claims][-1] == "total() == 3"


def test_ginkgo():
    text = """package shop

var _ = Describe("cart", func() {
	It("adds", Label("fast"), func() { Expect(total()).To(Equal(1)) })
	It("waits", Label("slow"), Pending, func() {})
	XContext("empty", func() { FIt("is free", func() {}) })
	DescribeTable("sizes", func(n int) {}, Entry("one", 1), XEntry("two", 2))
})
"""
    assert suite("cart_test.go", text) == {
        "cart.adds": ([], 0, ["Expect(total()).To(Equal(1))"]),
        "cart.waits": (["always"], 0, []),
        "cart.empty.is free": (["always", "focus"], 0, []),
        "cart.sizes": ([], 1, []),
    }


@pytest.mark.parametrize(
    ("line", "marks"),
    [
        ("t.\n\t\tSkip()", ["always"]),
        ('check.Skip("later")', ["always"]),
        ("s.T().SkipNow()", ["always"]),
        ("return", ["always"]),
        ('if runtime.GOOS == "windows" { return }', ["sometimes"]),
        ("testenv.SkipIfShort(t)", ["sometimes"]),
        ("rows.Skip(2)", []),
        ("lexer.Skip()", []),
        ('log("t.Skip()")', []),
        ("go func() { return }()", []),
    ],
)
def test_marks(line, marks):
    assert suite("cart_test.go", TEST % line)["TestTotal"][0] == marks


def test_a_skip_on_a_parameter_of_any_name():
    text = "package shop\n\nfunc TestTotal(check *testing.T) {\n\tcheck.Skip()\n}\n"
    assert suite("cart_test.go", text)["TestTotal"][0] == ["always"]


@pytest.mark.parametrize(
    ("constraint", "mark"),
    [("ignore", "always"), ("linux && ignore", "always"), ("linux || ignore", "perhaps"), ("!never", "perhaps")],
)
def test_a_build_constraint_marks_the_file(constraint, mark):
    assert suite("cart_test.go", f"//go:build {constraint}\n\n" + TEST % "")["TestTotal"][0] == [mark]


@pytest.mark.parametrize(("kind", "member", "changed"), [("struct", "Size int", []), ("interface", "Size()", ["Cart"])])
def test_a_new_member_changes_its_type_only_if_others_must_supply_it(kind, member, changed):
    before = f"package shop\n\ntype Cart {kind} {{\n}}\n"
    file = file_change("cart.go", before, before.replace("{\n", f"{{\n\t{member}\n"))
    assert [each.name for each in ChangedCode([file]).effect_in(file).definitions] == changed
