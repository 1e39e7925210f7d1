import pytest

from tests.code.reading import calls, definition, edited, outline, parameters, parsed, suite

PATH = "cart.py"


def test_definitions():
    assert outline(PATH) == [
        *(f"variable {name}" for name in ("LIMIT", "low", "high", "first", "second")),
        "type Lines",
        "class Cart",
        "field Cart.currency",
        "method Cart.__init__",
        "method Cart.total",
        "method Cart._check",
        "class Cart.Meta",
        "field Cart.Meta.ordering",
        "function fetch",
    ]


def test_a_heading():
    total = definition(PATH, "Cart.total")
    assert (total.line, total.lines, total.decorators) == (22, range(21, 30), ("@cached(size=2)",))
    assert parameters(PATH, "Cart.total") == [
        "required rate",
        "marker",
        "variadic more",
        "optional exact",
        "keywords options",
    ]
    assert [each.name for each in parsed(PATH).definitions if not each.is_public] == ["Cart._check"]
    assert [each.name for each in parsed(PATH).definitions if each.is_implicit] == ["Cart.__init__"]


def test_references():
    assert ("", "rounded", ("sum(map(net, self.items))",), {"places": "2"}, True) in calls(PATH, "Cart.total")
    assert calls(PATH, "Cart._check") == [
        ("money", "Decimal", ("self.items[0]",), {}, False),
        ("money.Decimal(self.items[0])", "is_finite", (), {}, False),
    ]
    names = {each.name for each in definition(PATH, "Cart.total").references}
    assert {"RATE", "cached", "price"} <= names
    assert names.isdisjoint(("total", "places"))


def test_imports():
    assert parsed(PATH).bindings.imports == {
        ("money", "", "decimal"),
        ("RATE", "RATE", "shop.tax"),
        ("rounded", "rounded", "shop.tax"),
    }


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("41", "42", "body LIMIT"),
        ("LIMIT: int", "LIMIT: float", "signature LIMIT"),
        ("1, 9", "1, 8", "body high, body low"),
        ("low, high", "high, low", "body (module)"),
        ('("a",)', '("a")', "body second"),
        ('("a",)', "'a',", "cosmetic second"),
        ("(1 + rate)", "1 + rate", "body Cart.total"),
        ("(1 + rate)", "((1 + rate))", "cosmetic Cart.total"),
        ('            log("exact', '        log("exact', "body Cart.total"),
        ("exact \\n \\n", "exact \\n\\n", "body Cart.total"),
        ("size=2", "size=3", "body Cart.total"),
        ("bool = False", "bool = True", "signature Cart.total"),
        ("places=2)", "\n            places=2,\n        )", "cosmetic Cart.total"),
        ("What is owed", "The sum", "cosmetic Cart.total"),
        ("Holds items.", "Holds lines.", "cosmetic Cart"),
        ("(Base)", "(Model)", "signature Cart"),
        ("RATE, rounded", "(\n    RATE,\n    rounded,\n)", "cosmetic (module)"),
        ("shop.tax", "shop.vat", "body (module)"),
        ("register(Cart)", "", "body (module)"),
        ("/cart", "/basket", "body fetch"),
    ],
)
def test_one_edit(old, new, expected):
    assert edited(PATH, old, new) == expected


def test_tests():
    text = """
pytestmark = pytest.mark.skipif(WINDOWS, reason="paths")

@pytest.fixture
def test_data(): ...

class TestCart:
    @pytest.mark.xfail
    @pytest.mark.parametrize("n", [1, 2, 3])  # sizes
    def test_total(self, n):
        with pytest.raises(ValueError):
            total(n)
        self.log.assert_called_once()
        assert total(1) == 1  # the unit
"""
    assertions = ["pytest.raises(ValueError)", "self.log.assert_called_once()", "assert total(1) == 1"]
    assert suite("test_cart.py", text) == {"TestCart.test_total": (["sometimes", "may_fail"], 3, assertions)}
