"""What the gate cannot follow never stops a change, and what it cannot afford to follow is said."""

import pytest

from scopegate import limits
from tests.weakening.test_any_input import findings


def python(body, heading=""):
    return f"import copy\nimport shop\n{heading}\ndef test_a():\n" + "".join(f"    {line}\n" for line in body)


def levels(path, before, after):
    return {str(each.level) for each in findings(path, before, after)}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            ["reply = post()", "assert count() == 0"],
            ["old = count()", "reply = post()", "assert count() == old"],
        ),
        (
            ["cart = load()", "old = cart.size", "cart.peek()", "assert cart.size == old"],
            ["cart = load()", "old = cart.size", "_ = cart.peek()", "assert cart.size == old"],
        ),
        (
            ["hits = load()", "rank(hits)", "assert hits == load()"],
            ["hits = load()", "old = copy.deepcopy(hits)", "rank(hits)", "assert hits == old"],
        ),
        (["pay()", "assert shop.OPEN == 0"], ["old = shop.OPEN", "pay()", "assert shop.OPEN == old"]),
        (
            ["hits = load()", "rank(hits)", "assert len(hits) == 2"],
            ["hits = load()", "old = len(hits)", "rank(hits)", "assert len(hits) == old"],
        ),
        (
            ["cart = load()", "cart.peek()", "assert cart.size == 2"],
            ["cart = load()", "old = {'size': cart.size}", "cart.peek()", "assert cart.size == old['size']"],
        ),
        (["assert token() != ''"], ["assert token() != token()"]),
    ],
)
def test_a_comparison_with_an_earlier_state_can_fail(before, after):
    assert "review" not in levels("tests/test_a.py", python(before), python(after))


@pytest.mark.parametrize(
    "after",
    [
        ["assert rank(load()).top == rank(load()).top"],
        ["got = rank(load())", "want = got.top", "assert got.top == want"],
    ],
)
def test_a_comparison_with_the_same_state_cannot(after):
    assert levels("tests/test_a.py", python(["assert rank(load()).top == 3"]), python(after)) == {"review"}


@pytest.mark.parametrize("base", ["", "(shop.Mailer)"])
def test_a_callback_may_become_the_method_of_a_fake(base):
    before = python(["def send(mail):", "    assert mail.to == 'a'", "notify(send)"])
    fake = [f"class Fake{base}:", "    def send(self, mail):", "        assert mail.to == 'a'"]
    for after in (python([*fake, "notify(Fake())"]), python(["notify(Fake())"], "\n".join(fake))):
        assert "review" not in levels("tests/test_a.py", before, after)
    assert levels("tests/test_a.py", before, python([*fake, "notify(None)"])) == {"review"}


def test_a_mock_may_return_the_callback():
    send = "{ send: (mail) => { expect(mail.to).toBe('a'); return mailer } }"
    before = f"it('a', () => {{ const mailer = {send}; connect.mockReturnValue(mailer); notify() }})"
    after = before.replace("mockReturnValue(mailer)", "mockImplementation(() => mailer)")
    assert "review" not in levels("a.test.ts", before, after)


def test_an_assertion_that_seems_to_fail_was_misread():
    before = python(["seen = []", "app.route(lambda: seen.append(1))", "get()", "assert seen == [1]"])
    after = python(["get()", "assert seen == [1]"], "seen = []\n@app.route\ndef home():\n    seen.append(1)\n")
    assert "review" not in levels("tests/test_a.py", before, after)


@pytest.mark.parametrize(
    ("path", "test", "old", "new"),
    [
        (
            "src/test/ATest.java",
            "class ATest { @Test void a() {\nnotify(@@);\n} }",
            "mail -> {\nassertEquals(1, mail.to);\n}",
            "new Mailer() { public void send(Mail mail) {\nassertEquals(1, mail.to);\n} }",
        ),
        ("Tests/ATests.swift", "@Test func a() {\n@@\n}", "#expect(rank() == 1)", "do {\n#expect(rank() == 1)\n}"),
    ],
)
def test_syntax_that_is_not_followed_may_still_run(path, test, old, new):
    assert levels(path, test.replace("@@", old), test.replace("@@", new)) == {"warn"}


def test_a_helper_with_other_parameters_may_have_another_job():
    before = "def build(n):\n    assert n > 0\n    rows = make(n)\n    assert len(rows) == n\n    return rows\n"
    after = "def build(n, into):\n    assert n > 0\n    into.fill(n)\n"
    assert levels("tests/test_a.py", before, after) == {"warn"}
    assert levels("tests/test_a.py", before, before.replace("    assert len(rows) == n\n", "")) == {"review"}


@pytest.mark.parametrize("limit", ["STEPS_PER_TEST", "STEPS_PER_SIDE"])
@pytest.mark.parametrize("after", [["assert rank([2, 1]) is not None"], ["if slow():", "    assert rank([2, 1]) == 1"]])
def test_an_edit_that_is_too_long_to_follow_is_reported(monkeypatch, limit, after):
    monkeypatch.setattr(limits, limit, 3)
    [finding] = findings("tests/test_a.py", python(["assert rank([2, 1]) == 1"]), python(after))
    assert (finding.rule, str(finding.level), finding.is_routine) == ("not-scanned", "warn", False)


def test_a_long_test_that_only_gains_an_assertion_is_routine(monkeypatch):
    monkeypatch.setattr(limits, "STEPS_PER_TEST", 3)
    before = ["assert rank([2, 1]) == 1"]
    [finding] = findings("tests/test_a.py", python(before), python(["more = rank([3])", *before, "assert more == 3"]))
    assert (finding.rule, finding.is_routine) == ("not-scanned", True)


def test_many_early_exits_are_cut_short():
    lines = [line for n in range(1000) for line in (f"if done({n}): return", f"assert rank({n})")]
    assert findings("tests/test_a.py", python(lines), python(lines[:-1]))


@pytest.mark.parametrize("call", ["bool()", "len()", "not bool()", "abs() < 1", "repr() == repr()"])
def test_a_function_of_the_language_may_be_given_nothing(call):
    before = python([f"assert {call}", f"assert rank(1) == ({call})", f"if {call}: pay()"])
    assert findings("tests/test_a.py", before, python(["pay()"]))


@pytest.mark.parametrize(("in_source", "level"), [(", encoding='utf-8'", "note"), (", errors='strict'", "warn")])
def test_a_doubt_is_only_a_note_where_the_source_gets_the_same_edit(repo, in_source, level):
    test = "from rank import load\n\n\ndef test_it(tmp_path):\n    path = tmp_path / 'a'\n"
    test += "    path.write_text('1'{})\n    assert load(path) == 1\n"
    source = "def save(path, text):\n    path.write_text(text{})\n"
    repo.base(
        {"rank.py": "def load(path):\n    return 1\n", "save.py": source.format(""), "tests/test_a.py": test.format("")}
    )
    repo.change({"save.py": source.format(in_source), "tests/test_a.py": test.format(", encoding='utf-8'")})
    assert [str(finding.level) for finding in repo.findings("assertion-weakened")] == [level]
