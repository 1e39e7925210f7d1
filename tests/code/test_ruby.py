import pytest

from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "cart.rb"


def test_definitions():
    assert outline(PATH) == [
        "namespace Shop",
        *(f"variable Shop.{name}" for name in ("LIMIT", "LOW", "HIGH")),
        "class Line",
        "method Line.net",
        "function Shop.open?",
        "class Cart",
        *(f"field Cart.{name}" for name in ("items", "owner", "note")),
        "method Cart.recent",
        "field Cart.NOTICE",
        "constructor Cart.initialize",
        *(f"method Cart.{name}" for name in ("total", "query", "label=", "<=>")),
        "field Cart.sum",
        *(f"method Cart.{name}" for name in ("empty", "audit", "load", "check")),
        "function fetch",
    ]


def test_a_heading():
    assert parameters(PATH, "Cart.total") == [
        "required rate",
        "optional tip",
        "variadic more",
        "required unit",
        "optional exact",
        "keywords options",
        "marker",
    ]
    assert [each.name for each in parsed(PATH).definitions if not each.is_public] == ["Cart.audit", "Cart.check"]
    assert [each.name for each in parsed(PATH).definitions if each.is_implicit] == ["Cart.initialize", "Cart.<=>"]


def test_private_ends_with_the_singleton_class():
    text = "class Cart\n  class << self\n    private\n    def a; end\n  end\n  def b; end\nend\n"
    assert [each.name for each in parsed(PATH, text).definitions if not each.is_public] == ["Cart.a"]


def test_references():
    assert calls(PATH, "Cart.total")[1] == (
        "Tax::Table",
        "rounded",
        ("items.sum(&:net) * (1 + rate)",),
        {"places": "2", "unit": "unit"},
        True,
    )
    assert calls(PATH, "Cart.load") == [("", "find", ("id",), {}, False)]
    names = {each.name for each in definition(PATH, "Cart.total").references}
    assert {"Tax", "Table", "net"} <= names
    assert names.isdisjoint(("total", "places"))


def test_imports():
    assert parsed(PATH).bindings.imports == {("", "", "json"), ("", "", "tax")}


@pytest.mark.parametrize(
    ("text", "is_guarded"),
    [
        ('require "tax"', False),
        ('module Shop\n  require "tax"\nend', False),
        ('require "tax"\nbegin\n  run\nrescue Error\nend', False),
        ('begin\n  require "tax"\nrescue LoadError\nend', True),
        ('require "tax" rescue nil', True),
        ('require "tax" if taxed?', True),
        ('if taxed?\nrequire "tax"\nend', True),
        ('defined?(Tax) or require "tax"', True),
        ('def tax\n  require "tax"\nend', True),
        ('autoload :Tax, "tax"', True),
    ],
)
def test_guards(text, is_guarded):
    assert parsed(PATH, text).bindings.is_guarded(text[: text.index('"tax"')].count("\n") + 1) == is_guarded


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body Shop.LIMIT"),
        ("  LIMIT", "  SIZE = 3\n  LIMIT", "added Shop.SIZE"),
        (":owner", ":owner, :coupon", "added Cart.coupon"),
        ("    scope", "    has_many :lines, dependent: :destroy\n    scope", "added Cart.lines"),
        ("attr_accessor", "attr_reader", "signature Cart.note"),
        ("Prices  include", "Prices include", "body Cart.NOTICE"),
        ("SELECT price", "SELECT cost", "body Cart.query"),
        ("'carts'", '"carts"', "cosmetic Cart.query"),
        ('"exact #{rate}"', "'exact #{rate}'", "body Cart.total"),
        ("find id", "find(id)", "cosmetic Cart.load"),
        ("(1 + rate)", "1 + rate", "body Cart.total"),
        ("|item|", "|item,|", "body Cart.check"),
        ("tip = 0", "tip = 1", "signature Cart.total"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("< Base", "< Model", "signature Cart"),
        ("    private\n", "", "body Cart, signature Cart.check, signature Cart.load"),
        ("private def", "def", "signature Cart.audit"),
        ('require "json"', '# frozen_string_literal: true\nrequire "json"', "body (module)"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("no refunds", "no  refunds", "body Cart.TERMS"),
        ("be kind", "be quick", "body Cart.TERMS"),
        ("price", "cost", "body Cart.query"),
        ("closed", "shut", "body Cart.notice"),
        ("  TERMS", "  HELP = <<~TEXT\n    ask\n  TEXT\n  TERMS", "added Cart.HELP"),
    ],
)
def test_a_heredoc_belongs_to_the_definition_that_holds_it(old, new, expected):
    text = """
class Cart
  TERMS = [<<~FIRST, <<~SECOND].freeze # both
    no refunds
  FIRST
    be kind
  SECOND

  def query
    run <<~SQL
      SELECT price
    SQL
  end

  private def notice = <<~TEXT
    closed
  TEXT
end
"""
    assert edited(PATH, old, new, text) == expected


def test_super_passes_nothing_once_it_has_parentheses():
    assert edited(PATH, "super", "super()", "def a(b)\n  super\nend\n") == "body a"


def test_minitest():
    text = """
class CartTest < ActiveSupport::TestCase
  setup do
    @cart = Cart.new
  end

  test "adds" do
    skip "no network" unless online?
    assert_equal 3, @cart.total # the sum
    _(@cart.items).must_be_empty
  end

  def test_clears
    skip
    refute @cart.clear
  end

  def cart = Cart.new
end
"""
    assert suite("cart_test.rb", text) == {
        "CartTest.adds": (["sometimes"], 0, ["assert_equal 3, @cart.total", "_(@cart.items).must_be_empty"]),
        "CartTest.test_clears": (["always"], 0, ["refute @cart.clear"]),
    }


def test_rspec():
    text = """
RSpec.describe Cart, type: :model do
  let(:cart) { Cart.new }
  before { cart.open }
  it { is_expected.to be_empty }

  context "when full" do
    it "adds" do
      [1, 2, 3].each { |n| expect { cart.add(n) }.to change(cart, :total).by(n) }
    end
  end
end
"""
    assert suite("cart_spec.rb", text) == {
        "Cart.is_expected.to be_empty": ([], 0, ["is_expected.to be_empty"]),
        "Cart.when full.adds": ([], 3, ["expect { cart.add(n) }.to change(cart, :total).by(n)"]),
    }
    assert outline("cart_spec.rb", text)[1:3] == ["function Cart.cart", "function Cart.before"]


@pytest.mark.parametrize(
    ("example", "marks"),
    [
        ('xit "a" do\n run\nend', ["always"]),
        ('fit("a") { run }', ["focus"]),
        ('it "a"', ["always"]),
        ("it(:skip) { run }", ["always"]),
        ('pending "a" do\n run\nend', ["always"]),
        ('it "a", :slow, :skip do\n run\nend', ["always"]),
        ('it "a",\n  slow: true,\n  skip: "later" do\n run\nend', ["always"]),
        ('it("a", { :pending => true }) { run }', ["always"]),
        ('it("a", "skip": true) { run }', ["always"]),
        ('it("a", if: false) { run }', ["always"]),
        ('it("a", skip: windows?) { run }', ["sometimes"]),
        ('it("a", unless: ENV["CI"]) { run }', ["sometimes"]),
        ('it("a", :focus) { run }', ["focus"]),
        ('it("a") { pending }', ["always"]),
        ('it("a") { self.skip }', ["always"]),
        ('it("a") { online? or skip }', ["sometimes"]),
        ('it("a") { next if ENV["CI"]; expect(a).to be }', ["sometimes"]),
        ('xdescribe("b") { it("a") { run } }', ["always"]),
        ('describe("b", skip: true) { it("a") { run } }', ["always"]),
        ('it("a", skip: false, focus: false) { run }', []),
        ('it("a") { create(:order, :pending, skip: true) }', []),
        ('it("a") { orders.pending.skip("a"); fit(curve); skip(2) }', []),
        ('it("a") { pending = count; expect(pending).to be }', []),
        ('it("a") { run "skip" } # skip', []),
    ],
)
def test_marks(example, marks):
    [(found, _, _)] = suite("cart_spec.rb", example + "\n").values()
    assert found == marks


@pytest.mark.parametrize(
    ("body", "is_muted"),
    [
        ("assert a if false", True),
        ("assert a\nrescue Minitest::Assertion", True),
        ("begin\nassert a\nrescue Exception\nend", True),
        ("assert a\nrescue Exception\nraise", False),
        ("assert a\nrescue => error", False),
    ],
)
def test_muted_assertions(body, is_muted):
    [assertion] = parsed("cart_test.rb", f"def test_a\n{body}\nend\n").tests.blocks[1].assertions
    assert assertion.is_muted == is_muted
