import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.languages.c.macros import without_macros
from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

C, CPP = "cart.c", "cart.cpp"
HEADER = """#ifndef CART_H
#define CART_H
#include "tax.h"
#if HAS_STOCK
#include "stock.h"
#endif
int total(void);
#endif
"""


def test_definitions_in_c():
    assert outline(C) == [
        "variable LIMIT",
        "macro TWICE",
        "type price_t",
        "type compare_t",
        "enum size",
        "member size.SMALL",
        "member size.LARGE",
        "class cart",
        *(f"field cart.{name}" for name in ("items", "low", "high", "on_change")),
        "class item_t",
        "field item_t.name",
        *(f"variable {name}" for name in ("names", "count", "cursor")),
        *(f"function {name}" for name in ("cart_check", "cart_total", "labels")),
    ]


def test_definitions_in_cpp():
    assert outline(CPP) == [
        "variable kLimit",
        "type Lines",
        "enum Size",
        "member Size.Small",
        "member Size.Large",
        "class Cart",
        "field Cart.secret_",
        "constructor Cart.Cart",
        *(f"method Cart.{name}" for name in ("~Cart", "total", "first", "operator==", "bool")),
        "class Cart.Line",
        "field Cart.Line.price",
        "field Cart.items_",
        "field Cart.size_",
        "method Cart.total",
        "function add",
        "function hidden",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("class SHOP_API Cart : public Base { int size; };", ["class Cart", "field Cart.size"]),
        ("SHOP_INLINE Cart::Cart(int n) SHOP_NOEXCEPT : size(n) {}", ["constructor Cart.Cart"]),
        ("SHOP_INLINE const Line &shop::Cart::first() const SHOP_NOEXCEPT {}", ["method Cart.first"]),
        ("BEGIN_DECLS\nEXTERN(int) total(int n);\nEND_DECLS\n", ["function total"]),
        ("void WINAPI flush(void) PRINTF(1, 2);", ["function flush"]),
        ("typedef int CALLBACK(on_change)(int n);", ["type on_change"]),
        ("const struct id none = ID_INIT(1, {2, 3});\nint size;", ["variable none", "variable size"]),
        ("#define DEBUG \nint size;", ["variable DEBUG", "variable size"]),
        ("#define ADD(a) /* one */ \\\r\n  a + 1\r\nint size;", ["macro ADD", "variable size"]),
        ("void pay() {\n  SHOP_TRY { f(); }\n  SHOP_CATCH\n}\nint size;", ["function pay", "variable size"]),
        ("EXPORTED template <class T> void pay(T card) {}", ["function pay"]),
        ("DECLARE_MAP(names, const char *, long long);\nint size;", ["variable size"]),
        ("class Cart { NOT_COPIED(Cart); int size; };", ["class Cart", "field Cart.size"]),
        ("namespace\n#if OLD\nshop\n#else\nstore\n#endif\n{ int size; }", ["variable size"]),
        ("class Cart\n#ifdef OLD\n: Base\n#endif\n{ int size; };", ["class Cart", "field Cart.size"]),
        ("enum E {\n#if OLD\nA,\n#else\nB,\n#endif\n};", ["enum E", "member E.A", "member E.B"]),
        ("DWORD\nsize(void) { if (x) LEAVE; return (int) LIMIT; }", ["function size"]),
        ("enum Flag {\n  FLAG_ONE\n};\nDWORD const size = 1;", ["enum Flag", "member Flag.FLAG_ONE", "variable size"]),
    ],
)
def test_macros_in_declarations(text, expected):
    assert outline("cart.h", text) == expected
    assert not parsed("cart.h", text).has_errors


@given(
    st.lists(
        st.sampled_from(
            [
                *"(){};=:\n \"'\\#",
                "#define A",
                "\n#if A\n",
                "\n#else\n",
                "\n#endif\n",
                ",",
                "*",
                "SHOP_API",
                "class",
                "int",
                "total",
                "/*",
                "//",
            ]
        )
    )
)
def test_hiding_macros_moves_no_byte(pieces):
    source = " ".join(pieces).encode()
    assert len(without_macros(source)) == len(source)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("SHOP_API", "SHOP_LOCAL", "signature Cart"),
        ("SHOP_INLINE ", "", "signature size"),
        (" SHOP_NOEXCEPT", "", "signature size"),
        ("EXTERN(int)", "EXTERN(long)", "signature total"),
        ("BEGIN_DECLS", "", "body (module)"),
        ("EXTERN", "SHOP_INLINE void clear() SHOP_NOEXCEPT {}\nEXTERN", "added clear"),
    ],
)
def test_a_hidden_macro_is_still_compared(old, new, expected):
    text = "BEGIN_DECLS\nclass SHOP_API Cart {};\nSHOP_INLINE int size() SHOP_NOEXCEPT {}\nEXTERN(int) total();\n"
    assert edited("cart.h", old, new, text) == expected


@pytest.mark.parametrize(("old", "new"), [("OLD", "NEW"), ("short", "char"), ("long", "int")])
def test_each_branch_within_a_declaration_is_still_compared(old, new):
    text = "static\n#if OLD\nshort\n#else\nlong\n#endif\nsize() {}\n"
    assert edited("cart.h", old, new, text) == "signature size"


def test_a_type_given_to_a_macro_is_still_compared():
    text = "void f() { EXPECT_THROW(pay(1), const char *); }"
    assert edited("cart.h", "char", "void", text) == "body f"
    assert "pay" in [call[1] for call in calls("cart.h", "f", text)]


def test_qualified_names():
    text = "template <> struct std::hash<Cart> { int seed; };\ntemplate <class T> const int Box<T>::sizes[];"
    assert outline(CPP, text) == ["class hash", "field hash.seed", "field Box.sizes"]


def test_an_override_is_implicit():
    text = "struct A final : B { int a() const override; int b() final { return 1; } int c(int override); int d(); };"
    assert [each.own_name for each in parsed(CPP, text).definitions if each.is_implicit] == ["a", "b"]


def test_a_heading():
    assert parameters(C, "cart_total") == ["required cart", "required rate", "variadic"]
    assert parameters(C, "cart_check") == ["marker"]
    assert parameters(CPP, "Cart.total") == ["required rate", "optional exact"]
    assert [each.name for each in parsed(C).definitions if not each.is_public] == ["names", "labels"]
    assert [each.own_name for each in parsed(CPP).definitions if not each.is_public] == ["secret_", "items_", "size_"]
    assert [each.own_name for each in parsed(CPP).definitions if each.is_implicit] == [
        *("Cart", "~Cart", "first", "operator==", "bool")
    ]


def test_references():
    assert calls(C, "cart_total") == [
        ("cart", "on_change", ("sum",), {}, False),
        ("", "rounded", ("(1 + rate) * sum", "'a'"), {}, False),
    ]
    assert calls(CPP, "add") == [("", "push", (), {}, True)]
    text = "void f() { shop::tax::rate<int>(1); new Line(2); }"
    assert [each[:3] for each in calls(CPP, "f", text)] == [("tax", "rate", ("1",)), ("", "Line", ("2",))]
    assert "total" not in {each.name for each in definition(CPP, "Cart.total").references}


def test_an_include_guard_is_an_import_and_no_condition():
    file = parsed("cart.h", HEADER)
    assert outline("cart.h", HEADER) == ["function total"]
    assert file.bindings.imports == {("", "", "tax.h"), ("", "", "stock.h")}
    assert [file.bindings.is_guarded(line) for line in (3, 5)] == [False, True]
    lines = [number for number in range(1, 9) if file.bindings.statements.around(file.span_of_line(number).start)]
    assert lines == [1, 2, 3, 5, 8]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (C, "41", "42", "body LIMIT"),
        (C, "41 /* items */", "41 // lines", "cosmetic (module)"),
        (C, "#define TWICE(value) ((value) * 2)", "# define TWICE(value) \\\n  ((value)*2)", "cosmetic TWICE"),
        (C, "LARGE }", "LARGE, HUGE }", "added size.HUGE"),
        (C, "    int low", "    char *owner;\n    int low", "added cart.owner"),
        (C, "    char name", "    long id;\n    char name", "added item_t.id"),
        (C, "int cart_check", "static struct cart *open(void);\nint cart_check", "added open"),
        (C, "name[16]", "name[32]", "body item_t.name"),
        (C, "unsigned long", "long", "signature price_t"),
        (C, "int cart_check(void)", "int cart_check(int strict)", "signature cart_check"),
        (C, "char **labels", "char *labels", "signature labels"),
        (C, "a  b", "a b", "body names"),
        (C, "What is owed", "The sum", "cosmetic cart_total"),
        (C, "_WIN32", "_WIN64", "body (module)"),
        (CPP, "    int size_;\n", "    int size_;\n    void clear();\n", "added Cart.clear"),
        (CPP, "size_(size)", "size_(0)", "body Cart.Cart"),
        (CPP, "= default", "= delete", "signature Cart.operator=="),
        (CPP, "exact = false", "exact = true", "signature Cart.total"),
        (CPP, "typename... Items", "class... Items", "signature add"),
        (CPP, "private:\n    vector<T> items_;\n", "    vector<T> items_;\nprivate:\n", "signature Cart.items_"),
    ],
)
def test_one_edit(path, old, new, expected):
    assert edited(path, old, new) == expected


def test_googletest():
    text = """
TEST(Cart, Adds) { EXPECT_EQ(total(), 1) << "one"; }
TEST(Empty, Adds) { if (kWindows) GTEST_SKIP() << "paths"; }
TEST_F(Cart, DISABLED_Waits) {}
TEST_P(DISABLED_Sizes, Fits) {}
TEST(Cart, Logs) { log("GTEST_SKIP()", DISABLED_LEVEL); }
#if 0
TEST(Cart, Old) {}
#endif
"""
    assert suite("cart_test.cc", text) == {
        "Cart.Adds": ([], 0, ["EXPECT_EQ(total(), 1)"]),
        "Empty.Adds": (["sometimes"], 0, []),
        "Cart.DISABLED_Waits": (["always"], 0, []),
        "DISABLED_Sizes.Fits": (["always"], 0, []),
        "Cart.Logs": ([], 0, []),
        "Cart.Old": (["always"], 0, []),
    }


def test_catch2_and_doctest():
    text = """
TEST_CASE("adds", "[cart]") {
    auto size = GENERATE(1, 2);
    REQUIRE(total() == 1);
    SECTION("empty") { CHECK_THROWS(first()); }
}
TEST_CASE_METHOD(Shop, "waits", "[cart][.slow]")
{
}
TEST_CASE("fails" * doctest::may_fail()) {}
TEST_CASE("rests" * doctest::timeout(1) * doctest::skip()) {}
"""
    assert not parsed("cart_test.cc", text).has_errors
    assert suite("cart_test.cc", text) == {
        "adds": ([], 2, ["REQUIRE(total() == 1)"]),
        "adds.empty": ([], 0, ["CHECK_THROWS(first())"]),
        "waits": (["always"], 0, []),
        "fails": (["may_fail"], 0, []),
        "rests": (["always"], 0, []),
    }


def test_tests_in_c():
    text = "void test_total(void) {\n    TEST_IGNORE();\n    assert(total() == 1);\n}\nint test_size;\n"
    assert suite("test_cart.c", text) == {"test_total": (["always"], 0, ["assert(total() == 1)"])}
