"""What the finding says, and how far the search goes."""

import pytest

from scopegate.gate import evaluate
from scopegate.git.repository import Repository
from scopegate.graph.callers import sources, stale
from scopegate.graph.callers.sources import Source
from scopegate.model.level import Level
from scopegate.model.request import Request

TEXT = "def fold(text):\n    return text.lower()\n\n\ndef trim(text):\n    return text.strip()\n"
PAGE = "from shop import text\n\ntext.fold('a')\ntext.trim('a')\n"
CART = "class Cart:\n    def net_total(self):\n        return 1\n"


def shop(repo, pages=1):
    return repo.base({"shop/__init__.py": "", "shop/text.py": TEXT, **{f"shop/page{n}.py": PAGE for n in range(pages)}})


def test_each_definition_has_a_finding_that_starts_at_it_and_lists_its_uses(repo):
    trim, fold = sorted(
        shop(repo)
        .change({"shop/text.py": "def fold(text, lang):\n    return text.lower()\n"})
        .findings("broken-caller"),
        key=lambda finding: finding.message.startswith("The"),
    )
    assert (fold.path, fold.symbol, fold.level) == ("shop/text.py", "fold", Level.REVIEW)
    assert fold.message == "The parameters of `fold` changed, and 1 use no longer fits."
    assert [(each.path, each.line, each.note) for each in fold.evidence] == [
        ("shop/text.py", 1, "the definition"),
        ("shop/page0.py", 3, "passes nothing for `lang`"),
    ]
    assert trim.message == "`trim` is removed, and 1 use no longer fits."
    assert (trim.evidence[0].line, trim.evidence[0].commit) == (5, repo.sha("main"))
    assert fold.code != trim.code


def test_updating_the_callers_answers_it(repo):
    shop(repo).change(
        {"shop/text.py": TEXT.replace("fold", "flatten"), "shop/page0.py": PAGE.replace("fold", "flatten")}
    )
    assert repo.findings("broken-caller") == []


def test_the_search_stops_once_a_finding_is_full(repo):
    verdict = shop(repo, 40).change({"shop/text.py": TEXT.replace("fold(text)", "fold(text, lang)")}).check()
    (found,) = verdict.facts.impact.stale
    assert len(found.uses) == 11
    assert any("at least 11 uses" in finding.message for finding in verdict.findings)


def test_users_that_were_not_read_are_not_passed_in_silence(repo, monkeypatch):
    monkeypatch.setattr(stale, "MOST_PARSED", 2)
    verdict = shop(repo, 3).change({"shop/text.py": TEXT.replace("fold(text)", "fold(words)")}).check()
    assert any("Too many files mention `fold`" in remark for remark in verdict.facts.impact.remarks)


def test_a_tree_too_large_to_search_whole_only_warns(repo, monkeypatch):
    monkeypatch.setattr(sources, "MOST_SEARCHED", 2)
    page = "from .cart import Cart\n\nCart().net_total()\n"
    repo.base({"far/away.py": "", "shop/cart.py": CART, "shop/page.py": page})
    (finding,) = repo.change({"shop/cart.py": CART.replace("net_total", "net_sum")}).findings("broken-caller")
    assert finding.level is Level.WARN


@pytest.mark.parametrize("rare_call", ["fold(text, lang='de')", "fold(\n    pick(text, 1),\n    'de',\n)"])
def test_a_rare_kind_of_call_is_read_before_the_limit_is_reached(repo, monkeypatch, rare_call):
    monkeypatch.setattr(stale, "MOST_PARSED", 3)
    pages = {f"page_{n}.py": f"from text import fold\n\nfold(pick(text, {n}))\n" for n in range(9)}
    pages["zoo.py"] = f"from text import fold\n\n{rare_call}\n"
    repo.base(pages | {"text.py": "def fold(text, lang=None):\n    return text\n"})
    (finding,) = repo.change({"text.py": "def fold(text):\n    return text\n"}).findings("broken-caller")
    assert [place.path for place in finding.evidence[1:]] == ["zoo.py"]


def test_many_definitions_are_sought_in_one_pass(repo):
    cart = "class Cart:\n" + "".join(f"    def part_{n}(self):\n        return {n}\n" for n in range(40))
    repo.base({"cart.py": cart, "page.py": "from cart import Cart\n\nCart().part_7()\n"})
    findings = repo.change({"cart.py": "class Cart:\n    pass\n"}).findings("broken-caller")
    assert [finding.symbol for finding in findings] == ["Cart.part_7"]


@pytest.mark.parametrize("save", [lambda text: text.replace("\n", "\r\n"), lambda text: f"\ufeff{text}"])
def test_line_ends_and_byte_order_marks_change_nothing(repo, save):
    repo.base({"cart.py": save(CART), "page.py": save("from cart import Cart\n\nCart().net_total()\n")})
    (finding,) = repo.change({"cart.py": save(CART.replace("self", "self, tax"))}).findings("broken-caller")
    assert (finding.level, finding.evidence[1].line) == (Level.REVIEW, 3)


def test_a_partial_clone_fetches_the_callers(repo, tmp_path):
    shop(repo).change({"shop/text.py": TEXT.replace("fold(text)", "fold(text, lang)")})
    with Repository(str(repo.blobless_clone(tmp_path / "bare"))) as repository:
        findings = evaluate(repository, Request("main", "pr")).findings
    assert [finding.symbol for finding in findings if finding.rule == "broken-caller"] == ["fold"]


def test_a_function_and_its_prototype_share_one_finding(repo):
    files = {"cart.h": "int total(int net);\n", "cart.c": "int total(int net) { return 1; }\n"}
    repo.base({**files, "page.c": '#include "cart.h"\nint show(void) { return total(1); }\n'})
    repo.change({path: text.replace("net", "net, int tax") for path, text in files.items()})
    assert [finding.symbol for finding in repo.findings("broken-caller")] == ["total"]


def test_a_file_is_searched_once_however_many_of_its_uses_are_stale(repo, monkeypatch):
    searches, search = [], Source.references_to
    monkeypatch.setattr(Source, "references_to", lambda source, name: searches.append(name) or search(source, name))
    cart = "class Cart {{\n  size = 1;\n  {}\n}}\nconst cart = new Cart();\n".format
    uses = "cart.total();\n" * 20
    repo.base({"cart.js": cart("total() {}") + uses}).change({"cart.js": cart("") + uses})
    (finding,) = repo.findings("broken-caller")
    assert finding.blocks
    assert searches == ["total"]
