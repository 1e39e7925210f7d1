import json

import pytest

CART, TAX, HELPERS, MAIN = "app/Models/Cart.php", "app/Tax.php", "bootstrap/helpers.php", "app/Main.php"


def composer(**more):
    return json.dumps({"autoload": {"psr-4": {"App\\": "app/"}}, **more}, indent=1)


SHOP = {
    "composer.json": composer(),
    CART: "<?php\nnamespace App\\Models;\n\nfinal class Cart\n{\n    public function total() {}\n}\n",
    TAX: "<?php\nnamespace App;\n\ntrait Tax {}\n",
    HELPERS: "<?php\nif (! function_exists('fold')) {\n    function fold($text) {}\n}\n",
}


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("use App\\Models\\Cart;\r\n", {CART}),
        ("use App\\{Tax, Models\\Cart as Basket};", {CART, TAX}),
        ("use App\\Models as M;\nnew M\\Cart;", {CART}),
        ("namespace App;\nclass Main { use Tax; function a(?Models\\Cart $cart) {} }", {CART, TAX}),
        ("namespace App;\nuse Other\\Tax;\nclass Main { use Tax; }", set()),
        ("namespace Other { new Tax; \\App\\Models\\Cart::class; }", {CART}),
        ("namespace App;\nfold(1); total(2);", {HELPERS}),
        ("namespace App;\n$a->fold(); A::fold(); $Tax; A::Tax; # Tax\n'\nTax';", set()),
        ("namespace App;\n$a = <<<TEXT\n  it's Tax\n  TEXT; ?> Tax <?= fold(1) ?>", {HELPERS}),
    ],
)
def test_names_lead_to_their_files(imports, code, files):
    assert imports(SHOP | {MAIN: f"<?php\n{code}"}).get(MAIN, set()) == files


@pytest.mark.parametrize("manifest", ["", "[1]", '{"autoload": {"psr-4": []}, "require": 1}'])
def test_no_manifest_is_needed(imports, manifest):
    assert imports(SHOP | {"composer.json": manifest, MAIN: "<?php new App\\Models\\Cart;"}) == {MAIN: {CART}}


def test_the_file_that_composer_loads_wins(imports):
    assert imports(SHOP | {"app/Stubs.php": SHOP[CART], MAIN: "<?php new App\\Models\\Cart;"}) == {MAIN: {CART}}


USER = "<?php\nnamespace App;\nuse App\\Models\\Cart;\n\nclass Main { function a() { return new Cart; } }\n"
USED = SHOP | {MAIN: USER}


@pytest.mark.parametrize("text", [None, SHOP[CART].replace("Cart", "Basket")], ids=["deleted", "renamed"])
def test_a_lost_class_blocks(blocked, text):
    assert (MAIN, 3) in blocked(USED, {CART: text})


def test_a_new_use_of_a_missing_class_blocks(blocked):
    assert blocked(SHOP, {MAIN: USER.replace("Cart", "Basket")}) == {(MAIN, 3)}


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({MAIN: USER.replace("new Cart", "1")}, {}),
        ({MAIN: USER.replace("new Cart", "class_exists(Cart::class)")}, {}),
        ({}, {"lib/all.php": SHOP[CART]}),
        ({}, {"lib/all.inc": SHOP[CART]}),
        ({}, {"aliases.php": "<?php class_alias(Basket::class, 'App\\Models\\Cart');"}),
        ({}, {"composer.json": composer(require={"acme/carts": "1"})}),
    ],
    ids=["unused", "optional", "declared elsewhere", "included", "aliased", "to a dependency"],
)
def test_a_class_that_may_not_be_missed_does_not_block(blocked, base, change):
    assert not blocked(USED | base, {CART: None} | change)


@pytest.mark.parametrize("caught", ["Cart $error", "Other|Cart $error"])
def test_a_catch_needs_no_class(blocked, caught):
    assert not blocked(SHOP | {MAIN: USER.replace("return new Cart;", f"try {{}} catch ({caught}) {{}}")}, {CART: None})


def test_only_a_test_may_name_a_class_that_is_gone(blocked):
    naming, test = "<?php\nuse App\\Models\\Cart;\nsend(Cart::class);\n", "tests/CartTest.php"
    base = {"routes/web.php": naming, "tests/GoneTest.php": naming, test: naming + "new Cart;\n"}
    assert blocked(SHOP | base, {CART: None}) == {("routes/web.php", 2), (test, 2)}


def test_a_new_mention_that_loads_nothing_does_not_block(blocked):
    assert not blocked(SHOP, {MAIN: USER.replace("Cart", "Basket").replace("new Basket", "Basket::class")})


def test_a_name_in_another_case_does_not_block(blocked):
    assert not blocked(SHOP, {MAIN: USER.replace("Cart", "CART")})


@pytest.mark.parametrize("package", ["app/extras", "magento/framework"])
def test_a_namespace_that_a_dependency_may_add_to_does_not_block(blocked, package):
    assert not blocked(
        SHOP | {"composer.json": composer(require={package: "1"})}, {MAIN: USER.replace("Cart", "Basket")}
    )
