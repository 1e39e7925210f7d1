import pytest

from scopegate.code.changed import ChangedCode
from tests.code.reading import SAMPLES, calls, definition, edited, file_change, outline, parameters, parsed, suite

PATH = "Cart.swift"


def test_definitions():
    assert outline(PATH) == [
        *(f"variable {name}" for name in ("limit", "low", "high", "first", "second")),
        "type Lines",
        "interface Priced",
        "type Priced.Unit",
        "field Priced.price",
        "constructor Priced.init",
        "method Priced.total",
        "enum Status",
        *(f"member Status.{name}" for name in ("open", "paid", "failed")),
        "class Cart",
        *(f"field Cart.{name}" for name in ("items", "note", "isEmpty")),
        "constructor Cart.init",
        *(f"method Cart.{name}" for name in ("deinit", "total", "subscript", "==")),
        "class Cart.Page",
        "field Cart.Page.query",
        "extension Cart.Page",
        "method Cart.Page.check",
        "class Till",
        "function fetch",
    ]


def test_a_heading():
    assert definition(PATH, "Cart.total").decorators == ("@discardableResult",)
    assert parameters(PATH, "Cart.total") == ["required at", "required _", "optional exact", "variadic more"]
    assert [each.name for each in parsed(PATH).definitions if not each.is_public] == ["Cart.Page"]
    implicit = [each.own_name for each in parsed(PATH).definitions if each.is_implicit]
    assert implicit == ["init", "init", "deinit", "subscript", "==", "check"]
    assert not definition(PATH, "Cart.a", "private extension Cart { func a() {} }").is_public


def test_references():
    rounded = ("Tax", "rounded", ("sum(net) * (1 + rate)", '{ log("exact \\(rate)") }'), {"places": "2"}, False)
    assert rounded in calls(PATH, "Cart.total")
    assert calls(PATH, "Cart.subscript") == []
    text = "func a() { b(1 + c(2), !d(e: 3), F<G>(h: 4)) }"
    assert [call[1:4] for call in calls(PATH, "a", text)][1:] == [
        ("c", ("2",), {}),
        ("d", (), {"e": "3"}),
        ("F", (), {"h": "4"}),
    ]


def test_imports():
    assert parsed(PATH).bindings.imports == {("", "", "Foundation"), ("", "", "Shop"), ("Table", "Table", "Tax.Table")}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body limit"),
        ("high = 9", "high = 8", "body high, body low"),
        ("paid = 2", "paid = 2, lost = 3", "added Status.lost"),
        ("paid = 2", "paid = 3", "body Status.paid"),
        ("    case failed", "    case lost(String)\n    case failed", "added Status.lost"),
        ("code: Int", "code: UInt", "signature Status.failed"),
        ("    @Published", "    static let size = 3\n    @Published", "added Cart.size"),
        ("String? {", "String {", "signature Cart.note"),
        ("log(old)", "log(note)", "body Cart.note"),
        ("count == 0", "count == 1", "body Cart.isEmpty"),
        ("SELECT  price", "SELECT price", "body Cart.Page.query"),
        ("(1 + rate)", "1 + rate", "body Cart.total"),
        ("Bool = false", "Bool = true", "signature Cart.total"),
        ("async throws", "async", "signature Cart.total"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("Base, Priced", "Base", "signature Cart"),
        ("actor Till {}", "actor Till {}\nextension Cart { func clear() {} }", "added Cart.clear"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "only_adds"),
    [
        ("url: String", "url: String, retries: Int = 3", True),
        ("url: String", "url: String, retries: Int", False),
        ("false, more: Int...", "true, more: Int..., retries: Int = 3", False),
    ],
)
def test_a_new_parameter(old, new, only_adds):
    [change] = ChangedCode([file_change(PATH, SAMPLES[PATH], SAMPLES[PATH].replace(old, new))]).definitions
    assert change.only_adds_parameters == only_adds


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("os(iOS)", "os(tvOS)", "body Cart.pay"),
        ("#else", "#elseif DEBUG", "body Cart.pay"),
        ("sending Receipt", "Receipt", "signature Cart.pay"),
        ("switch consume", "switch", "body Cart.pay"),
        ("nonisolated(unsafe) let", "let", "body Cart.pay"),
        ("    isolated", "    nonisolated(unsafe) var size = 0\n    isolated", "added Cart.size"),
        ("isolated deinit", "deinit", "body Cart.deinit"),
    ],
)
def test_what_the_grammar_does_not_know_is_still_compared(old, new, expected):
    text = """
class Cart {
    func pay() -> sending Receipt {
        nonisolated(unsafe) let till = open()
        switch consume till {
        #if os(iOS)
        case .card: tap()
        #else
        case .card: swipe()
        #endif
        default: wait()
        }
    }
    isolated deinit {}
}
"""
    assert not parsed(PATH, text).has_errors
    assert edited(PATH, old, new, text) == expected


def test_xctest():
    text = """
final class CartTests: XCTestCase {
    @MainActor func testAdds() async throws {
        try XCTSkipUnless(online, "no network")
        let cart = try XCTUnwrap(load())
        XCTAssertEqual(cart.total, 3) // the sum
    }
    func testClears() { throw XCTSkip("later") }
    func testCart(size: Int) {}
    private func testLines() {}
}
func testConnection() {}
"""
    assert suite("CartTests.swift", text) == {
        "CartTests.testAdds": (["sometimes"], 0, ["XCTUnwrap(load())", "XCTAssertEqual(cart.total, 3)"]),
        "CartTests.testClears": (["always"], 0, []),
    }


def test_swift_testing():
    text = """
@Suite(.enabled(if: online)) struct CartTests {
    @Test("Adds", .tags(.slow), arguments: [1, 2, 3])
    private func adds(size: Int) throws {
        let cart = try #require(load())
        #expect(cart.total == size)
    }
    func load() -> Cart? { nil }
}
"""
    assertions = ["#require(load())", "#expect(cart.total == size)"]
    assert suite("CartTests.swift", text) == {"CartTests.adds": (["sometimes"], 3, assertions)}


@pytest.mark.parametrize(
    ("traits", "body", "marks"),
    [
        (".disabled()", "", ["always"]),
        ('"A",\n  .bug("1"),\n  .disabled("later")', "", ["always"]),
        (".disabled(if: true)", "", ["always"]),
        (".enabled(if: false)", "", ["always"]),
        ('.disabled(if: offline, "no network")', "", ["sometimes"]),
        ('.disabled("no network") { await offline() }', "", ["sometimes"]),
        ("", "withKnownIssue { #expect(a) }", ["may_fail"]),
        ("", 'XCTExpectFailure("later")', ["may_fail"]),
        ("", "try XCTSkipIf(true)", ["always"]),
        ("", "guard online else { throw XCTSkip() }", ["sometimes"]),
        ("", "return;\n#expect(a)", ["always"]),
        ("", "let view = Button().disabled(true); show(.disabled())", []),
    ],
)
def test_marks(traits, body, marks):
    assert suite("CartTests.swift", f"@Test({traits}) func a() {{\n{body}\n}}\n")["a"][0] == marks
