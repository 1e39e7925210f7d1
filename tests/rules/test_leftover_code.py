"""leftover-code, and suppressions for code that a change does not touch."""

import pytest

from scopegate.model.context import Allowance
from scopegate.model.level import Level
from scopegate.tables import load_table

CART, ASK = "shop/cart.py", "Round the total of a cart"
TEMPLATES = {
    "py": "def total(cart):\n    %s\n    return cart.sum\n",
    "js": "function total(cart) {\n  %s\n  return cart.sum;\n}\n",
    "rb": "def total(cart)\n  %s\n  cart.sum\nend\n",
    "php": "<?php\nfunction total($cart) {\n  %s\n  return $cart;\n}\n",
    "go": "package shop\nfunc Total() {\n\t%s\n}\n",
    "rs": "fn total() {\n    %s\n}\n",
    "java": "class Cart {\n void total() {\n  %s\n }\n}\n",
    "cs": "class Cart {\n void Total() {\n  %s\n }\n}\n",
    "swift": "func total() {\n  %s\n}\n",
}
LANGUAGES = load_table("scopegate.checks.byproducts", "leftovers.toml")["language"]


def gains(repo, code, path=CART, title=ASK, before="", **context):
    template = TEMPLATES[path.rpartition(".")[2]]
    repo.base({path: template % before}).change({path: template % code})
    return [finding.message for finding in repo.findings("leftover-code", title=title, **context)]


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language["suffixes"])
def test_every_example_is_reported_at_its_line(repo, language):
    suffix = language["suffixes"].split()[0]
    paths = {f"shop/cart_{number}.{suffix}": line for number, line in enumerate(language["examples"])}
    repo.base(dict.fromkeys(paths, TEMPLATES[suffix] % ""))
    repo.change({path: TEMPLATES[suffix] % line for path, line in paths.items()})
    found = {each.path: each.evidence[0].line for each in repo.findings("leftover-code", title=ASK)}
    assert found == dict.fromkeys(paths, TEMPLATES[suffix].partition("%s")[0].count("\n") + 1)


def test_a_log_at_the_debug_level_is_meant(repo):
    assert gains(repo, "console.debug('No cart was stored');", "shop/cart.js") == []


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("breakpoint()", "a breakpoint"),
        ('logger.info("DEBUG cart=%s", cart)', "debug output"),
        ("# rate = tax(cart)\n    # cart.add(rate)", "code in comments"),
        ("cart.sum = 1  # TODO: remove before merging", "a note that it must not stay"),
    ],
)
def test_the_finding_says_what_was_left(repo, code, says):
    assert gains(repo, code) == [f"It gains {says}."]


def test_the_old_form_of_a_line_is_reported_even_alone(repo):
    assert gains(repo, "# cart.add(1)\n    cart.add(2)", before="cart.add(1)") == ["It gains code in comments."]


@pytest.mark.parametrize(
    "code",
    [
        'logger.debug("Summing %s", cart)',
        "print(cart, file=report)",
        'usage = """\n    print(cart)\n    """',
        "# For example:\n    # cart.add(1)\n    # cart.add(2)",
        "# total = sum(prices)",
        "# round(x) would go to the even number,\n    # which customers do not expect (see the guide).",
        "# TODO: remove when version 2 is retired",
        'label = "do not merge"  # shown on drafts',
    ],
)
def test_what_only_looks_like_a_leftover_is_quiet(repo, code):
    assert gains(repo, code) == []


@pytest.mark.parametrize(
    "where", [{"path": "shop/cli/cart.py"}, {"before": "print(1)"}, {"title": "Print the total of a cart"}], ids=str
)
def test_code_that_is_meant_to_print_may_do_so_without_a_debug_label(repo, where):
    assert gains(repo, "print(cart)", **where) == []
    assert gains(repo, 'print("DEBUG", cart)', **where) == ["It gains debug output."]


def test_a_line_that_only_moves_is_quiet(repo):
    assert gains(repo, "if cart:\n        breakpoint()", before="breakpoint()") == []


def test_a_person_answers_it_by_naming_the_file(repo):
    assert gains(repo, "breakpoint()", allowances=(Allowance(CART, "maintainer"),)) == []


BEFORE = "def total(cart):\n    return cart.sum\n\n\ndef weight(cart):\n    return cart.grams\n"
ASKED = BEFORE.replace("cart.sum", "round(cart.sum)")


@pytest.mark.parametrize(
    ("after", "level"),
    [
        (ASKED.replace("sum)", "sum)  # type: ignore"), Level.NOTE),
        (ASKED.replace("grams", "grams  # type: ignore"), Level.WARN),
        ("# mypy: ignore-errors\n" + ASKED, Level.WARN),
        ("# pylint: disable=all\n" + ASKED, Level.WARN),
    ],
)
def test_a_suppression_warns_if_it_is_for_code_that_stays(repo, after, level):
    repo.base({CART: BEFORE}).change({CART: after})
    assert [each.level for each in repo.findings("suppression", title=ASK)] == [level]
    assert [each.level for each in repo.findings("suppression", title="Turn on mypy")] == [Level.NOTE]


def test_a_new_file_may_silence_what_it_likes(repo):
    repo.change({"web/cart.ts": "// @ts-nocheck\nexport const total = 1;\n"})
    assert [each.level for each in repo.findings("suppression", title=ASK)] == [Level.NOTE]


@pytest.mark.parametrize(
    ("suffix", "opening", "end"),
    [
        ("cs", "#pragma warning disable", "#pragma warning restore"),
        ("js", "/* eslint-disable no-alert */", "/* eslint-enable no-alert */"),
    ],
)
def test_a_suppression_is_for_the_whole_file_only_if_nothing_ends_it(repo, suffix, opening, end):
    path, old, new = f"shop/cart.{suffix}", "class Cart {}\n", "class Total {}\n"
    repo.base({path: old})
    for closing, level in (("", Level.WARN), (end, Level.NOTE)):
        repo.change({path: f"{opening}\n{new}{closing}\n{old}"})
        assert [each.level for each in repo.findings("suppression", title=ASK)] == [level]
