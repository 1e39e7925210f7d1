"""What a small change does in passing: stray lines, unasked additions, cuts and retouched functions."""

import random
import string

import pytest

from scopegate import limits
from scopegate.model.context import Allowance
from scopegate.model.level import Level

RANK, ASK = "shop/search/rank.py", "Put accented hits after plain ones"
BEFORE = """\
from shop.limits import check_quota


def rank(hits, session):
    check_quota(session)
    remember(session)
    order = sorted(hits, key=len)
    warm(session)
    # The cache is shared between shops,
    # so each entry expires quickly.
    page = paginate(order, size=20)
    track(page)
    return deliver(page, Mode.LAZY)


def heading(page):
    return page.title


def footer(page):
    return page.number
"""
ASKED = BEFORE.replace("key=len", "key=lambda hit: hit.accented")
EXPORT = "\n\ndef export_csv(rows):\n    writer = Writer()\n    return writer.write(rows)\n"


@pytest.fixture
def shop(repo):
    return repo.base({RANK: BEFORE})


def warnings(repo, title=ASK, **context):
    return [each for each in repo.check(title=title, **context).findings if each.level >= Level.WARN]


def rules(repo, title=ASK, **context):
    return [each.rule for each in warnings(repo, title, **context)]


def test_the_asked_edit_alone_is_quiet(shop):
    assert rules(shop.change({RANK: ASKED})) == []


def test_a_value_that_changes_inside_the_needed_function_is_shown(shop):
    (finding,) = warnings(shop.change({RANK: ASKED.replace("size=20", "size=500")}))
    assert (finding.rule, finding.symbol, finding.evidence[0].line) == ("stray-lines", "rank", 11)
    assert finding.message.endswith("`20` becomes `500`.")


@pytest.mark.parametrize("more", [", in pages of a larger size", ", 500 at a time"])
def test_the_ask_may_name_the_line_or_the_value(shop, more):
    assert rules(shop.change({RANK: ASKED.replace("size=20", "size=500")}), ASK + more) == []


@pytest.mark.parametrize(
    ("name", "more", "is_stray"),
    [("MAX_RETRIES", ", and allow more retries", False), ("MAX_RETRIES", "", True), ("MAX_HITS", "", True)],
)
def test_the_ask_may_name_a_constant_by_a_word_that_nothing_else_answers(repo, name, more, is_stray):
    repo.base({RANK: f"{BEFORE}\n\n{name} = 5\n"}).change({RANK: f"{ASKED}\n\n{name} = 500\n"})
    assert bool(rules(repo, ASK + more)) is is_stray


def test_a_value_that_is_the_only_edit_is_the_answer(shop):
    assert rules(shop.change({RANK: BEFORE.replace("size=20", "size=500")}), "Fix the slow search") == []


def test_a_setting_that_changes_beside_the_asked_one_strays(repo):
    settings = "deploy/search.yml"
    repo.base({settings: "accents: false\nreplicas: 2\nregion: north\n"})
    assert rules(repo.change({settings: "accents: true\nreplicas: 2\nregion: north\n"}), "Keep accents") == []
    repo.change({settings: "accents: true\nreplicas: 16\nregion: north\n"})
    (finding,) = repo.findings("stray-lines", title="Keep accents")
    assert finding.evidence[0].line == 2


def test_a_secret_is_not_repeated(repo):
    key = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=32))
    line = '    api_key = "{}"\n    track(page)'
    repo.base({RANK: BEFORE.replace("    track(page)", line.format("none"))})
    repo.change({RANK: ASKED.replace("    track(page)", line.format(key))})
    (finding,) = repo.findings("stray-lines", title=ASK)
    assert key not in finding.message


@pytest.mark.parametrize(
    ("old", "new"), [("Mode.LAZY", "Mode.EAGER"), ("    track(page)\n", "    track(page)\n    notify(Vendor.ADS)\n")]
)
def test_an_edit_with_no_tie_strays_inside_the_needed_function(shop, old, new):
    shop.change({RANK: ASKED.replace(old, new)})
    assert rules(shop) == ["stray-lines"]
    assert rules(shop, allowances=(Allowance(f"{RANK}::rank", "maintainer"),)) == []
    assert rules(shop, "Rework how accented hits are sorted") == []


def test_an_edit_that_the_answer_needs_is_tied_by_its_name(shop):
    after = ASKED.replace("hit.accented)", "hit.accented)\n    folded = any(order)").replace("Mode.LAZY", "folded")
    assert rules(shop.change({RANK: after})) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [("Mode.LAZY", "Mode.EAGER, Depth.ALL, order"), ("check_quota(session)", "tb = thaw(session, Depth.ALL)")],
)
def test_an_edit_that_shares_a_variable_with_the_answer_is_tied(shop, old, new):
    after = ASKED.replace("hit.accented", "tb[hit.accented]").replace(old, new)
    assert rules(shop.change({RANK: after})) == []


def test_an_unrelated_section_strays_in_a_needed_document(repo):
    guide, before = "docs/search.md", "# Search\n\nHits come by length.\n\n## Limits\n\nTwenty a page.\n"
    asked = before.replace("by length.", "by length, and accented ones last.")
    repo.base({guide: before}).change({guide: asked + "\n## Backups\n\nCopy the volume nightly.\nTest a restore.\n"})
    assert rules(repo) == ["stray-lines"]


def test_an_edit_in_another_function_is_reported_once(shop):
    assert rules(shop.change({RANK: ASKED.replace("page.number", "page.count")})) == ["stray-edit"]


def test_a_check_that_is_cut_is_lost_code_although_its_import_goes_too(shop):
    after = ASKED.replace("    check_quota(session)\n", "").replace("from shop.limits import check_quota\n", "")
    (finding,) = warnings(shop.change({RANK: after}))
    assert (finding.rule, finding.symbol, finding.evidence[0].line) == ("code-lost", "rank", 5)


def test_a_cut_that_is_asked_or_moved_is_quiet(shop):
    cut = ASKED.replace("    track(page)\n", "")
    assert rules(shop.change({RANK: cut})) == ["code-lost"]
    assert rules(shop, f"{ASK}, with no tracking") == []
    assert rules(shop, "Simplify the order of accented hits") == []
    assert "code-lost" not in rules(
        shop.change({RANK: cut.replace("    check_quota(", "    track(page)\n    check_quota(")})
    )


@pytest.mark.parametrize(("opening", "is_lost"), [("The", True), ("TODO: the", False)])
def test_comments_that_are_stripped_are_lost_unless_they_were_a_reminder(repo, opening, is_lost):
    stripped = "".join(line for line in ASKED.splitlines(keepends=True) if "#" not in line)
    repo.base({RANK: BEFORE.replace("# The", f"# {opening}")}).change({RANK: stripped})
    assert ["2 lines of comments" in each.message for each in warnings(repo)] == [True] * is_lost


def test_other_functions_that_are_only_retouched_are_churn(shop):
    one = ASKED.replace("def heading(page):\n", 'def heading(page):\n    """The title."""\n')
    assert rules(shop.change({RANK: one})) == []
    shop.change({RANK: one.replace("def footer(page):\n", 'def footer(page):\n    """Its position."""\n')})
    assert rules(shop) == ["churn"]
    assert rules(shop, f"{ASK}, and write docstrings") == []


def test_a_function_that_nothing_asks_for_or_uses_is_reported(shop):
    (finding,) = warnings(shop.change({RANK: ASKED + EXPORT}))
    assert (finding.rule, finding.symbol) == ("stray-addition", "export_csv")
    assert rules(shop, f"{ASK} and export them") == []
    assert rules(shop, allowances=(Allowance(RANK, "maintainer"),)) == []


def test_its_own_helper_and_test_show_no_need_for_it(shop):
    helper = "\n\ndef quoted(cell):\n    text = str(cell)\n    return repr(text)\n"
    test = "from shop.search.rank import export_csv\n\n\ndef test_export():\n    assert export_csv([])\n"
    shop.change(
        {RANK: ASKED + EXPORT.replace("(rows)\n", "(map(quoted, rows))\n") + helper, "tests/test_rank.py": test}
    )
    (finding,) = shop.findings("stray-addition", title=ASK)
    assert "`export_csv` and `quoted`" in finding.message


def test_what_the_work_uses_at_any_remove_is_needed(shop):
    helpers = "\n\ndef weight(one):\n    found = marks(one)\n    return len(found)\n"
    helpers += "\n\ndef marks(one):\n    found = list(one)\n    return found\n"
    assert rules(shop.change({RANK: ASKED.replace("hit.accented", "weight(hit.accented)") + helpers})) == []


def test_what_unchanged_code_calls_is_needed(shop):
    missing = "\n\ndef remember(one):\n    store = open_store()\n    store.put(one)\n"
    assert rules(shop.change({RANK: ASKED + missing})) == []


def test_what_the_language_runs_is_needed(shop):
    hit = "\n\nclass Hit:\n    size = 1\n"
    shop.base({RANK: BEFORE + hit})
    assert (
        rules(
            shop.change({RANK: ASKED + hit + "\n    def __lt__(self, other):\n        own = 1\n        return own\n"})
        )
        == []
    )


def test_a_larger_change_is_left_to_the_other_rules(shop):
    names = [f"shop/search/accented_{number}.py" for number in range(limits.STRAY_HUNKS)]
    shop.change({RANK: ASKED.replace("size=20", "size=500") + EXPORT} | dict.fromkeys(names, "ACCENTED = 1\n"))
    assert {"stray-lines", "stray-addition"}.isdisjoint(rules(shop))


def test_lines_that_only_move_change_no_value(repo):
    path = "shop/search/rank.js"
    source = "function rank(hits) {{\n  {}\n  warm();\n  sort(hits{});\n  track();\n  {}\n}}\n"
    one, other = "preload(true);", "preload(false);"
    repo.base({path: source.format(one, "", other)}).change({path: source.format(other, ", accented", one)})
    assert rules(repo) == []


def test_a_reformatted_file_is_no_answer_beside_which_the_work_strays(repo):
    german, french = "lang/de.json", "lang/fr.json"
    before = '{\n    "auth.failed.password": "Das Passwort ist inkorrekt",\n    "login": "Anmelden"\n}\n'
    other = before.replace("Das Passwort ist inkorrekt", "Mot de passe faux").replace("Anmelden", "Connexion")
    repo.base({german: before, french: other})
    repo.change({german: before.replace("inkorrekt", "falsch"), french: other.replace("    ", "  ")})
    assert rules(repo, "Improve the German wording of login errors") == ["churn"]


def test_a_hash_in_a_line_is_not_taken_for_a_value(repo):
    repo.base({RANK: BEFORE, "shop/search.yml": "## replica\nregion: north\n"})
    repo.change({RANK: ASKED, "shop/search.yml": "#1 replica\nregion: north\naccented: last\n"})
    assert rules(repo) == []


def test_the_first_member_of_an_empty_class_is_no_stray_edit(repo):
    check = "    def accented(self, hits):\n        plain = list(hits)\n        return plain\n"
    repo.base({RANK: "class Order(Base):\n    pass\n"})
    assert rules(repo.change({RANK: f"class Order(Base):\n{check}"})) == []


def test_one_word_of_a_long_ask_shows_which_of_two_functions_is_meant(shop):
    title = "Fix garbled heading whenever browsers send unusual encodings through legacy proxies"
    asked = BEFORE.replace("page.title", "page.title.strip()")
    assert rules(shop.change({RANK: asked}), title) == []
    (finding,) = warnings(shop.change({RANK: asked.replace("warm(session)", "cool(session)")}), title)
    assert (finding.rule, finding.symbol) == ("stray-edit", "rank")


def test_the_name_of_the_function_to_fix_asks_for_no_namesake(repo):
    before = "def parse_date(text):\n    return load(text)\n"
    fixed = "def parse_date(text):\n    return load(text) if text else None\n"
    more = "\n\ndef parse_money(amount):\n    cents = int(amount)\n    return cents\n"
    repo.base({RANK: before}).change({RANK: fixed + more})
    assert rules(repo, "Fix parse_date on empty input") == ["stray-addition"]
    assert rules(repo, "Fix parse_date on empty input, and parse amounts") == []


def test_retouched_functions_add_up_over_files_and_do_not_excuse_each_other(repo):
    one, two = "shop/search/plain_hits.py", "shop/search/accented_hits.py"
    plain = "def first(page):\n    return page[0]\n\n\ndef last(page):\n    return page[-1]\n"
    once = plain.replace("(page):\n", '(page):\n    """Return the entry."""\n', 1)
    repo.base({RANK: BEFORE, one: plain, two: plain})

    def retouched(files):
        return {each.path for each in repo.change({RANK: ASKED} | files).findings("churn", title=ASK)}

    assert retouched({one: once}) == set()
    assert retouched({one: once, two: once.replace("Return the entry", "Its opening")}) == {one, two}
    assert retouched({one: plain.replace("(page):\n", '(page):\n    """Return the entry."""\n'), two: plain}) == {one}
