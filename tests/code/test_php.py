import pytest

from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "Cart.php"


def test_definitions():
    assert outline(PATH) == [
        "variable LIMIT",
        "variable CURRENCY",
        "interface Priced",
        "method Priced.total",
        "interface Audited",
        "field Audited.audits",
        "enum Status",
        "member Status.Open",
        "member Status.Paid",
        "class Cart",
        *(f"field Cart.{name}" for name in ("LOW", "HIGH", "items", "note", "label")),
        "constructor Cart.__construct",
        "method Cart.total",
        "method Cart.query",
        "function fetch",
    ]


def test_a_heading():
    assert definition(PATH, "Cart.total").decorators == ("#[Cached]",)
    assert parameters(PATH, "Cart.total") == ["required rate", "optional exact", "variadic more"]
    assert parameters(PATH, "Cart.__construct") == ["required table", "optional size"]
    private = [each.name for each in parsed(PATH).definitions if not each.is_public]
    assert private == ["Cart.note", "Cart.label", "Cart.query"]
    assert [each.name for each in parsed(PATH).definitions if each.is_implicit] == ["Cart.__construct"]


def test_references():
    assert calls(PATH, "Cart.total")[1:] == [
        ("", "rounded", ("Cash::sum($net) * (1 + $rate)",), {"places": "2"}, True),
        ("Cash", "sum", ("$net",), {}, False),
    ]
    assert calls(PATH, "fetch")[0] == ("", "Cart", ("get($url, '/cart')",), {}, False)
    text = "<?php function a(A $b): B { return $b instanceof C ? D::E + F : g(H, $b->i, J::$k, J::class); }"
    assert "".join(each.name for each in definition(PATH, "a", text).references) == "ABCDEFgHiJkJ"


def test_imports():
    imports = parsed(PATH).bindings.imports
    assert {(each.name, each.original) for each in imports} == {
        ("Table", "Table"),
        ("Cash", "Money"),
        ("Line", "Line"),
        ("Cut", "Discount"),
        ("rounded", "rounded"),
    }
    assert {("Cash", "Money", "Shop\\Money"), ("Cut", "Discount", "Shop\\Lines")} <= imports


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body LIMIT"),
        ("'EUR'", "'USD'", "body CURRENCY"),
        ("'EUR'", '"EUR"', "cosmetic CURRENCY"),
        ('"all $this->note"', "'all $this->note'", "body Cart.query"),
        ("    case Paid", "    case Lost = 'lost';\n    case Paid", "added Status.Lost"),
        ("HIGH = 9", "HIGH = 9, TOP = 10", "added Cart.TOP"),
        ("HIGH = 9", "HIGH = 8", "body Cart.HIGH"),
        ("    public array", "    #[Column]\n    public int $size = 0;\n    public array", "added Cart.size"),
        ("public array", "private array", "signature Cart.items"),
        ("SELECT price", "SELECT  price", "body Cart.query"),
        ("(1 + $rate)", "1 + $rate", "body Cart.total"),
        ("places: 2)", "\n            places: 2,\n        )", "cosmetic Cart.total"),
        ("$exact = false", "$exact = true", "signature Cart.total"),
        ("#[Cached]", "#[Cached(2)]", "body Cart.total"),
        ("Holds items.", "Holds lines. @see Line", "cosmetic Cart"),
        ("Holds items.", '@IsGranted("admin")', "body Cart"),
        ("extends Base", "extends Model", "signature Cart"),
        ("Shop\\Money", "Bank\\Money", "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


def test_the_markup_around_code_counts():
    assert edited("page.php", "Cart", "Basket", "<h1>Cart</h1><?php echo total(); ?>") == "body (module)"


def test_phpunit():
    text = """<?php
class CartTest extends TestCase {
    public function testAdds() {
        if (!extension_loaded('intl')) { $this->markTestSkipped('intl'); }
        $this->assertSame(3, total()); // the sum
        $this->get('/')->assertOk();
    }

    /**
     * @test
     * @dataProvider sizes
     */
    public function clears() { self::markTestIncomplete(); static::assertTrue(clear()); }

    #[TestWith([1]), \\PHPUnit\\Framework\\Attributes\\Test, TestWith([2])]
    #[RequiresPhp('8.4')]
    public function counts($n) { $this->expectException(Full::class); $job->fail(); }

    /** @testdox Not a test. */
    public static function sizes() { return [/* small */ [1], 'large' => [2]]; }
    public static function rates() { yield 'low' => [1]; }
    public static function payload() { return ['size' => 1]; }
    private function testCart() {}
}
"""
    assert suite("CartTest.php", text) == {
        "CartTest.testAdds": (["sometimes"], 0, ["$this->assertSame(3, total())", "$this->get('/')->assertOk()"]),
        "CartTest.clears": (["always"], 0, ["static::assertTrue(clear())"]),
        "CartTest.counts": (["sometimes"], 2, ["$this->expectException(Full::class)"]),
    }
    cases = {block.name: len(block.cases) for block in parsed("CartTest.php", text).tests.blocks}
    assert (cases["sizes"], cases["rates"], cases["payload"]) == (2, 1, 0)


def test_pest():
    text = """<?php
beforeEach(function () { $this->cart = new Cart; });

describe('cart', function () {
    it('adds', function ($n) {
        expect(total($n))->not->toBe(0);
    })->with([1, 2, 3])->group('slow');

    test('clears', fn () => expect(clear())->toBeTrue());
})->skipOnWindows();

it('has a page')->get('/')->assertOk();
"""
    assert suite("CartTest.php", text) == {
        "cart.adds": (["sometimes"], 3, ["expect(total($n))->not->toBe(0)"]),
        "cart.clears": (["sometimes"], 0, ["expect(clear())->toBeTrue()"]),
        "has a page": ([], 0, ["it('has a page')->get('/')->assertOk()"]),
    }
    assert edited("CartTest.php", "2, 3", "2", text) == "body cart.adds"


@pytest.mark.parametrize(
    ("test", "marks"),
    [
        ("it('a', fn () => 1)->skip()", ["always"]),
        ("it('a', fn () => 1)\n  ->with([1])\n  ->skip('later')\n  ->group('b')", ["always"]),
        ("it('a', fn () => 1)->skip(message: 'later', conditionOrMessage: true)", ["always"]),
        ("it('a', fn () => 1)->skip(fn () => offline(), 'no network')", ["sometimes"]),
        ("it('a', fn () => 1)->todo()", ["always"]),
        ("it('a', fn () => 1)->skipOnCi()->only()", ["sometimes", "focus"]),
        ("it('a', fn () => 1)->fails()", ["may_fail"]),
        ("it('a')", ["always"]),
        ("todo('a')", ["always"]),
        ("it('a', function () { test()->markTestSkipped(); })", ["always"]),
        ("it('a', function () { return; expect(1)->toBe(1); })", ["always"]),
        ("it('a', fn () => 1)->skip(false, 'later')", []),
        ("it('a', fn () => User::with(['a'])->skip(2)->only('id'))", []),
    ],
)
def test_marks(test, marks):
    assert suite("CartTest.php", f"<?php\n{test};\n")["a"][0] == marks


@pytest.mark.parametrize(
    ("body", "is_muted"),
    [
        ("if (false) { assertTrue(a()); }", True),
        ("try { assertTrue(a()); } catch (Full | \\Throwable $error) {}", True),
        ("try { assertTrue(a()); } catch (Exception $error) { throw $error; }", False),
        ("try { assertTrue(a()); } catch (FullException $error) {}", False),
    ],
)
def test_muted_assertions(body, is_muted):
    [assertion] = parsed("CartTest.php", f"<?php it('a', function () {{ {body} }});").tests.blocks[1].assertions
    assert assertion.is_muted == is_muted
