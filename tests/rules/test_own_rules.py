"""A team's own rules, and `scopegate rules`."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.checks.matching import Lines
from scopegate.model.change import FileChange, Hunk
from scopegate.model.kinds import Kind
from scopegate.model.level import Level
from scopegate.model.policy import PolicySource
from scopegate.policy.load import PolicyError, load_policy
from tests.repo import POLICY

BODY = "".join(f"line_{n} = {n}\n" for n in range(20))


def policy(*lines):
    return "\n".join(["rules:", "  - id: mine", "    message: Not this.", *(f"    {line}" for line in lines), ""])


def places(repo):
    return [(f.path, [item.line for item in f.evidence[:-1]]) for f in repo.findings("mine")]


def test_an_added_line_is_reported_with_the_rule_that_forbids_it(repo):
    rule = policy("level: review", "paths: ['src/**']", r"added: 'OldClient\('", "remedy: Use Client.")
    repo.base({POLICY: rule, "src/a.py": "a = OldClient()\n"})
    repo.change({"src/a.py": "a = OldClient()\né = 1\nb = OldClient(), OldClient()\n", "lib/b.py": "OldClient()\n"})
    (finding,) = repo.findings("mine")
    assert (finding.level, finding.message, finding.remedy) == (Level.REVIEW, "Not this.", "Use Client.")
    assert [(item.path, item.line) for item in finding.evidence] == [("src/a.py", 3), (POLICY, 2)]


def test_a_removed_line_is_found_in_edited_and_deleted_files(repo):
    repo.base(
        {POLICY: policy("removed: '@login_required'"), "a.py": "x\n@login_required\n", "b.py": "@login_required\n"}
    )
    assert places(repo.change({"a.py": "x\n", "b.py": None})) == [("a.py", [2]), ("b.py", [1])]


def test_paths_alone_match_either_end_of_a_rename_in_any_case(repo):
    repo.base({POLICY: policy("paths: ['legal/**']"), "Legal/terms.txt": BODY})
    repo.change({"Legal/terms.txt": None, "terms.txt": BODY})
    assert [finding.path for finding in repo.findings("mine")] == ["Legal/terms.txt"]


@pytest.mark.parametrize(
    ("key", "old", "new"), [("added", "lab/a.py", "src/a.py"), ("removed", "src/a.py", "lab/a.py")]
)
def test_moving_a_file_across_a_rules_border_moves_its_lines(repo, key, old, new):
    repo.base({POLICY: policy("paths: src/**", f"{key}: line_7"), old: BODY})
    assert places(repo.change({old: None, new: BODY})) == [("src/a.py", [8])]


def test_net_passes_over_what_is_kept_or_moved(repo):
    repo.base({POLICY: policy("added: TODO", "net: true"), "a.py": "a = 1  # TODO\n", "b.py": "b = 1\n"})
    assert places(repo.change({"a.py": "a = 1\n", "b.py": "b = 1  # TODO\n"})) == []
    assert places(repo.change({"b.py": "b = 1  # TODO\nc = 1  # TODO\n"})) == [("b.py", [2])]


def test_status_lets_migrations_be_added_and_not_edited(repo):
    repo.base({POLICY: policy("paths: db/**", "status: [modified, deleted]"), "db/1.sql": "a\n"})
    assert places(repo.change({"db/1.sql": "b\n", "db/2.sql": "c\n"})) == [("db/1.sql", [1])]


def test_a_match_never_spans_two_lines(repo):
    repo.base({POLICY: policy(r"added: ['old\s+client', '^end$']")})
    assert places(repo.change({"a.txt": "old\nclient\r\nend\r\n"})) == [("a.txt", [3])]


def test_a_pattern_that_backtracks_elsewhere_ends_at_once(repo):
    repo.base({POLICY: policy("added: '(a+)+b'")})
    assert places(repo.change({"a.txt": "a" * 100_000})) == []


def test_only_a_new_import_of_a_retired_module_fires(repo):
    files = {"app/__init__.py": "", "app/legacy/__init__.py": "", "app/legacy/db.py": "X = 1\n"}
    repo.base({POLICY: policy("imports: ['app/legacy/**']"), "app/old.py": "from app.legacy.db import X\n", **files})
    uses = "import os\nfrom app.legacy.db import X\n"
    repo.change({"app/old.py": uses, "app/new.py": uses, "app/legacy/more.py": uses + "Y = 2\n"})
    assert places(repo) == [("app/new.py", [2])]


@pytest.mark.parametrize(
    ("lines", "line", "said"),
    [
        (["added: 'OldClient('"], 4, "backslash"),
        (["paths: a", "removed:", "  - fine", "  - '(?<!x)y'"], 7, "`unless`"),
        (["added: 'a|'"], 4, "every line"),
        (["added: ''"], 4, "every line"),
        (["added: '/console\\.log/i'"], 4, "slashes"),
        (["added: \u2018print\u2019"], 4, "curly"),
        (["added: 'a\\nb'"], 4, "one line"),
        (["added: 'a)|(b'"], 4, "not a valid"),
        (["added: '(a{999}){999}'"], 4, "not a valid"),
        (["words: sign-in"], 4, "one word"),
        (["kinds: [sauce]"], 4, "source"),
        (["paths: a", "net: true"], 2, "need `added`"),
        (["added: a", "examples: {matches: [a]}"], 5, "`match`"),
        (["added: a", "examples: {match: [{add: a}]}"], 5, "`added`"),
        (["changes: [modified]"], 4, "signature"),
        (["definitions: 'src/a.py::f'"], 4, "under `paths`"),
        (["definitions: '^get_.*$'"], 4, "wildcards"),
        (["definitions: 'a, b'"], 4, "several names"),
        (["definitions: '!_*'"], 4, "excludes from nothing"),
        (["paths: 'a.py::f'"], 4, "`definitions`"),
        (["definitions: f", "imports: old/**"], 2, "whole files"),
        (["definitions: f", "examples: {ignore: g}"], 2, "needs `before`"),
        ([], 2, "looks for nothing"),
    ],
)
def test_a_bad_rule_is_reported_with_its_line(lines, line, said):
    with pytest.raises(PolicyError) as raised:
        load_policy(PolicySource(policy(*lines).encode()))
    assert f"line {line}: " in str(raised.value)
    assert said in str(raised.value)


@given(st.lists(st.lists(st.text("abé \r\u2028", max_size=5), max_size=4), max_size=4))
def test_searching_all_lines_at_once_equals_searching_each(runs):
    hunks = tuple(Hunk(0, 10 * n + 1, (), tuple(run)) for n, run in enumerate(runs))
    file = FileChange("a", None, None, hunks, 0, 0, Kind.OTHER)
    regex = "^b|a[^b]*é|b$"
    expected = [(number, found.encode()) for number, line in file.added_lines() for found in re.findall(regex, line)]
    assert list(Lines(file, gained=True).search(regex, "")) == expected


def test_rules_lists_levels_under_the_uncommitted_policy(repo):
    repo.write({POLICY: policy("paths: a") + "levels: {hub-change: review}\n"})
    rows = {row["id"]: row for row in repo.json("rules")}
    assert (rows["secret"]["level"], rows["hub-change"]["level"], rows["mine"]["level"]) == ("forbid", "review", "warn")
    assert re.search(r"hub-change +review +Hubs changed \(usually warn\)", repo.run("rules").stdout)


@pytest.mark.parametrize("paths", ["src/**", "src/", "src", "'**/*.{ts,tsx}'", "'*.py'", "src/api/*", "web/app.ts"])
def test_examples_need_not_name_a_file(repo, paths):
    repo.write({POLICY: policy(f"paths: {paths}", "added: print", "examples: {match: print(1), ignore: [log(1)]}")})
    done = repo.run("rules", "test")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 of 2 examples hold.")


def test_rules_test_names_each_example_that_fails(repo):
    examples = ["examples:", "  match: [old/db.py, new/db.py]", "  ignore: [{path: src/a.py, imports: old/db.py}]"]
    done = repo.write({POLICY: policy("imports: old/**", *examples)}).run("rules", "test")
    assert done.returncode == 1
    assert "should match importing `new/db.py`" in done.stdout
    assert "should ignore importing `old/db.py` in src/a.py" in done.stdout
    assert "1 of 3 examples hold." in done.stdout


def test_rules_test_refuses_an_invalid_policy(repo):
    done = repo.write({POLICY: policy("added: '('")}).run("rules", "test")
    assert (done.returncode, "line 4" in done.stderr) == (2, True)


MODEL, MIGRATION = "models/user.py", "db/0001.sql"


@pytest.mark.parametrize(
    ("change", "fires"),
    [
        ({MODEL: "A = 2\n"}, True),
        ({MODEL: "A = 2\n", "db/0002.sql": "ALTER TABLE a;\n"}, False),
        ({MODEL: "A = 2\n", MIGRATION: "CREATE TABLE b;\n"}, False),
        ({MODEL: "A = 2\n", MIGRATION: "CREATE TABLE a;\n\n"}, True),
        ({MODEL: "A = 2\n", MIGRATION: None}, True),
        ({MODEL: "A = 2\n", MIGRATION: None, "db/first.sql": "CREATE TABLE a;\n"}, True),
        ({MODEL: "A = 2\n", "db/README.md": "Notes\n"}, True),
        ({MODEL: None, MIGRATION: None}, False),
        ({"other.py": "B = 1\n"}, False),
    ],
)
def test_a_rule_requires_another_change(repo, change, fires):
    rule = policy("paths: models/**", "requires: ['db/**', '!*.md']")
    repo.base({POLICY: rule, MODEL: "A = 1\n", MIGRATION: "CREATE TABLE a;\n"}).change(change)
    assert [(f.path, f.remedy) for f in repo.findings("mine")] == [(MODEL, "Also change `db/**`.")] * fires


def test_a_rule_may_require_one_definition_of_every_change(repo):
    repo.base({POLICY: policy("requires: 'about.py::VERSION'"), "about.py": "VERSION = 1\nNAME = 'a'\n"})
    repo.change({"a.py": "", "b.py": "B = 1\n", "about.py": "VERSION = 1\nNAME = 'b'\n"})
    assert [finding.path for finding in repo.findings("mine")] == [None]
    assert not repo.change({"about.py": "VERSION = 2\nNAME = 'b'\n"}).findings("mine")


@pytest.mark.parametrize(("more", "fires"), [("", True), ("CREATE TABLE z;\n", False)])
def test_a_required_file_that_is_renamed_counts_if_it_is_edited_too(repo, more, fires):
    text = "".join(f"CREATE TABLE {name};\n" for name in "abcdefgh")
    repo.base({POLICY: policy("paths: models/**", "requires: db/**"), MODEL: "A = 1\n", "db/a.sql": text})
    repo.change({MODEL: "A = 2\n", "db/a.sql": None, "db/b.sql": text + more})
    assert bool(repo.findings("mine")) == fires


def test_a_required_definition_that_cannot_be_read_is_named_as_the_cause(repo):
    repo.base({POLICY: policy("requires: 'package.json::version'"), "package.json": '{"version": "1"}\n'})
    (finding,) = repo.change({"package.json": '{"version": "2"}\n'}).findings("mine")
    assert "cannot be read by definition" in finding.evidence[0].note


def test_source_that_is_renamed_to_something_unreadable_does_not_pass_in_silence(repo):
    repo.base({POLICY: policy("changes: removed"), API: CART}).change({API: None, "api/cart.txt": CART})
    assert [finding.path for finding in repo.findings("not-scanned")] == ["api/cart.txt"]


CART = """import math


class Cart:
    def total(self, tax):
        return sum(item.price * item.count for item in self.items) * tax

    def _round(self):
        return 1


def ship(cart):
    return cart.weight
"""
API = "api/cart.py"


@pytest.mark.parametrize(
    ("keys", "change", "symbols"),
    [
        (["changes: signature"], {API: CART.replace("tax)", "tax, off)").replace("weight", "size")}, ["Cart.total"]),
        (["changes: body"], {API: CART.replace("tax):", "tax, off):").replace("* tax", "- off")}, ["Cart.total"]),
        (["changes: body"], {API: CART.replace("math", "os")}, []),
        (["definitions: (module)"], {API: CART.replace("math", "os")}, ["(module)"]),
        (["definitions: Cart"], {API: CART.replace("1", "2").replace("weight", "size")}, ["Cart._round"]),
        (["definitions: ['*', '!*._*']"], {API: CART.replace("1", "2").replace("weight", "size")}, ["ship"]),
        (["definitions: Cart"], {API: CART.replace("1", "1  # one")}, []),
        (["changes: cosmetic"], {API: CART.replace("1", "1  # one")}, ["Cart._round"]),
        (["definitions: '*.total'", "changes: removed"], {API: CART[CART.index("def ship") :]}, ["Cart"]),
        (["definitions: '*.total'", "changes: removed"], {API: CART.replace("total", "cost")}, ["Cart.total"]),
        (["changes: removed"], {API: CART.replace("total", "cost")}, []),
        (["changes: renamed"], {API: CART.replace("total", "cost")}, ["Cart.cost"]),
        (["changes: removed"], {API: None, "lib/cart.py": CART}, ["Cart", "ship"]),
        (["changes: removed"], {API: None, "api/basket.py": CART}, []),
        (["changes: moved", "definitions: ship"], {API: None, "api/basket.py": CART}, ["ship"]),
        (["definitions: ship", "added: log"], {API: CART.replace("return", "return log +")}, ["ship"]),
        (["definitions: Cart", "removed: return"], {API: "import math\n"}, ["Cart._round", "Cart.total"]),
        (["definitions: ship", "requires: docs/**"], {API: CART.replace("weight", "size"), "docs/a.md": "A\n"}, []),
    ],
)
def test_a_rule_chooses_definitions_by_name_and_kind_of_change(repo, keys, change, symbols):
    repo.base({POLICY: policy("paths: api/**", *keys), API: CART}).change(change)
    assert sorted(finding.symbol for finding in repo.findings("mine")) == symbols


def test_source_that_has_no_known_definitions_does_not_pass_in_silence(repo):
    repo.base({POLICY: policy("changes: signature"), "a.lua": "function f(a) end\n"})
    repo.change({"a.lua": "function f(a, b) end\n", "README.md": "Hello\n"})
    assert [(finding.path, finding.level) for finding in repo.findings("not-scanned")] == [("a.lua", Level.WARN)]


def test_examples_cover_definitions_and_required_changes(repo):
    edit = "before: 'def f(a): pass', after: 'def f(a, b): pass'"
    examples = [
        "examples:",
        f"  match: [{{{edit}}}, {{{edit}, also: README.md}}]",
        f"  ignore: [{{{edit}, also: docs/f.md}}, {{before: 'def f(a): pass', after: 'def f(a): 1'}}, {{{edit}}}]",
    ]
    done = repo.write({POLICY: policy("changes: signature", "requires: docs/**", *examples)}).run("rules", "test")
    assert "should ignore replacing `def f(a): pass` and writing `def f(a, b): pass`" in done.stdout
    assert "4 of 5 examples hold." in done.stdout
