"""The evidence page, as `scopegate check --format html` writes it."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.model.context import Allowance, Approval, Context, Pin
from scopegate.report import render
from scopegate.report.html.blast_map import cards_of, strayed_to, zones_of
from scopegate.report.html.evidence import evidence_page_of
from scopegate.report.html.folders import folders_of
from scopegate.report.html.reach import branches_of, drawn_and_named
from scopegate.report.html.views import DiffLine, UsedView
from tests.pages.samples import ASK, MARKUP, drifted, huge, sprawling
from tests.repo import POLICY, scope


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def excerpt(verdict, rule):
    return next(section for section in evidence_page_of(verdict).sections if section.rule == rule).cases[0].excerpt


def test_the_command_writes_one_file_that_fetches_nothing(repo):
    done = drifted(repo).run("check", "--base", "main", "--allow", "src/search/**", "--format", "html")
    page = Parsed(done.stdout)
    assert done.returncode == 1
    assert "Not trusted yet" in page.text
    assert page.tags.isdisjoint({"script", "img", "iframe"})
    assert not [name for name, _ in page.attributes if name in ("src", "style")]
    assert f"/blob/{repo.sha()}/billing/invoice.py#L6" in done.stdout


def test_the_file_is_the_same_whatever_the_terminal_s_encoding(repo):
    repo.change({"café.py": "x = 1\n"})
    done = repo.run("check", "--base", "main", "--format", "html", env={"PYTHONIOENCODING": "ascii"})
    assert "café.py" in Parsed(done.stdout).text


def test_each_file_lands_in_its_zone(repo):
    evidence = evidence_page_of(drifted(repo).check(body=ASK))
    assert {place.path: (place.zone, place.mark) for place in evidence.places} == {
        "billing/invoice.py": ("forbidden", "forbid"),
        "src/core/text.py": ("outside", "review"),
        "src/search/rank.py": ("inside", "pass"),
    }
    assert strayed_to(evidence) == [("forbidden", "billing/"), ("outside", "src/core/")]


def test_a_boundary_is_drawn_even_if_its_rule_is_off(repo):
    drifted(repo).base(
        {POLICY: "forbidden: [billing/**]\nlevels: {forbidden-path: off, out-of-scope: off, stray-file: off}"}
    )
    assert [place.zone for place in evidence_page_of(repo.check(body=ASK)).places] == ["forbidden", "outside", "inside"]


def test_a_definition_is_drawn_with_its_users(repo):
    [hub] = evidence_page_of(drifted(repo).check(body=ASK)).hubs
    assert branches_of(hub) == [UsedView("`fold`", "body changed", hub.importers)]
    assert len(hub.importers) == 30


def test_the_users_of_a_caller_are_drawn_apart(repo):
    text = "def fold(words):\n    return words.{}()\n\n\ndef slug(words):\n    return fold(words)\n"
    users = {f"app/{name}{n}.py": f"from text import {name}\n" for name in ("fold", "slug") for n in range(6)}
    [hub] = evidence_page_of(
        repo.base(users | {"text.py": text.format("lower")}).change({"text.py": text.format("upper")}).check()
    ).hubs
    assert [(branch.what, branch.users[0], len(branch.users)) for branch in branches_of(hub)] == [
        ("`fold`", "app/fold0.py", 6),
        ("Through other definitions", "app/slug0.py", 6),
    ]


def test_every_hub_is_named_and_the_largest_is_in_view_on_the_map(repo):
    evidence = evidence_page_of(sprawling(repo).check())
    drawn, others = drawn_and_named(evidence.hubs)
    assert (len(drawn), len(others), others[0].path.rpartition("/")[2]) == (4, 2, "largest_registry.py")
    in_view = {file.path for zone in zones_of(evidence) for card in cards_of(evidence, zone) for file in card.named}
    assert others[0].path in in_view


def test_a_file_moved_out_of_a_forbidden_folder_shows_at_both_ends(repo):
    text = "".join(f"line {n}\n" for n in range(20))
    repo.base({POLICY: "forbidden: [vault/**]", "vault/a.txt": text}).change({"vault/a.txt": None, "b.txt": text})
    places = evidence_page_of(repo.check()).places
    assert {(place.path, place.zone) for place in places} == {("b.txt", "inside"), ("vault/a.txt", "forbidden")}


def test_one_forbidden_file_among_thousands_is_still_named(repo):
    evidence = evidence_page_of(huge(repo).check(body=ASK))
    cards = [card for zone in zones_of(evidence) for card in cards_of(evidence, zone)]
    in_view = [file.path for card in cards for file in card.named]
    assert "billing/invoice.py" in in_view
    assert len(in_view) < 60
    assert sum(len(card.named) + len(card.folded) for card in cards) == 3000


def test_the_hunk_is_the_one_at_the_finding(repo):
    lines = [f"v{n} = {n}" for n in range(1, 101)]
    repo.base({POLICY: "rules: [{id: no-eval, level: warn, added: 'eval', message: No., remedy: Do not.}]"})
    repo.base({"a.py": "\n".join(lines)}).change({"a.py": "\n".join([*lines[2:49], "eval(x)", *lines[50:]])})
    assert excerpt(repo.check(), "no-eval") == (
        DiffLine(" ", 48, 46, "v48 = 48"),
        DiffLine(" ", 49, 47, "v49 = 49"),
        DiffLine("-", 50, None, "v50 = 50"),
        DiffLine("+", None, 48, "eval(x)"),
        DiffLine(" ", 51, 49, "v51 = 51"),
        DiffLine(" ", 52, 50, "v52 = 52"),
        DiffLine("…", None, None, "2 more changed in this file"),
    )


TOKEN = "ghp_" + "Zx9Qw3Er7Ty1Ui5Op2As6Df0Gh4Jk8LzXc3V"
KEY = "-----BEGIN PRIVATE " + "KEY-----\n" + "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n" * 30


@pytest.mark.parametrize(
    ("before", "after", "secret"),
    [
        ({}, {"a.py": f"token = '{TOKEN}'\n"}, TOKEN),
        ({"a.py": f"token = '{TOKEN}'\n"}, {"a.py": "token = None\n"}, TOKEN),
        ({"a.py": f"token = '{TOKEN}'\nx = 1\n"}, {"a.py": f"token = '{TOKEN}'\nx = 2\n"}, TOKEN),
        ({"a.py": "x = 1\n"}, {"a.py": f"x = '{' ' * 215}{TOKEN}'\n"}, TOKEN[:12]),
        ({".env": "PASSWORD=hunter2\n"}, {".env": "PASSWORD=hunter3\n"}, "hunter"),
        ({".env": "PASSWORD=hunter2\n"}, {".env": None}, "hunter"),
        ({".env": "P=hunter2\n" * 9}, {".env": None, "a.txt": "P=hunter2\n" * 9 + "Q=1\n"}, "hunter"),
        ({"k.txt": KEY}, {"k.txt": KEY + "more\n"}, "MIIEvQ"),
    ],
)
def test_no_secret_shows_on_either_side(repo, before, after, secret):
    page = render(repo.base({POLICY: "protected: ['**']", **before}).change(after).check(title=TOKEN), "html")
    assert 'class="hunk"' in page
    assert secret not in page
    assert TOKEN not in page


def test_whatever_a_pull_request_supplies_stays_text(repo):
    repo.base({POLICY: "protected: ['**']"}).change({f"{MARKUP}/{MARKUP}\n\u202e.py": f"# {MARKUP}\n", "\udcff": "x"})
    context = {"title": MARKUP, "body": scope(f"goal: {MARKUP}", "src/**"), "repository_url": "javascript:alert(1)//"}
    code = repo.check(**context).findings[0].code
    verdict = repo.check(
        **context,
        approvals=(Approval(code, MARKUP, reason=MARKUP, url="javascript:alert(1)"),),
        allowances=(Allowance("<b>", MARKUP, 'https://example.com/"><img src=x>'),),
    )
    page = Parsed(render(verdict, "html"))
    assert page.tags.isdisjoint({"script", "img"})
    assert not [name for name, _ in page.attributes if name.startswith("on")]
    assert all(re.match("#|https://|data:image", value) for name, value in page.attributes if name == "href")
    assert f"{MARKUP}\\n\\u202e.py" in page.text


def test_the_ask_s_history_and_its_approvals_are_told(repo):
    context = Context(body=scope("src/**"), pins=(Pin(ASK, author="lead"),), allowances=(Allowance("docs/**", "lead"),))
    [widened] = drifted(repo).findings("scope-widened", **context._asdict())
    evidence = evidence_page_of(repo.check(**context._replace(approvals=(Approval(widened.code, "lead"),))._asdict()))
    assert [(step.event.text, step.by, step.entries) for step in evidence.history] == [
        ("Pinned from the pull request", "lead", ("src/search/**",)),
        ("Now declared in the pull request", "", ("src/**",)),
        ("Widened", "lead", ("docs/**",)),
    ]
    assert [(consent.text, consent.note) for consent in evidence.consents] == [("lead", "approved `src/core/text.py`")]


def test_an_error_and_an_empty_change_have_pages(repo):
    assert "nothing changed" in render(repo.check(), "html")
    done = repo.run("check", "--base", "<nowhere>", "--format", "html")
    assert done.returncode == 2
    assert "<nowhere>" in Parsed(done.stdout).text


@given(
    st.sets(st.lists(st.sampled_from(["a", "ab", "b", "c", "d"]), min_size=1, max_size=4).map("/".join)),
    st.integers(1, 9),
)
def test_every_path_is_in_exactly_one_folder(paths, most):
    folders = folders_of(paths, most)
    assert len(folders) <= most
    assert sorted(path for folder in folders for path in folder.paths) == sorted(paths)
    assert all(path.startswith(folder.prefix) for folder in folders for path in folder.paths)


def test_a_backtest_is_a_page_too(repo):
    repo.git("switch", "-q", "main")
    repo.change({POLICY: "forbidden: [billing/**]"}, "Add the gate (#1)").change({"docs/a.md": "a"}, "Explain (#2)")
    repo.change({"billing/a.py": "x = 1\n"}, f"{MARKUP} (#3)")
    page = Parsed(repo.run("backtest", "--last", "2", "--format", "html").stdout)
    assert "1 of 2 pull requests would have been held" in page.text
    assert all(words in page.text for words in (MARKUP, "forbidden-path", "source"))
    assert page.tags.isdisjoint({"script", "img"})
