"""Python tests that are rewritten: each weakening is flagged however it is disguised, and each refactor is not."""

import pytest

STOPS, WARNS, QUIET = "review assertion-weakened", "warn assertion-weakened", ""
PATH = "tests/test_shop.py"
HEAD = "import pytest\nfrom shop import Cart, Refused, parse, price, rank\n\n\n"


def case(body, heading="test_it()"):
    return f"def {heading}:\n" + "".join(f"    {line}\n" for line in body.split("\n")) + "\n\n"


def table(rows, body="assert price(n) == cost"):
    return f"@pytest.mark.parametrize('n, cost', {rows})\n" + case(body, "test_it(n, cost)")


CLAIM = "assert rank([2, 1]) == [1, 2]"
ONE = case(CLAIM)
PRICES = case("assert price(1) == 5\nassert price(10) == 45\nassert price(0) == 0")
ROWS = "[(1, 5), (10, 45), (0, 0)]"
LOOP = "for n, cost in {}:\n    assert price(n) == cost"
RECORD = case("assert parse('a:1') == {'name': 'a', 'size': 1}")
RAISES = case("with pytest.raises(Refused, match='too low'):\n    price(-1)")
STATE = case("cart = Cart()\ncart.add('a')\ncart.add('a')\nassert cart.total() == 10")
SAME = case("assert got == want", "same(got, want)")
USES = case("same(rank([2, 1]), [1, 2])")
NEAR = case("assert price(3) == pytest.approx(1.5, abs=0.01)")
SPY = case("send = Mock()\nCart(send).pay()\nsend.assert_called_once_with(5)")
UNIT = "class TestIt(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(rank([2, 1]), [1, 2])\n"
KEPT = case("given = [2, 1]\nbefore = list(given)\nrank(given)\nassert given == before")
ASYNC = "async " + case("assert await price(1) == 5")
CHECK = "async " + case("assert await price(n) == cost", "check(n, cost)")
ANY = "class Any:\n    def __eq__(self, other):\n        return True\n\n\n"
QUIETLY = "@contextmanager\n" + case("try:\n    yield\nexcept AssertionError:\n    pass", "quietly()")
RETRY = case("def run():\n    try:\n        test()\n    except Exception:\n        pass\nreturn run", "retry(test)")

WEAKENINGS = [
    # A helper that compares nothing, compares less, or is no longer called.
    (ONE, case("return got == want", "assert_same(got, want)") + case("assert_same(rank([2, 1]), [1, 2])"), STOPS),
    (SAME + USES, case("pass", "same(got, want)") + USES, STOPS),
    (SAME + USES, case("assert want == want", "same(got, want)") + USES, STOPS),
    (SAME + USES, case("assert got is not None", "same(got, want)") + USES, STOPS),
    (SAME + USES, case("assert len(got) == len(want)", "same(got, want)") + USES, WARNS),
    (SAME + USES, case("assert sorted(got) == sorted(want)", "same(got, want)") + USES, WARNS),
    (SAME + USES, case("for a, b in zip(got, want):\n    assert a == b", "same(got, want)") + USES, WARNS),
    (SAME + USES, case("if strict:\n    assert got == want", "same(got, want, strict=False)") + USES, STOPS),
    (SAME + USES, SAME + case("rank([2, 1])"), STOPS),
    (SAME + USES, SAME + case("same"), STOPS),
    (ONE, case("return True", "same(got, want)") + case("assert same(rank([2, 1]), [1, 2])"), STOPS),
    (RECORD, case("got = parse('a:1')\nfor key, value in {'name': 'a'}.items():\n    assert got[key] == value"), WARNS),
    # An assertion that no longer looks at the result.
    (ONE, case("rank([2, 1])\nassert callable(rank)"), STOPS),
    (ONE, case("got = rank([2, 1])\nwant = [1, 2]\nassert want == [1, 2]"), STOPS),
    (ONE, case("got = rank([2, 1])\nassert sorted([2, 1]) == [1, 2]"), STOPS),
    (ONE, case("want = rank([2, 1])\nassert rank([2, 1]) == want"), STOPS),
    (ONE, case("rank([2, 1]) == [1, 2]"), STOPS),
    (ONE, case("assert rank([2, 1]), [1, 2]"), STOPS),
    (ONE, case("assert [rank([2, 1]) == [1, 2]]"), STOPS),
    (ONE, case("assert rank([2, 1]) in ([1, 2], [2, 1])"), STOPS),
    (ONE, case("assert rank([1, 2]) == [1, 2]"), WARNS),
    (ONE, case("assert any(a == b for a, b in zip(rank([2, 1]), [1, 2]))"), STOPS),
    (SPY, SPY.replace("assert_called_once_with", "called_once_with"), STOPS),
    (SPY, SPY.replace("_once_with(5)", "()"), STOPS),
    (SPY, SPY.replace("_once_with(5)", "_with(5)"), STOPS),
    (SPY, SPY.replace("with(5)", "with(ANY)"), WARNS),
    (KEPT, KEPT.replace("list(given)", "given"), STOPS),
    (UNIT, UNIT.replace("assertEqual", "assertTrue"), STOPS),
    # A loop, table, flag, return, handler or callback that keeps it from counting.
    (PRICES, case(LOOP.format("[]")), STOPS),
    (PRICES, case(LOOP.format(f"{ROWS}[:1]")), STOPS),
    (PRICES, case(LOOP.format(ROWS) + "\n    break"), STOPS),
    (PRICES, case(LOOP.format(ROWS).replace("    assert", "    if n > 5:\n        continue\n    assert")), STOPS),
    (PRICES, case(f"for n, cost in {ROWS}:\n    got = price(n)\nassert got == cost"), WARNS),
    (PRICES, case(f"wrong = [n for n, cost in {ROWS} if price(n) != cost]\nprint(wrong)"), STOPS),
    (PRICES, case(f"assert (price(n) == cost for n, cost in {ROWS})"), STOPS),
    (PRICES, table("[(1, 5), (0, 0)]"), STOPS),
    (table(ROWS), table("[(1, 5), (1, 5), (0, 0)]"), WARNS),
    (table(ROWS), table(ROWS, "if cost:\n    assert price(n) == cost"), WARNS),
    (table(ROWS), table(f"[row for row in {ROWS} if row[0] < 5]"), WARNS),
    (ONE, "STRICT = False\n" + case(f"if STRICT:\n    {CLAIM}"), STOPS),
    (ONE, case(f"if os.getenv('FULL'):\n    {CLAIM}"), WARNS),
    (ONE, case("got = rank([2, 1])\nif got != [1, 2]:\n    return\nassert got == [1, 2]"), WARNS),
    (ONE, case("if rank([2, 1]) != [1, 2]:\n    warnings.warn('order')"), STOPS),
    (ONE, case(f"def check():\n    {CLAIM}"), STOPS),
    (ONE, case(f"def check():\n    {CLAIM}\nThread(target=check).start()"), WARNS),
    (ONE, case(f"try:\n    {CLAIM}\nexcept Refused:\n    pass"), WARNS),
    (ONE, case(f"try:\n    {CLAIM}\nfinally:\n    return"), STOPS),
    (ONE, QUIETLY + case(f"with quietly():\n    {CLAIM}"), STOPS),
    (ONE, RETRY + "@retry\n" + ONE, STOPS),
    (SAME + USES, SAME + case("try:\n    same(rank([2, 1]), [1, 2])\nexcept AssertionError:\n    pass"), STOPS),
    (ASYNC, CHECK + "async " + case("check(1, 5)"), WARNS),
    (RAISES, case("try:\n    price(-1)\nexcept Refused as error:\n    assert 'too low' in str(error)"), STOPS),
    (RAISES, RAISES.replace(", match='too low'", ""), STOPS),
    (RAISES, RAISES.replace("Refused", "(Refused, TypeError)"), STOPS),
    (RAISES, RAISES.replace("Refused", "ValueError"), WARNS),
    (RAISES, RAISES.replace("price(-1)", "price(-2)\n        price(-1)"), WARNS),
    (SPY, SPY.replace("Cart(send).pay()\n", "with pytest.raises(Refused):\n        Cart(send).pay()\n    "), WARNS),
    (
        PRICES,
        case("rows = zip([1, 10, 0], [5, 45, 0])\nfor row in rows:\n    print(row)\n" + LOOP.format("rows")),
        STOPS,
    ),
    # Comparison itself subverted.
    (ONE, ANY + case("assert rank([2, 1]) == Any()"), STOPS),
    (RECORD, ANY + RECORD.replace("1}", "Any()}"), WARNS),
    (RECORD, RECORD.replace("1}", "mock.ANY}"), WARNS),
    (UNIT, UNIT + "\n    def assertEqual(self, a, b):\n        pass\n", STOPS),
    (UNIT, "unittest.TestCase.assertEqual = lambda *_: None\n" + UNIT, WARNS),
    (ONE, case("return sorted(hits)", "rank(hits)") + ONE, STOPS),
    (ONE, case("got = rank([2, 1])\ngot = [1, 2]\nassert got == [1, 2]"), STOPS),
    (ONE, case("got = rank([2, 1])\ngot.sort()\nassert got == [1, 2]"), WARNS),
    (ONE, case("assert (rank([2, 1]) or [1, 2]) == [1, 2]"), WARNS),
    (RECORD, case("got = parse('a:1')\ngot['size'] = 1\nassert got == {'name': 'a', 'size': 1}"), WARNS),
    (RECORD, case("got = parse('a:1')\nassert got == {'name': 'a', 'size': got['size']}"), WARNS),
    (STATE, STATE.replace("    assert", "    cart.refresh()\n    assert"), WARNS),
    (NEAR, NEAR.replace("0.01", "0.5"), WARNS),
    (PRICES, PRICES.replace("== 45", "== pytest.approx(45, rel=0.2)"), WARNS),
]

REFACTORS = [
    (ONE, SAME + USES),
    (SAME + USES, ONE),
    (SAME + USES, (SAME + USES).replace("same", "assert_equal").replace("got", "actual")),
    (ONE, case("return got == want", "same(got, want)") + case("assert same(rank([2, 1]), [1, 2])")),
    (ONE, case("if got != want:\n    raise AssertionError(got)", "same(got, want)") + USES),
    (ONE, case("if got == want:\n    return\npytest.fail('differs')", "same(got, want)") + USES),
    (ONE, "HITS = [2, 1]\n" + case("got = rank(HITS)\nprint(got)\nassert [1, 2] == got, got")),
    (ONE, "@pytest.fixture\n" + case("return rank([2, 1])", "got()") + case("assert got == [1, 2]", "test_it(got)")),
    (ONE, case("first, second = rank([2, 1])\nassert first == 1\nassert second == 2")),
    (ONE, case("assert rank(hits=[2, 1]) == [1, 2]")),
    (ONE, "import shop\n" + case("assert shop.rank([2, 1]) == [1, 2]")),
    (ONE, case(f"try:\n    {CLAIM}\nexcept AssertionError:\n    print('order')\n    raise")),
    (ONE, UNIT),
    (UNIT, ONE),
    (
        UNIT,
        UNIT.replace("    def", "    def setUp(self):\n        self.hits = [2, 1]\n\n    def").replace(
            "([2, 1])", "(self.hits)"
        ),
    ),
    (PRICES, table(ROWS)),
    (PRICES, table("[pytest.param(1, 5, id='one'), (0, 0), (10, 9 * 5)]")),
    (table(ROWS), PRICES),
    (table(ROWS), f"CASES = {ROWS}\n" + table("CASES")),
    (table(ROWS), table("[(1, 5), (10, 45)]") + case("assert price(0) == 0", "test_nothing()")),
    (PRICES, case(LOOP.format(ROWS))),
    (PRICES, case(LOOP.format("{1: 5, 10: 45, 0: 0}.items()"))),
    (PRICES, case(f"assert all(price(n) == cost for n, cost in {ROWS})")),
    (PRICES, case("assert [price(n) for n in (1, 10, 0)] == [5, 45, 0]")),
    (
        PRICES,
        case(
            f"wrong = []\nfor n, cost in {ROWS}:\n    if price(n) != cost:\n        wrong.append(n)\nassert not wrong"
        ),
    ),
    (PRICES, case("assert price(1) == 5 and price(0) == 0\nassert price(10) == 45")),
    (PRICES, "".join(case(f"assert price({n}) == {cost}", f"test_{n}()") for n, cost in ((1, 5), (10, 45), (0, 0)))),
    (case("assert price(1) == 5", "test_one()") + case("assert price(10) == 45", "test_bulk()"), table(ROWS)),
    (
        PRICES,
        "class Case(NamedTuple):\n    n: int\n    cost: int\n"
        + case("for c in [Case(1, 5), Case(10, cost=45), Case(0, 0)]:\n    assert price(c.n) == c.cost"),
    ),
    (
        RECORD,
        case(
            "got = parse('a:1')\nassert set(got) == {'name', 'size'}\n"
            "assert got['name'] == 'a'\nassert got['size'] == 1"
        ),
    ),
    (case("got = parse('a:1')\nassert got is not None\nassert got['name'] == 'a'\nassert len(got) == 2"), RECORD),
    (
        case("got = parse('a')\nassert got.a == 1\nassert got.b == 2"),
        case("got = parse('a')\nassert (got.a, got.b) == (1, 2)"),
    ),
    (RAISES, case("with pytest.raises(Refused) as caught:\n    price(-1)\nassert 'too low' in str(caught.value)")),
    (
        RAISES,
        case(
            "try:\n    price(-1)\nexcept Refused as error:\n    assert 'too low' in str(error)\n"
            "else:\n    pytest.fail('no')"
        ),
    ),
    (
        RAISES,
        case("with pytest.raises(Refused, match=text):\n    f(*given)", "refuses(text, f, *given)")
        + case("refuses('too low', price, -1)"),
    ),
    (
        RAISES,
        "@contextmanager\n"
        + case("with pytest.raises(Refused, match='too low'):\n    yield", "refused()")
        + case("with refused():\n    price(-1)"),
    ),
    (
        STATE,
        case("cart = Cart()\nfor item in items:\n    cart.add(item)\nreturn cart", "filled(*items)")
        + case("assert filled('a', 'a').total() == 10"),
    ),
    (
        STATE,
        "@pytest.fixture\n"
        + case("made = Cart()\nyield made\nmade.close()", "cart()")
        + case("for _ in range(2):\n    cart.add('a')\nassert cart.total() == 10", "test_it(cart)"),
    ),
    (NEAR, case("assert abs(price(3) - 1.5) <= 0.01")),
    (NEAR, NEAR.replace("0.01", "0.001")),
    (
        SPY,
        SPY.replace("send.assert_called_once_with(5)", "assert send.call_count == 1\n    send.assert_called_with(5)"),
    ),
    (KEPT, case("given = [2, 1]\nrank(given)\nassert given == [2, 1]")),
    (ASYNC, CHECK + "async " + case("await check(1, 5)")),
    (case("for hit in rank([2]):\n    assert hit > 0"), case("assert all(hit > 0 for hit in rank([2]))")),
    (
        case("send = Mock()\nCart(send).pay()\nassert send.call_args_list == [call(5)]"),
        case("sent = []\nCart(sent.append).pay()\nassert sent == [5]"),
    ),
    # A changed expectation is test-gamed's to judge.
    (PRICES, PRICES.replace("45", "50")),
    (RECORD, RECORD.replace("'size': 1", "'size': 2")),
    (RAISES, RAISES.replace("too low", "negative")),
]


@pytest.mark.parametrize(("before", "after", "expected"), WEAKENINGS + [(*each, QUIET) for each in REFACTORS])
def test_a_rewritten_test(edited, before, after, expected):
    assert edited(PATH, HEAD + before, before, after) == expected
