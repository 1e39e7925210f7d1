import pytest

from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "cart.rs"


def test_definitions():
    assert outline(PATH) == [
        "variable LIMIT",
        "variable PAIR",
        "type Lines",
        "class Cart",
        "field Cart.items",
        "field Cart.owner",
        "enum Size",
        *(f"member Size.{name}" for name in ("Small", "Large", "Custom")),
        "field Size.Custom.width",
        "interface Priced",
        "type Priced.Unit",
        "method Priced.price",
        "extension Cart",
        "field Cart.EMPTY",
        "method Cart.total",
        "method Cart.check",
        "extension Cart",
        "method Cart.fmt",
        "macro twice",
        "namespace pay",
        "function pay.charge",
        "namespace tests",
    ]


@pytest.mark.parametrize(
    ("type", "name"),
    [("shop::Cart<T>", "Cart"), ("&'a mut Cart", "Cart"), ("dyn Priced", "Priced"), ("u8", "u8"), ("(A, B)", "(A, B)")],
)
def test_a_method_goes_under_its_type(type, name):
    text = f"mod inner {{ impl Sized for {type} {{ fn size() {{}} }} }}"
    assert outline(PATH, text)[-1] == f"method {name}.size"


def test_a_heading():
    assert definition(PATH, "Cart.total").decorators == ("#[inline]",)
    assert parameters(PATH, "Cart.total") == ["required rate", "required"]
    assert {each.name for each in parsed(PATH).definitions if not each.is_public} == {
        *("PAIR", "Lines", "Cart.owner", "Cart.EMPTY", "Cart.check", "twice", "pay", "pay.charge", "tests")
    }
    assert [each.name for each in parsed(PATH).definitions if each.is_implicit] == ["Cart.fmt"]


def test_references():
    found = calls(PATH, "Cart.total")
    assert ("", "round", ("(1.0 + rate) * RATE", "Size::Small"), {}, False) in found
    assert [name for _, name, *_ in found] == ["iter", "map", "net", "price", "sum", "round"]
    assert {("label", "tax"), ("Small", "Size")} <= {each[:2] for each in definition(PATH, "Cart.total").references}


def test_imports():
    assert parsed(PATH).bindings.imports >= {
        ("tax", "tax", "crate::tax"),
        ("round", "rounded", "crate::tax"),
        ("RATE", "RATE", "crate::tax"),
        ("fmt", "fmt", "std"),
        ("", "", "money"),
        ("stock", "stock", "stock"),
    }
    text = "#[cfg(unix)]\n#[allow(unused)]\nuse a::b;\nuse c::d;\n"
    assert [parsed(PATH, text).bindings.is_guarded(line) for line in (3, 4)] == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body LIMIT"),
        ("    Large(u8),\n", "    Large(u8),\n    /// New.\n    #[default]\n    Huge,\n", "added Size.Huge"),
        ("u32 },\n", "u32 },\n    Last\n", "added Size.Last"),
        ("    owner: String,\n", "    owner: String,\n    pub id: u8,\n", "added Cart.id"),
        ("    fn check", "    fn clear(&self) {}\n    fn check", "added Cart.clear"),
        ("mod pay", "impl Size {\n    fn area(&self) {}\n}\n\nmod pay", "added Size.area"),
        ("Large(u8)", "Large(u8, u8)", "signature Size.Large"),
        ("Debug, Clone", "Debug", "body Cart"),
        ("#[serde(default)]", "", "body Cart.items"),
        ("pub fn total", "fn total", "signature Cart.total"),
        ("[u8; 3]", "[u8; 4]", "body Lines"),
        ("$value * 2", "$value * 3", "body twice"),
        ("exact  {}", "exact {}", "body Cart.total"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("Size::Small)", "\n            Size::Small,\n        )", "cosmetic Cart.total"),
        ("net(item.price())", "{ net(item.price()) }", "cosmetic Cart.total"),
        ("mod stock;", "mod stock;\nmod sale;", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


def test_only_a_closure_or_an_arm_may_lose_its_braces():
    text = "fn f() { match n { 1 => { one() } _ => none(), } { let _guard = lock(); } work(); }"
    assert edited(PATH, "{ one() }", "one(),", text) == "cosmetic f"
    assert edited(PATH, "{ let _guard = lock(); }", "let _guard = lock();", text) == "body f"


def test_tests():
    text = """
#[rstest]
#[case::one(1)]
#[cfg_attr(unix, case(2))]
fn adds(#[case] n: u8) {
    pretty_assertions::assert_eq!(total(n), n);
    parse("").unwrap_err();
}

#[should_panic]
#[tokio::test(flavor = "multi_thread")]
async fn waits() {}

fn test_data() {}
"""
    assert suite(PATH, text) == {
        "adds": ([], 2, ["pretty_assertions::assert_eq!(total(n), n)", 'parse("").unwrap_err()']),
        "waits": (["may_fail"], 0, ["#[should_panic]"]),
    }


@pytest.mark.parametrize(
    ("heading", "line", "marks"),
    [
        ('#[ ignore = "slow" ]', "", ["always"]),
        ("#[cfg(all(unix, any()))]", "", ["always"]),
        ("#[cfg(not(test))]", "", ["always"]),
        ("#[cfg_attr(test, ignore)]", "", ["always"]),
        ("#[cfg_attr(\n    windows,\n    ignore\n)]", "", ["sometimes"]),
        ("#[cfg(not(windows))]", "", ["sometimes"]),
        ('#[cfg(feature = "slow")]', "", ["perhaps"]),
        ('#[cfg(feature = "never")]', "", ["perhaps"]),
        ("#[cfg_attr(miri, ignore)]", "", []),
        ('#[cfg_attr(unix, doc = "ignore")]', "", []),
        ("", "return;", ["always"]),
        ("", "if cfg!(windows) { return; }", ["sometimes"]),
        ("", "#[cfg(windows)]\n    return;", ["sometimes"]),
        ("", "#[cfg(unix)]\n    let mode = 1;", []),
        ("", "spawn(|| { return; });", []),
    ],
)
def test_marks(heading, line, marks):
    text = f"#[cfg(windows)]\nuse a::b;\n\n#[test]\n{heading}\nfn adds() {{\n    {line}\n    assert!(total());\n}}\n"
    assert suite(PATH, text)["adds"][0] == marks


def test_what_is_built_only_for_testing():
    text = """
#[cfg(test)]
mod tests;
#[cfg(test)]
use std::fs;
fn total() {
    #[cfg(test)]
    count();
}
#[cfg(all(unix, test))]
/// Fakes.
#[allow(unused)]
mod fakes { fn cart() {} }
#[cfg(not(test))]
fn now() {}
#[cfg(any(test, feature = "mock"))]
fn mock() {}
"""
    file = parsed(PATH, text)
    assert [each.name for each in file.module.walk() if file.tests.is_test_code(each)] == [
        "tests",
        "fakes",
        "fakes.cart",
    ]
