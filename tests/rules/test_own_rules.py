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
