import pytest

CART, TEXT, MAIN, NEAR = "Sources/Core/Cart.swift", "Kit/Text.swift", "Sources/App/Main.swift", "Sources/App/Near.swift"
MANIFEST = 'let package = Package(targets: [.target(name: "Core"), .target(name: "TextKit", path: "Kit")])\n'
SHOP = {
    "Package.swift": MANIFEST,
    CART: "public struct Cart {\n    struct Line {}\n}\nprivate func hidden() {}\n",
    TEXT: "public func fold() {}\nextension String {\n    public var slug: String { self }\n}\n",
    NEAR: "final class Near {}\n",
}


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("let a = Near(), b = Cart()", {NEAR}),
        ("@testable import Core\r\nlet a: Cart", {CART}),
        ("import Core\nlet a: Line = hidden()", set()),
        ("import struct Core.Cart\nimport TextKit\nfold()", {CART, TEXT}),
        ("import TextKit\nfunc a(b: String) { b.slug }", {TEXT}),
        ("import TextKit\nfunc a(b: Post) { b.slug }", set()),
        ('/* /* */ Near */ let a = #"" Near"# + """\n" Near"""', set()),
    ],
)
def test_names_lead_to_their_files(imports, code, files):
    assert imports(SHOP | {MAIN: code}).get(MAIN, set()) == files


def test_a_re_exported_module_is_seen(imports):
    found = imports(SHOP | {"Sources/Core/All.swift": "@_exported import TextKit", MAIN: "import Core\nfold()"})
    assert found == {MAIN: {TEXT}}


def test_each_xcode_project_is_a_module(imports):
    files = {"Shop.xcodeproj/project.pbxproj": "", "Shop/Cart.swift": "class Cart {}", "Views/List.swift": "Cart()"}
    found = imports({f"{app}/{path}": text for app in ("ios", "mac") for path, text in files.items()})
    assert found == {f"{app}/Views/List.swift": {f"{app}/Shop/Cart.swift"} for app in ("ios", "mac")}


USED = SHOP | {MAIN: "import Foundation\nimport Core\n\nlet cart = Cart()\n"}


def test_a_deleted_module_blocks(blocked):
    assert blocked(USED, {CART: None}) == {(MAIN, 2)}


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({"Sources/Core/More.swift": ""}, {}),
        ({}, {"Sources/Core/cart.c": "int cart;\n"}),
        ({}, {"Package.swift": MANIFEST + 'package.dependencies = [.package(path: "../Core")]\n'}),
        ({MAIN: "#if canImport(Core)\nimport Core\nlet cart = Cart()\n#endif\n"}, {}),
    ],
    ids=["lives on", "to C", "to a dependency", "conditional"],
)
def test_a_module_that_may_be_elsewhere_does_not_block(blocked, base, change):
    assert not blocked(USED | base, {CART: None} | change)
