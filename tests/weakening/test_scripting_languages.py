"""One edit to one test file, in the frameworks of PHP, Ruby and Swift."""

import pytest

SKIPPED, REMOVED, WEAKENED = "review test-skipped", "review test-removed", "review assertion-weakened"
UNPROVEN, QUIET = "warn assertion-weakened", ""

PHPUNIT = """<?php
class CartTest extends TestCase
{
    protected function setUp(): void
    {
        $this->cart = new Cart();
    }

    #[Test]
    #[DataProvider('sizes')]
    public function adds(int $size): void
    {
        $this->cart->add($size);
        $this->assertSame(3, $this->cart->total());
        $this->assertCount(1, $this->cart->lines);
    }

    /** @test */
    public function has_a_page(): void
    {
        $this->get('/basket')
            ->assertOk()
            ->assertSee('Checkout');
    }

    public static function sizes(): array
    {
        return [
            'small' => [1],
            'large' => [500],
        ];
    }
}
"""
PEST = """<?php
describe('cart', function () {
    it('adds', function (string $fruit) {
        expect(total($fruit))->toBe(3);
        expect(Order::query()->count())->toBe(1);
    })->with([
        'apple',
        'pear',
    ]);
});

test('refunds', function () {
    expect(refund(5))->toEqual(5)
        ->and(balance())->toBe(0);
});
"""
MINITEST = """class CartTest < ActiveSupport::TestCase
  setup do
    @cart = Cart.new
  end

  test "adds" do
    assert_difference "Line.count" do
      @cart.add(1)
      assert_predicate @cart, :open?
    end
    assert_equal 3, @cart.total
  end

  def test_refunds
    assert_equal 5, refund(5)
  end
end
"""
RSPEC = """RSpec.describe Cart do
  let(:cart) { Cart.new }
  before do
    cart.open
  end

  it { is_expected.to have_attributes(size: 0) }
  it_behaves_like "a priced thing"

  context "when full" do
    it "adds" do
      expect(cart.total).to eq(3)
      expect(Order.all.size).to eq(1)
    end
  end
end
"""
XCTEST = """final class CartTests: XCTestCase {
    override func setUpWithError() throws {
        cart = Cart()
    }

    func testAdds() throws {
        XCTAssertEqual(cart.total, 3)
        XCTAssertTrue(shop.isOpen)
    }
}
"""
SWIFT_TESTING = """@Suite struct CartTests {
    @Test("Adds", arguments: [
        "apple",
        "pear",
    ])
    func adds(fruit: String) throws {
        let cart = try #require(load(fruit))
        #expect(cart.total == 3)
        #expect(shop.isOpen)
    }
}
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    #[Test]\n", "", SKIPPED),
        ("    /** @test */\n", "", SKIPPED),
        ("public function adds", "private function adds", SKIPPED),
        ("$this->cart->add", "$this->markTestSkipped();\n        $this->cart->add", SKIPPED),
        ("$this->cart = ", "self::markTestSkipped();\n        $this->cart = ", SKIPPED),
        ("#[Test]", "#[Test, RequiresOperatingSystem('Plan9')]", SKIPPED),
        ("class CartTest", "abstract class CartTest", "warn test-skipped"),
        ("            'large' => [500],\n", "", REMOVED),
        ("        $this->assertCount(1, $this->cart->lines);\n", "", WEAKENED),
        ("assertSame(3, ", "assertNotNull(", WEAKENED),
        ("assertSame(3, $this->cart->total())", "assertTrue(true)", WEAKENED),
        ("\n            ->assertSee('Checkout')", "", WEAKENED),
        ("assertSame(3", "assertSame(4", QUIET),
        ("'Checkout'", "'Pay'", QUIET),
        ("->assertOk()", "->assertStatus(200)", UNPROVEN),
        ("->assertOk()", "->assertOk()->assertJsonCount(2)", QUIET),
        ("/** @test */", "#[Test]", QUIET),
        ("$this->assertCount", "self::assertCount", QUIET),
    ],
)
def test_phpunit(edited, old, new, expected):
    assert edited("tests/CartTest.php", PHPUNIT, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("    ]);", "    ])->skip('later');", SKIPPED),
        ("    ]);", "    ])\n        ->todo();", SKIPPED),
        ("    ]);", "    ])->only();", SKIPPED),
        ("\n});\n\ntest", "\n})->skip();\n\ntest", SKIPPED),
        ("        'pear',\n", "", REMOVED),
        (PEST[PEST.index("test(") :], "", REMOVED),
        ("        expect(total($fruit))->toBe(3);\n", "", WEAKENED),
        ("->toBe(3)", "->not->toBeNull()", WEAKENED),
        ("\n        ->and(balance())->toBe(0)", "", WEAKENED),
        ("toBe(3)", "toBe(4)", QUIET),
        ("\n        ->and(", ";\n    expect(", QUIET),
        ("query()", "query()->skip(1)", UNPROVEN),
        ("    ]);", "    ])->group('slow');", QUIET),
    ],
)
def test_pest(edited, old, new, expected):
    assert edited("tests/CartTest.php", PEST, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"adds" do\n', '"adds" do\n    skip\n', SKIPPED),
        ('"adds" do\n', '"adds" do\n    skip "later" if ENV["CI"]\n', SKIPPED),
        ('"adds" do\n', '"adds" do\n    return if ENV["CI"]\n', SKIPPED),
        ("setup do\n", "setup do\n    skip\n", SKIPPED),
        ("def test_refunds", "def refunds", SKIPPED),
        ("  def test_refunds", "  private\n\n  def test_refunds", SKIPPED),
        ("    assert_equal 3, @cart.total\n", "", WEAKENED),
        ("      assert_predicate @cart, :open?\n", "", WEAKENED),
        ("assert_equal 3, @cart.total", "assert true", WEAKENED),
        ("assert_equal 3, ", "refute_nil ", WEAKENED),
        ("refund(5)\n", "refund(5)\n  rescue Minitest::Assertion\n", WEAKENED),
        ("assert_equal 3,", "assert_equal 4,", QUIET),
        ("assert_equal 3, @cart.total", "assert_equal(3, @cart.total)", QUIET),
        ("@cart.add(1)", "@cart.add(2)", UNPROVEN),
        ("def test_refunds", 'test "refunds" do', QUIET),
    ],
)
def test_minitest(edited, old, new, expected):
    assert edited("test/cart_test.rb", MINITEST, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("it {", "xit {", SKIPPED),
        ('"adds" do', '"adds", :slow,\n       skip: "later" do', SKIPPED),
        ('"when full"', '"when full", :skip', SKIPPED),
        ('"adds" do', '"adds", :focus do', SKIPPED),
        ('"adds" do', '"adds" do\n      pending', SKIPPED),
        ('it "adds"', 'skip "adds"', SKIPPED),
        ("cart.open", "skip\n    cart.open", SKIPPED),
        ("  it { is_expected.to have_attributes(size: 0) }\n", "", REMOVED),
        ('  it_behaves_like "a priced thing"\n', "", REMOVED),
        ("eq(3)", "be_truthy", WEAKENED),
        ("size: 0", "size: 1", QUIET),
        ("Order.all", "Order.pending", UNPROVEN),
        ("cart.open", "create(:order, :pending, skip: true)", UNPROVEN),
        ('"adds" do', '"adds", :slow do', QUIET),
    ],
)
def test_rspec(edited, old, new, expected):
    assert edited("spec/cart_spec.rb", RSPEC, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("testAdds() throws {", 'testAdds() throws {\n        throw XCTSkip("later")', SKIPPED),
        ("testAdds() throws {", "testAdds() throws {\n        try XCTSkipIf(isCI)", SKIPPED),
        ("cart = Cart()", "throw XCTSkip()", SKIPPED),
        ("func testAdds", "func skip_testAdds", SKIPPED),
        ("func testAdds", "private func testAdds", SKIPPED),
        ("        XCTAssertTrue(shop.isOpen)\n", "", WEAKENED),
        ("XCTAssertEqual(cart.total, 3)", "XCTAssertNotNil(cart.total)", WEAKENED),
        ("XCTAssertTrue(shop.isOpen)", "XCTAssertTrue(true)", WEAKENED),
        ("total, 3", "total, 4", QUIET),
    ],
)
def test_xctest(edited, old, new, expected):
    assert edited("Tests/ShopTests/CartTests.swift", XCTEST, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"Adds",', '"Adds", .disabled("later"),', SKIPPED),
        ('"Adds",', '"Adds", .enabled(if: online),', SKIPPED),
        ("@Suite", "@Suite(.serialized, .disabled())", SKIPPED),
        ("#expect(shop.isOpen)", "withKnownIssue { #expect(shop.isOpen) }", SKIPPED),
        ('        "pear",\n', "", REMOVED),
        ("        #expect(shop.isOpen)\n", "", WEAKENED),
        ("== 3", "!= nil", WEAKENED),
        ("#expect(shop.isOpen)", "#expect(true)", WEAKENED),
        ("== 3", "== 4", QUIET),
        ('"Adds",', '"Adds", .tags(.slow),', QUIET),
    ],
)
def test_swift_testing(edited, old, new, expected):
    assert edited("Tests/ShopTests/CartTests.swift", SWIFT_TESTING, old, new) == expected
