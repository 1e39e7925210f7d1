"""Only a change to what a test uses explains a weaker test."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate import limits
from tests.repo import Repo

TEST, RANK, TEXT, VIEW = "tests/test_rank.py", "shop/rank.py", "shop/text.py", "shop/views.py"
CLAIM = "assert ranked(['bb', 'a']) == ['a', 'bb']"
SECOND = "def test_nothing():\n    assert rank([]) == []\n"
PROJECT = {
    "shop/__init__.py": "",
    TEXT: "def fold(word):\n    return word.lower()\n\n\ndef shout(word):\n    return word + '!'\n",
    RANK: "from shop.text import fold\n\n\ndef rank(hits):\n    return sorted(hits, key=_size)\n\n\n"
    "def _size(hit):\n    return len(fold(hit))\n\n\ndef timeout():\n    return 30\n",
    VIEW: "def basket_page():\n    return {'subtotal': 3}\n",
    "shop/mail.py": "RETRIES = 1\n\n\ndef send(mail):\n    post(mail)\n    archive(mail)\n",
    "settings.yml": "retries: 1\n",
    ".gitignore": "*.pyc\n",
    TEST: "from shop.rank import rank\n\n\ndef ranked(hits):\n    return rank(hits)\n\n\n"
    f"def test_order():\n    {CLAIM}\n\n\n{SECOND}",
    "tests/test_mail.py": "from shop.mail import send\n\n\ndef test_send():\n    assert send('letter') is None\n",
    "tests/test_pages.py": "def test_page(client):\n    assert client.get('/b')['subtotal'] == 3\n",
}


def edit(path, old, new):
    assert old in PROJECT[path]
    return {path: PROJECT[path].replace(old, new)}


WEAKER = edit(TEST, "== ['a', 'bb']", "is not None")
WEAKENINGS = [
    WEAKER,
    edit(TEST, SECOND, ""),
    edit(TEST, CLAIM, "ranked(['bb', 'a'])"),
    edit(TEST, CLAIM, "assert 'a' in ranked(['bb', 'a'])"),
    edit(TEST, "def test_order", "@pytest.mark.skip\ndef test_order"),
]
UNRELATED = [
    edit(".gitignore", "\n", "\n\n"),
    edit("settings.yml", "1", "2"),
    edit("shop/mail.py", "    archive(mail)\n", ""),
    edit(RANK, "30", "60"),
    edit(RANK, "def timeout", "# Seconds.\ndef unused():\n    pass\n\n\ndef timeout"),
    edit(TEXT, "lower()", "lower()  # not casefold"),
    edit("tests/test_mail.py", "def test_send", "def test_empty():\n    assert send('') is None\n\n\ndef test_send"),
    {VIEW: None},
    edit(TEXT, "!", "?"),
    {"shop/rank.css": "b { color: red }\n"},
    {"README.md": "Hits are ranked by length.\n"},
    {"shop/stock.py": "def level(item):\n    return item.count\n"},
]


@pytest.mark.parametrize(
    "used",
    [edit(RANK, "sorted", "reversed"), edit(RANK, "len(", "hash("), edit(TEXT, "lower", "upper")],
    ids=["itself", "a private helper", "another file"],
)
def test_a_change_to_what_a_test_uses_makes_a_weakening_only_likely(weakened, used):
    assert weakened(PROJECT, WEAKER | used) == ["warn assertion-weakened"]


def test_a_new_test_of_new_code_makes_up_for_no_assertion_about_something_else(weakened):
    kept = f"{CLAIM}\n    basket = fill(2)\n"
    before = PROJECT | edit(TEST, CLAIM, f"{kept}    assert basket.weight == 4")
    new = "\n\ndef test_one():\n    assert rank(['a']) == ['a']\n"
    after = {TEST: edit(TEST, CLAIM, kept)[TEST] + new} | edit(RANK, "sorted(hits,", "sorted(set(hits),")
    assert weakened(before, after) == ["warn assertion-weakened"]


def test_a_test_may_reach_its_code_without_an_import(weakened):
    after = edit("tests/test_pages.py", "== 3", "is not None") | edit(VIEW, "{'subtotal': 3}", "totals()")
    assert weakened(PROJECT, after) == ["warn assertion-weakened"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("project")).base(PROJECT)


def levels(project, files):
    project.git("reset", "-q", "--hard", "main")
    return {finding.rule: finding.level for finding in project.change(files).check().findings if finding.path == TEST}


@settings(max_examples=30)
@given(st.sampled_from(WEAKENINGS), st.lists(st.sampled_from(UNRELATED), min_size=1, max_size=3))
def test_an_unrelated_edit_changes_no_level(project, weakening, edits):
    alone = levels(project, weakening)
    others = {path: text for each in edits for path, text in each.items()}
    assert alone
    assert levels(project, weakening | others).items() >= alone.items()


def test_the_last_of_many_edited_assertions_is_compared(weakened):
    many = "def test_many():\n" + "".join(f"    assert f({n}) == {n}\n" for n in range(500))
    after = many.replace("== ", "== 1").replace("f(499) == 1499", "True")
    assert weakened({TEST: many}, {TEST: after}) == ["review assertion-weakened"]


def test_a_long_expected_value_is_read_to_its_end(edited):
    text = f"def test_page():\n    assert page() == '{'word ' * 5000}'\n"
    assert edited(TEST, text, " '\n", " ' or True\n") == "review assertion-weakened"


def test_what_the_grammar_misreads_never_blocks(repo):
    text = "it('adds', () => {\n  expect(add(1)).toBe(2);\n});\n"
    newer = text.replace("expect(add(1)).toBe(2)", "add(1) |> expect(%) |> %.toBe(2)")
    verdict = repo.base({"a.test.js": text}).change({"a.test.js": newer}).check()
    assert verdict.outcome == "warn"
    assert "not-scanned" in [finding.rule for finding in verdict.findings]


@pytest.mark.parametrize(("room", "expected"), [(1000, "review assertion-weakened"), (100, "review not-scanned")])
def test_past_the_limit_on_parsing_tests_come_first_and_none_passes_unread(repo, monkeypatch, room, expected):
    monkeypatch.setattr(limits, "PARSED_BYTES", room)
    verdict = repo.base(PROJECT).change(WEAKER | {"shop/big.py": "A = 1\n" * 500}).check()
    assert [f"{finding.level!s} {finding.rule}" for finding in verdict.blocking] == [expected]
    assert any("were not read" in remark for remark in verdict.remarks)


def test_an_assertion_may_accept_more_only_if_the_change_is_about_it(weakened):
    before = PROJECT | edit(TEST, CLAIM, "assert rank(['a']).weight == 4")
    wider = edit(TEST, CLAIM, "assert rank(['a']).weight in (4, 5)")
    assert weakened(before, wider | edit(RANK, "sorted", "reversed")) == ["warn assertion-weakened"]
    assert weakened(before, wider | edit(RANK, "key=_size", "key=_size, weight=5")) == []


@pytest.mark.parametrize(("name", "found"), [("rank_of_nothing", ["warn test-removed"]), ("rank_is_stable", [])])
def test_the_subject_of_its_file_does_not_show_that_a_test_was_rewritten(weakened, name, found):
    before = PROJECT | edit(TEST, "test_nothing", f"test_{name}")
    new = "def test_limit():\n    with raises(TooMany):\n        ranked(range(99999))\n"
    code = edit(RANK, "sorted(hits, key=_size)", "stable_rank(hits, key=_size)")
    assert weakened(before, edit(TEST, SECOND, new) | code) == found
