import pytest

CART = "core/src/main/java/shop/cart/Cart.java"
TOOLS = "core/src/main/kotlin/Tools.kt"
MAIN = "app/src/main/java/shop/Main.java"
CORE = {
    CART: "package shop.cart;\n\npublic class Cart {\n  public static class Line {}\n}\n",
    TOOLS: "package shop.tools\n\nfun <T> List<T>.total() = 0\nprivate fun hidden() {}\nclass Box(val size: Int)\n",
    "core/src/main/java/shop/cart/Coupon.java": "package shop.cart;\n\npublic record Coupon() {}\n",
    "core/pom.xml": "<project></project>\n",
}


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("package shop;\nimport shop.cart.Cart;", {CART}),
        ("package shop;\nimport static shop.cart.Cart.Line.*;", {CART}),
        ("package shop;\nimport shop.cart.*;\nclass Main { Cart cart; /* Coupon */ }", {CART}),
        ("package shop;\nclass Main { shop.cart.Cart cart; Coupon coupon; }", {CART}),
        ("package shop.cart;\nimport other.Coupon;\nclass Main { Cart cart; Coupon coupon; }", {CART}),
        ('package shop.cart;\n/* /* */ class Main { Cart c; String s = """\n\\""" Coupon"""; }', {CART}),
        ("package shop;\nimport shop.tools.ToolsKt;", {TOOLS}),
    ],
)
def test_java_names_lead_to_their_files(imports, code, files):
    assert imports(CORE | {MAIN: code}) == {MAIN: files}


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("package shop\r\nimport shop.cart.Cart as Basket\r\nimport shop.tools.total\r\n", {CART, TOOLS}),
        ("package shop.tools\nval sum = prices.total()", {TOOLS}),
        ("package shop.tools\nval sum = hidden() + size()", set()),
        ('package shop.`cart`\n/* /* */ Coupon */ val s = "${f("Coupon")}" + """\\""" + Cart()', {CART}),
    ],
)
def test_kotlin_names_lead_to_their_files(imports, code, files):
    assert imports(CORE | {"Main.kt": code}).get("Main.kt", set()) == files


def test_the_nearest_class_of_a_name_wins(imports):
    own = "app/src/main/java/shop/cart/Cart.java"
    assert imports(CORE | {own: CORE[CART], MAIN: "package shop;\nimport shop.cart.Cart;"}) == {MAIN: {own}}


USED = CORE | {MAIN: "package shop;\n\nimport shop.cart.Cart;\n\nclass Main {}\n"}


def test_a_deleted_class_blocks(blocked):
    assert blocked(USED, {CART: None}) == {(MAIN, 3)}


@pytest.mark.parametrize(
    "change",
    [
        {"core/src/main/kotlin/Model.kt": "package shop.cart\n\ndata class Cart(val id: Int)\n"},
        {"core/src/main/scala/Model.scala": "package shop.cart\n\nclass Cart\n"},
        {"core/src/main/templates/Cart.java.in": "package shop.cart;\n"},
        {"core/pom.xml": "<project><dependency>carts</dependency></project>\n"},
    ],
    ids=["to Kotlin", "to Scala", "generated", "to a dependency"],
)
def test_a_class_that_may_have_moved_does_not_block(blocked, change):
    assert not blocked(USED, {CART: None} | change)


def test_an_unknown_class_may_be_generated(blocked):
    assert not blocked(CORE, {MAIN: "package shop;\nimport shop.cart.AutoValue_Cart;\n"})
