import pytest

from tests.code.reading import calls, changes, definition, edited, outline, parameters, parsed, suite

TS, JS, VUE = "cart.ts", "cart.js", "Cart.vue"


def test_typescript_definitions():
    assert outline(TS) == [
        *(f"variable {name}" for name in ("LIMIT", "FLOOR", "low", "high")),
        *("enum Code", "member Code.Open", "member Code.Paid"),
        *("interface Line", "field Line.name", "method Line.price", "type Pair", "field Pair.left"),
        *("class Cart", "field Cart.items", "method Cart.clear", "constructor Cart.constructor", "method Cart.total"),
        *("function fetchCart", "namespace Carts", "function Carts.empty"),
    ]


def test_javascript_definitions():
    assert outline(JS) == [
        *(
            "variable money",
            "function Cart",
            "method Cart.total",
            "class Page",
            "field Page.#count",
            "method Page.show",
        ),
        *("variable api", "method api.load", "variable empty", "variable api"),
    ]
    assert outline(VUE) == ["variable limit", "function total"]
    assert outline("Page.tsx") == ["function Page"]


def test_a_heading():
    assert definition(TS, "Cart").decorators == ("@Injectable()",)
    assert definition(TS, "Cart.total").decorators == ("@cached(2)",)
    assert parameters(TS, "Cart.total") == ["required rate", "optional exact", "variadic more"]
    assert parameters(JS, "Cart") == ["required items", "required", "optional limit", "variadic rest"]
    assert [each.name for each in parsed(TS).definitions if not each.is_public] == ["low", "high", "Pair", "Cart.items"]


def test_references():
    assert calls(TS, "Cart.total")[-3:] == [
        ("", "rounded", ("new Sum(this.items.map(net))",), {}, True),
        ("", "Sum", ("this.items.map(net)",), {}, False),
        ("this.items", "map", ("net",), {}, False),
    ]
    assert "Line" in {each.name for each in definition(TS, "Pair").references}


def test_imports():
    assert parsed(TS).bindings.imports == {("money", "", "./money"), ("rounded", "round", "./money")}


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (TS, "41", "42", "body LIMIT"),
        (TS, "export const LIMIT", "const LIMIT", "signature FLOOR, signature LIMIT"),
        (TS, "  Open,\n", "  Open,\n  Held,\n", "added Code.Held"),
        (TS, "'paid',\n", "'paid',\n  Void\n", "added Code.Void"),
        (TS, "  Open,\n  Paid = 'paid',", "  Paid = 'paid',\n  Open,", "body Code"),
        (TS, "'paid'", '"paid"', "cosmetic Code.Paid"),
        (TS, "name: string;", "name: string,", "cosmetic Line"),
        (TS, "[, second]", "[second]", "body Cart.constructor"),
        (TS, "async (url) =>", "async url =>", "cosmetic fetchCart"),
        (TS, "} / cart", "}/cart", "body fetchCart"),
        (TS, "@cached(2)", "", "body Cart.total"),
        (TS, "): number {", "): bigint {", "signature Cart.total"),
        (TS, "Cart([]);", "Cart([])", "cosmetic Carts.empty"),
        (TS, "hidden = 1", "hidden = 2", "body (module)"),
        (JS, "Total: {", "\n    Total: {", "cosmetic Page.show"),
        (JS, "fetch(id)", "fetch(id, {})", "body api.load"),
        (JS, "/cart", "/basket", "body api"),
        (VUE, "rate * limit", "rate + limit", "body total"),
        (VUE, "total(2)", "total(3)", "body (module)"),
    ],
)
def test_one_edit(path, old, new, expected):
    assert edited(path, old, new) == expected


def test_tests():
    text = """
describe.skipIf(ci)('cart', () => {
  const fit = (text) => text;
  it.each([1, 2])('adds %i', async (n) => {
    await expect(total(n)).resolves.not.toBe(0);
    fit('a label', 3);
  });
  test.only(`is empty`, function () { cart.items.should.be.empty; });
});
"""
    assert suite("cart.test.ts", text) == {
        "cart.adds %i": (["sometimes"], 2, ["expect(total(n)).resolves.not.toBe(0)"]),
        "cart.is empty": (["sometimes", "focus"], 0, ["cart.items.should.be.empty"]),
    }


@pytest.mark.parametrize(
    "text",
    [
        "export interface Box<in out A, out B = never, in C = unknown> { value: A }\n",
        "export const map: {\n  <A>(f: F<A>): Box<A>\n  /** Or. */\n  <A, B>(box: A, f: B): B\n} = make()\n",
        "export const map = dual<\n  <A>(f: A) => Box<A>,\n  // data first\n  <A>(box: Box<A>) => A\n>(2, run)\n",
        "const actual = await importActual<typeof import('./cart')>();\n",
        "export const curried = (a: number) =>\n  <B>(b: B) => [a, b]\n",
    ],
)
def test_typescript_that_the_grammar_lacks_is_read(text):
    assert not parsed("a.ts", text).has_errors


@pytest.mark.parametrize(
    "text",
    [
        "interface Box<\n  in A,\n  in B\n> {}\n",
        "interface Find {\n  <A>(a: A): a is Item\n  <A, B>(a: A): A | Box.Empty\n  <A>(): void\n}\n",
        "type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends\n  <T>() => T extends B ? 1 : 2 ? true : false\n",
        "export function first\n  <T>(items: T[]): T { return items[0] }\n",
        "export class Pair\n  <A, B> extends Base {}\n",
        "const sizes = new Map\n  <Name, number>()\n",
    ],
)
def test_type_parameters_may_start_a_line(text):
    assert not parsed("a.ts", text).has_errors


def test_a_change_of_variance_is_a_change_of_signature():
    before, after = ({"a.ts": f"interface Box<{variance} A> {{}}\n"} for variance in ("in", "out"))
    assert changes(before, after) == ["signature Box"]
