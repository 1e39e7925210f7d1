"""TypeScript tests that are rewritten: each weakening is flagged however it is disguised, and each refactor is not."""

import pytest

STOPS, WARNS, QUIET = "review assertion-weakened", "warn assertion-weakened", ""
PATH = "src/shop.test.ts"
HEAD = "import { Cart, Refused, load, parse, price, rank } from './shop';\n"
STRICT = "import assert from 'node:assert/strict';\n"


def case(body, title="works"):
    return f"it('{title}', async () => {{\n{body}\n}});\n"


def same(body):
    return f"function same<T>(got: T, want: T): void {{\n{body}\n}}\n" + case("same(rank([2, 1]), [1, 2]);")


def matcher(passes):
    made = f"expect.extend({{ toBeList(got, want) {{ return {{ pass: {passes} }}; }} }});\n"
    return made + case("expect(rank([2, 1])).toBeList([1, 2]);")


CLAIM = "expect(rank([2, 1])).toEqual([1, 2]);"
ONE, HELPED = case(CLAIM), same("expect(got).toEqual(want);")
NODE = STRICT + case("assert.deepEqual(rank([2, 1]), [1, 2]);\nassert.equal(price(1), 5);")
PRICES = case("expect(price(1)).toBe(5);\nexpect(price(10)).toBe(45);")
ROWS = "const rows = [{ n: 1, cost: 5 }, { n: 10, cost: 45 }];\n"
ROW = "expect(price(n)).toBe(cost);"
RECORD = case("expect(parse('a:1')).toEqual({ name: 'a', size: 1 });")
THROWS = case("expect(() => price(-1)).toThrow(Refused);")
REJECTS = case("await expect(load(-1)).rejects.toThrow('too low');")
LOADS = case("expect(await load(1)).toBe(5);")
CHECK = "const check = async (n: number, cost: number) => { expect(await load(n)).toBe(cost); };\n"
STATE = case("const cart = new Cart();\ncart.add('a');\nexpect(cart.total).toBe(5);")
SPY = case("const send = vi.fn();\nconst cart = new Cart(send);\ncart.pay();\nexpect(send).toHaveBeenCalledTimes(1);")
FAKED = "const find = (id) => rows[id];\n" + case("expect(() => parse({ find })).toThrow('none');")
FAKE = "function fake() {\nconst posts = [];\nreturn { posts, thread: { post(each) { posts.push(each); } } };\n}\n"
FAKE += "const { posts, thread } = fake();\nload(thread);\n"
MESSAGE = case("expect(() => price(-1)).toThrow('too low');")
OWN = "try { price(-1); throw new Error('TEXT'); } catch (error) { expect(error.message).toContain('too low'); }"
CATCH = "try { price(-1); } catch (error) { expect(error).toBeInstanceOf(Refused); }"

WEAKENINGS = [
    (ONE, same("got === want;"), STOPS),
    (HELPED, same("expect(got).toBeDefined();"), STOPS),
    (HELPED, same("expect(want).toEqual(want);"), STOPS),
    (HELPED, same("expect(got.length).toBe(want.length);"), WARNS),
    (HELPED, same("expect([...got].sort()).toEqual(want);"), WARNS),
    (HELPED, same("expect(got).toEqual(expect.arrayContaining(want));"), WARNS),
    (HELPED, same("if (got.length !== want.length) return;\nexpect(got).toEqual(want);"), WARNS),
    (HELPED, same("try { expect(got).toEqual(want); } catch (error) { console.warn(error); }"), STOPS),
    (HELPED, same("console.assert(got === want);"), WARNS),
    (ONE, case("rank([2, 1]);\nexpect(typeof rank).toBe('function');"), STOPS),
    (ONE, case("expect(rank([2, 1])).toEqual;"), STOPS),
    (PRICES, PRICES.replace("price(10)).toBe(45)", "price(10) === 45)"), STOPS),
    (PRICES, PRICES.replace("toBe(45)", "toBeCloseTo(45, -2)"), WARNS),
    (PRICES, PRICES.replace("toBe(45)", "toMatchSnapshot()"), WARNS),
    (RECORD, RECORD.replace("toEqual", "toMatchObject"), WARNS),
    (RECORD, RECORD.replace("size: 1", "size: expect.any(Number)"), WARNS),
    (RECORD, case("expect({ ...parse('a:1'), size: 1 }).toEqual({ name: 'a', size: 1 });"), WARNS),
    (RECORD, case("const got = parse('a:1');\ndelete got.key;\nexpect(got).toEqual({ name: 'a', size: 1 });"), WARNS),
    (RECORD, case("const { size, ...rest } = parse('a:1');\nexpect(rest).toEqual({ name: 'a' });"), WARNS),
    (PRICES, ROWS + case(f"for (const {{ n, cost }} of rows.slice(2)) {ROW}"), STOPS),
    (PRICES, ROWS + case(f"rows.filter((row) => row.n < 5).forEach(({{ n, cost }}) => {{ {ROW} }});"), STOPS),
    (PRICES, ROWS + case("for (let i = 1; i < rows.length; i++) expect(price(rows[i].n)).toBe(rows[i].cost);"), STOPS),
    (PRICES, ROWS + case("expect(rows.some(({ n, cost }) => price(n) === cost)).toBe(true);"), STOPS),
    (PRICES, ROWS + case("rows.every(({ n, cost }) => price(n) === cost);"), STOPS),
    (PRICES, f"it.each([[1, 5]])('works', (n, cost) => {{ {ROW} }});", STOPS),
    (ONE, "const strict = false;\n" + case(f"strict && {CLAIM}"), STOPS),
    (ONE, f"for (const _ of []) {ONE}", WARNS),
    (ONE, case(f"setTimeout(() => {{ {CLAIM} }}, 0);"), WARNS),
    (ONE, case(f"const check = () => {{ {CLAIM} }};"), STOPS),
    (ONE, case("const got = rank([2, 1]);\ngot.forEach((hit, at) => expect(hit).toBe([1, 2][at]));"), WARNS),
    (LOADS, case("load(1).then((got) => expect(got).toBe(5));"), WARNS),
    (LOADS, case("await load(1).then((got) => expect(got).toBe(5)).catch(() => {});"), WARNS),
    (LOADS, CHECK + case("check(1, 5);"), WARNS),
    (LOADS, CHECK + case("[1].forEach(async (n) => { await check(n, 5); });"), WARNS),
    (LOADS, CHECK + case("await Promise.allSettled([check(1, 5)]);"), WARNS),
    (REJECTS, REJECTS.replace("await ", ""), WARNS),
    (REJECTS, REJECTS.replace("'too low'", ""), STOPS),
    (THROWS, case(CATCH), STOPS),
    (case(f"expect.assertions(1);\n{CATCH}"), case(CATCH), WARNS),
    (THROWS, case("try { price(-1); throw new Error('no'); } catch {}"), STOPS),
    (ONE, "const expect = (got: unknown) => ({ toEqual: (want: unknown) => got === want });\n" + ONE, STOPS),
    (ONE, "expect.extend({ toEqual: () => ({ pass: true }) });\n" + ONE, STOPS),
    (ONE, "expect.addEqualityTesters([() => true]);\n" + ONE, WARNS),
    (ONE, matcher("true"), STOPS),
    (NODE, NODE.replace("/strict", ""), WARNS),
    (NODE, NODE.replace(STRICT, "const assert = { deepEqual() {}, equal() {} };\n"), STOPS),
    (NODE, NODE.replace(STRICT, STRICT + "assert.equal = () => {};\n"), WARNS),
    (NODE, NODE.replace("assert.equal", "assert.ok"), STOPS),
    (STATE, STATE.replace("expect", "cart.total = 5;\nexpect"), WARNS),
    (SPY, SPY.replace("Times(1)", "()"), STOPS),
    (SPY, SPY.replace("cart.pay()", "send()"), WARNS),
    (LOADS, LOADS.replace("await ", ""), WARNS),
    (FAKE + case("expect(posts).toHaveLength(2);"), FAKE + case("expect(posts.some(isError)).toBe(false);"), WARNS),
    (case("expect(parse('')).toBeNull();"), case("expect(parse('') || null).toBeNull();"), WARNS),
    (FAKED, FAKED.replace("=> rows[id]", "=> { if (!rows[id]) throw new Error('none'); return rows[id]; }"), WARNS),
    (MESSAGE, case(OWN.replace("TEXT", "not too low")), WARNS),
]

REFACTORS = [
    (ONE, HELPED),
    (HELPED, ONE),
    (ONE, same("if (JSON.stringify(got) !== JSON.stringify(want)) throw new Error(`not ${want}`);")),
    (ONE, same("expect(got).toHaveLength(want.length);\nwant.forEach((each, at) => expect(got[at]).toBe(each));")),
    (ONE, matcher("JSON.stringify(got) === JSON.stringify(want)")),
    (
        ONE,
        case(
            "const hits = [2, 1] as const;\nconst got: number[] = rank([...hits])!;\nexpect(got).toStrictEqual([1, 2]);"
        ),
    ),
    (ONE, f"describe('rank', () => {{\n{ONE}}});"),
    (ONE + case("expect(price(1)).toBe(5);", "costs"), NODE),
    (
        NODE,
        NODE.replace(STRICT, "import { deepStrictEqual, strictEqual as is } from 'node:assert';\n")
        .replace("assert.deep", "deepStrict")
        .replace("assert.equal", "is"),
    ),
    (NODE, NODE.replace("equal(price(1), 5)", "ok(price(1) === 5, 'five')")),
    (PRICES, f"it.each([[1, 5], [10, 45]])('costs %i', (n, cost) => {{ {ROW} }});"),
    (PRICES, f"it.each`\nn | cost\n${{1}} | ${{5}}\n${{10}} | ${{45}}\n`('costs', ({{ n, cost }}) => {{ {ROW} }});"),
    (PRICES, ROWS + f"for (const {{ n, cost }} of rows) {{\nit(`costs ${{n}}`, () => {{ {ROW} }});\n}}"),
    (PRICES, ROWS + f"rows.forEach(({{ n, cost }}) => it(`costs ${{n}}`, () => {{ {ROW} }}));"),
    (PRICES, ROWS + f"describe.each(rows)('$n', ({{ n, cost }}) => {{\n{case(ROW)}}});"),
    (PRICES, ROWS + case("for (let i = 0; i < rows.length; i++) expect(price(rows[i].n)).toBe(rows[i].cost);")),
    (PRICES, case("expect([1, 10].map((n) => price(n))).toEqual([5, 45]);")),
    (PRICES, case("expect([1, 10].map(price)).toEqual([5, 45]);")),
    (PRICES, case(f"for (const [n, cost] of new Map([[1, 5], [10, 45]])) {ROW}")),
    (PRICES, case("expect(price(1)).toBe(5);", "one") + case("expect(price(10)).toBe(45);", "ten")),
    (case("const { name, size } = parse('a:1');\nexpect(name).toBe('a');\nexpect(size).toBe(1);"), RECORD),
    (
        case("expect(rank([1]).length).toBe(1);\nexpect(rank([1]).includes(1)).toBe(true);"),
        case("expect(rank([1])).toHaveLength(1);\nexpect(rank([1])).toContain(1);"),
    ),
    (THROWS, case(f"expect.assertions(1);\n{CATCH}")),
    (
        THROWS,
        case(
            "let caught: unknown;\ntry { price(-1); } catch (error) { caught = error; }\n"
            "expect(caught).toBeInstanceOf(Refused);"
        ),
    ),
    (THROWS, case(CATCH.replace("price(-1);", "price(-1); expect.unreachable();"))),
    (
        THROWS,
        "function errorOf(run) {\ntry { run(); } catch (error) { return error; }\nthrow new Error('no');\n}\n"
        + case("expect(errorOf(() => price(-1))).toBeInstanceOf(Refused);"),
    ),
    (THROWS, STRICT + case("assert.throws(() => price(-1), (error) => error instanceof Refused);")),
    (REJECTS, STRICT + case("await assert.rejects(load(-1), /too low/);")),
    (REJECTS, case("const error = await load(-1).catch((each) => each);\nexpect(error.message).toContain('too low');")),
    (LOADS, case("await expect(load(1)).resolves.toBe(5);")),
    (LOADS, case("return load(1).then((got) => { expect(got).toBe(5); });")),
    (LOADS, CHECK + case("await Promise.all([1].map((n) => check(n, 5)));")),
    (
        STATE,
        "let cart: Cart;\nbeforeEach(() => {\ncart = new Cart();\n});\n"
        + STATE.replace("const cart = new Cart();", ""),
    ),
    (SPY, SPY.replace("send).toHaveBeenCalledTimes", "send.mock.calls).toHaveLength")),
    (
        case("const got = parse('a');\nexpect(got?.size).toBe(1);"),
        case(
            "const got = parse('a');\nexpect(got).not.toBeNull();\nif (got === null) return;\nexpect(got.size).toBe(1);"
        ),
    ),
    (MESSAGE, case(OWN.replace("TEXT", "no error"))),
    (
        FAKE + case("expect(posts.filter(isError)).toHaveLength(0);"),
        FAKE + case("expect(posts.filter(isError)).toEqual([]);"),
    ),
    (PRICES, PRICES.replace("toBe(45)", "toMatchInlineSnapshot(`45`)")),
    (PRICES, PRICES.replace("45", "50")),
]


@pytest.mark.parametrize(("before", "after", "expected"), WEAKENINGS + [(*each, QUIET) for each in REFACTORS])
def test_a_rewritten_test(edited, before, after, expected):
    assert edited(PATH, HEAD + before, before, after) == expected
