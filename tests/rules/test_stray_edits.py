"""stray-edit, in repositories too small to teach it anything."""

import random
import string

import pytest

from scopegate import limits
from scopegate.model.context import Allowance, Issue
from scopegate.model.level import Level
from scopegate.report import render
from tests.repo import scope

RANK, ASK = "shop/search/rank.py", "Rank accented hits after plain ones"
BEFORE = """\
import math

GRACE = 30


def rank(hits):
    return sorted(hits, key=len)


def page_timeout(session, factor=2):
    audit(session)
    return session.seconds * factor
"""
ASKED = BEFORE.replace("key=len", "key=lambda hit: (len(hit), hit.accented)")
MIXED = ASKED.replace("session.seconds", "session.minutes")


@pytest.fixture
def shop(repo):
    return repo.base({RANK: BEFORE})


def strays(repo, title=ASK, **context):
    return {finding.symbol: finding for finding in repo.findings("stray-edit", title=title, **context)}


def test_an_unasked_edit_warns_at_its_first_changed_line(shop):
    assert not strays(shop.change({RANK: ASKED}))
    (finding,) = strays(shop.change({RANK: MIXED})).values()
    assert (finding.path, finding.symbol, finding.level) == (RANK, "page_timeout", Level.WARN)
    assert [(each.path, each.line) for each in finding.evidence] == [(RANK, 12), (None, None), (RANK, 7)]


def test_the_suggested_scope_leaves_out_the_definition_and_keeps_the_file(shop):
    report = render(shop.change({RANK: MIXED}).check(title=ASK), "text")
    assert report.endswith(f"goal: {ASK}\n{RANK}\n`!{RANK}::page_timeout`\n```")


def test_the_suggested_scope_leaves_out_a_definition_once_however_many_rules_name_it(repo):
    repo.base({RANK: BEFORE, ".github/scopegate.yml": f"forbidden: ['{RANK}::page_timeout']"})
    verdict = repo.change({RANK: MIXED}).check(title=ASK)
    assert {"forbidden-path", "stray-edit"} <= {finding.rule for finding in verdict.findings}
    assert render(verdict, "text").count(f"!{RANK}::page_timeout") == 1


def test_each_stray_has_its_own_finding_and_code(shop):
    found = strays(shop.change({RANK: MIXED.replace("= 30", "= 900")}))
    assert set(found) == {"GRACE", "page_timeout"}
    assert found["GRACE"].code != found["page_timeout"].code


def test_removed_lines_are_shown_where_they_stood(shop):
    shop.change({RANK: "# One.\n# Two.\n" + ASKED.replace("    audit(session)\n", "")})
    first = strays(shop)["page_timeout"].evidence[0]
    assert (first.line, first.commit) == (12, shop.sha())
    shop.change({RANK: ASKED.partition("\n\ndef page_timeout")[0]})
    (finding,) = (each for each in shop.check(title=ASK).all_findings if each.rule == "stray-edit")  # under code-lost
    assert "is removed" in finding.message
    assert (finding.evidence[0].line, finding.evidence[0].commit) == (10, shop.sha("main"))


@pytest.mark.parametrize(
    ("path", "template", "symbol"),
    [
        ("src/rank.ts", "export function rank(hits) {\n  return hits.%s;\n}\nconst GRACE = %s;\n", "GRACE"),
        ("rank.go", "package shop\nfunc Rank(hits Hits) Hits {\n\treturn hits.%s\n}\nconst Grace = %s\n", "Grace"),
        ("src/rank.rs", "fn rank(hits: Hits) -> Hits {\n    hits.%s\n}\nconst GRACE: u32 = %s;\n", "GRACE"),
        ("src/Shop.java", "class Shop {\n Hits rank() {\n return hits.%s;\n }\n int grace = %s;\n}\n", "Shop.grace"),
        ("src/Shop.cs", "class Shop {\n Hits Rank() {\n return hits.%s;\n }\n int grace = %s;\n}\n", "Shop.grace"),
        ("src/rank.php", "<?php\nfunction rank($hits) {\n  return Hits::%s;\n}\nconst GRACE = %s;\n", "GRACE"),
        ("lib/rank.rb", "def rank(hits)\n  hits.%s\nend\nGRACE = %s\n", "GRACE"),
        ("src/rank.kt", "fun rank(hits: Hits): Hits {\n  return hits.%s\n}\nval grace = %s\n", "grace"),
        (RANK, "def rank(hits):\r\n    return hits.%s\r\nGRACE = %s\r\n", "GRACE"),
    ],
)
def test_a_constant_shows_its_old_and_new_value(repo, path, template, symbol):
    repo.base({path: template % ("sorted()", "30")}).change({path: template % ("accentedLast()", "15 * 60")})
    assert strays(repo)[symbol].message.endswith("Its value was `30` and is now `15 * 60`.")


def test_a_default_shows_its_old_and_new_value(shop):
    shop.change({RANK: ASKED.replace("factor=2", "factor=max(3, 4)")})
    assert strays(shop)["page_timeout"].message.endswith("A default was `factor=2` and is now `factor=max(3, 4)`.")


def test_a_value_that_is_long_or_a_secret_is_not_shown(repo):
    key = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=32))
    repo.base({RANK: f'{BEFORE}API_KEY = "none"\nBANNER = "a"\n'})
    found = strays(repo.change({RANK: f'{ASKED}API_KEY = "{key}"\nBANNER = "{"b " * 60}"\n'}))
    assert set(found) == {"API_KEY", "BANNER"}
    assert not any("value" in finding.message for finding in found.values())


@pytest.mark.parametrize(
    "after",
    [
        ASKED.replace("audit(session)", "audit( session )  # For the record."),
        ASKED + "\n\ndef close(session):\n    session.end()\n",
        ASKED.replace("import math", "import cmath"),
    ],
    ids=["cosmetic", "added", "import"],
)
def test_only_a_change_to_what_an_existing_definition_does_strays(shop, after):
    assert not strays(shop.change({RANK: after}))


def test_an_edit_is_tied_by_a_use_or_a_shared_name(shop):
    assert not strays(shop.change({RANK: MIXED.replace("hit.accented", "hit.accented, page_timeout(hit)")}))
    shared = ASKED.replace("hit.accented", "hit.accented, hit.locale_code").replace("seconds", "locale_code")
    assert not strays(shop.change({RANK: shared}))


def test_an_edit_is_tied_through_another_file(shop):
    other = "def accented_hits(hits):\n    return rank(hits), page_timeout(hits)\n"
    assert not strays(shop.change({RANK: MIXED, "shop/search/views.py": other}))


def test_imports_tie_nothing(shop):
    imports = "from shop.text import accented\nfrom shop.clock import minutes"
    assert set(strays(shop.change({RANK: MIXED.replace("import math", imports)}))) == {"page_timeout"}


def test_an_ask_about_a_comment_does_not_cover_code(shop):
    after = BEFORE.replace("key=len)", "key=len)  # Accented hits rank last.").replace("= 30", "= 900")
    assert set(strays(shop.change({RANK: after}), "Explain how accented hits rank")) == {"GRACE"}


def test_an_edit_that_answers_much_of_the_ask_belongs_though_another_answers_more(repo):
    before = "def order(rows):\n    return rows\n\n\ndef label(text):\n    return text\n"
    after = before.replace("return rows", "return " + " or ".join(["rows.fold_accents()"] * 12))
    repo.base({RANK: before})
    assert strays(repo.change({RANK: after.replace("return text", "return text.strip()")}), "Fold accents")
    documented = after.replace("return text", "return text.strip()  # Folding, with the accent kept.")
    assert not strays(repo.change({RANK: documented}), "Fold accents")


def test_nothing_strays_from_an_ask_that_no_edit_answers(shop):
    shop.change({RANK: MIXED})
    assert not strays(shop, "Tidy up")
    assert not strays(shop, "")


@pytest.mark.parametrize("words", ["Count a session in minutes", "Then look at the page timeout, which seems off"])
def test_the_title_an_issue_or_a_commit_may_ask_for_it(shop, words):
    shop.change({RANK: MIXED})
    assert not strays(shop, f"{ASK} and {words.lower()}")
    assert strays(shop, issues=(Issue("Bad order", "It has been so for weeks."),))
    assert not strays(shop, issues=(Issue("Bad order", f"It has been so for weeks. {words}.\r\n"),))
    assert not strays(shop.commit(words))


def test_an_issue_explains_a_terse_title(shop):
    assert set(strays(shop.change({RANK: MIXED}), "Fix #7", issues=(Issue("Bug", f"{ASK}."),))) == {"page_timeout"}


def test_a_file_that_strays_whole_is_reported_once(repo):
    mail = "shop/mail/send.py"
    before = "def deliver(letter):\n    return letter.post()\n\n\ndef bounce(box):\n    return box.drop()\n"
    repo.base({RANK: BEFORE, mail: before})
    repo.change({RANK: ASKED, mail: before.replace("post", "queue").replace("drop", "keep")})
    found = [(each.rule, each.path) for each in repo.check(title=ASK).findings if each.rule.startswith("stray")]
    assert found == [("stray-file", mail)]


def test_tests_are_left_to_their_own_rules(repo):
    path = "src/rank.rs"
    text = "fn rank(hits: Hits) {\n    hits.%s();\n}\n#[test]\nfn waits() {\n    assert!(%s());\n}\n"
    repo.base({path: text % ("sorted", "early")}).change({path: text % ("accented_last", "late")})
    assert not strays(repo)


@pytest.mark.parametrize(
    ("entries", "is_answered"),
    [
        (["shop/**"], False),
        (["shop/search/"], False),
        (["shop/search/*.py"], False),
        ([f"{RANK}::rank"], False),
        ([RANK], True),
        ([f"/{RANK}"], True),
        ([RANK, "shop/**"], True),
        (["shop/search/{rank,text}.py"], True),
        ([f"{RANK}::rank", f"{RANK}::page_*"], True),
        ([RANK, f"!{RANK}::page_timeout"], False),
    ],
)
def test_a_person_answers_it_by_naming_the_file_or_the_definition(shop, entries, is_answered):
    found = strays(shop.change({RANK: MIXED}), issues=(Issue("", scope(*entries), by_person=True),))
    assert ("page_timeout" not in found) is is_answered


def test_an_allowance_answers_it_and_the_authors_own_scope_does_not(shop):
    shop.change({RANK: MIXED})
    assert strays(shop, body=scope(RANK))
    assert strays(shop, body=scope(f"{RANK}::rank", f"{RANK}::page_timeout"))
    assert strays(shop, issues=(Issue("", scope(f"{RANK}::rank", f"{RANK}::page_timeout")),))
    assert not strays(shop, allowances=(Allowance(f"{RANK}::page_timeout", "maintainer"),))


def test_a_change_over_the_limit_is_not_passed_in_silence(shop):
    many = "".join(f"PART_{number} = {number}\n" for number in range(limits.STRAY_PARTS))
    verdict = shop.change({RANK: MIXED, "shop/parts.py": many}).check(title=ASK)
    assert not [finding for finding in verdict.findings if finding.rule == "stray-edit"]
    assert any("302 definitions" in remark and "`stray-edit`" in remark for remark in verdict.remarks)


@pytest.mark.parametrize(("copies", "expected"), [(1, {"page_timeout"}), (2, set())])
def test_an_edit_that_is_repeated_in_three_files_is_a_sweep(shop, copies, expected):
    others = [f"shop/search/{name}.py" for name in ("cache", "store")[:copies]]
    before = BEFORE[BEFORE.index("def page_timeout") :]
    shop.base(dict.fromkeys(others, before))
    shop.change({RANK: MIXED} | dict.fromkeys(others, before.replace("session.seconds", "session.minutes")))
    assert strays(shop).keys() == expected
