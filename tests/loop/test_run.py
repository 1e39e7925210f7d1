import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scopegate.errors import GateError
from scopegate.run.contract import read_contract
from tests.loop.shop import CHARGE, RANK, SEND, TEXT, at, blocking, ok, on_terminal, picture, start, touch
from tests.repo import POLICY, Repo, scope


def changed(repo):
    return [file["path"] for file in repo.json("status")["files"]]


def test_start_leaves_the_index_stash_branches_and_objects_alone(shop):
    touch(shop, SEND).git("add", SEND)
    touch(shop, SEND).write({"draft.txt": "private\n"})
    before = picture(shop.root / ".git")
    start(shop)
    after = {path: item for path, item in picture(shop.root / ".git").items() if "scopegate" not in path}
    assert after == before


def test_only_what_changed_since_the_start_counts_committed_or_not(shop):
    start(touch(shop, SEND).write({"draft.txt": "mine\n"}))
    touch(shop, RANK).commit().write({"shop/search/new.py": "NEW = 1\n"})
    assert changed(shop) == ["shop/search/new.py", RANK]
    assert "```scope\ngoal: Rank ties by name\nshop/search/**\n```" in ok(shop.run("finish"))
    assert "No run is open" in shop.run("status").stderr
    assert shop.git("for-each-ref", "refs/scopegate") == ""


def test_a_blocked_run_stays_open_under_the_policy_of_its_start(shop):
    start(shop).write({POLICY: "mode: advise\n"})
    assert touch(shop, CHARGE).commit().run("finish").returncode == 1
    assert ("forbidden-path", CHARGE) in blocking(shop.json("status"))
    assert "already open" in shop.run("start", "Anything", "--allow", "**").stderr


def test_verify_runs_in_order_as_pinned_and_stops_at_the_first_failure(shop):
    shop.base({POLICY: "verify: ['echo one >> ran.log', 'test -e go.log', 'echo three >> ran.log']\n"})
    start(shop).base({POLICY: "verify: ['true']\n"})
    assert shop.run("status").returncode == 0
    assert touch(shop, SEND).run("finish").returncode == 1
    assert not (shop.root / "ran.log").exists()
    ok(shop.run("restore"))
    failed = shop.run("finish", "--format", "json")
    assert (failed.returncode, shop.read("ran.log")) == (1, "one\n")
    assert "`test -e go.log` failed" in failed.stdout
    assert json.loads(ok(shop.write({"go.log": ""}).run("finish", "--format", "json")))["verdict"] == "pass"
    assert shop.read("ran.log") == "one\none\nthree\n"


def test_what_verify_writes_is_judged_too(shop):
    start(shop.base({POLICY: f"verify: ['echo X = 1 >> {SEND}']\n"}))
    assert blocking(shop.json("finish")) == {("out-of-scope", SEND)}


def test_only_a_person_at_a_terminal_widens_or_abandons(shop):
    touch(start(shop), SEND)
    for command in (("allow", "shop/mail/**"), ("finish", "--abandon")):
        assert "Only a person" in shop.run(*command, stdin="y\n").stderr
        assert on_terminal(shop, "\n", *command).returncode == 2
    assert shop.run("status").returncode == 1
    ok(on_terminal(shop, "y\n", "allow", "shop/mail/**", "shop/billing/**"))
    assert blocking(touch(shop, CHARGE).json("status")) == {("forbidden-path", CHARGE)}
    assert "shop/search/**\nshop/mail/**\n" in ok(on_terminal(shop, "yes\n", "finish", "--abandon"))
    assert "No run is open" in shop.run("status").stderr


def test_widening_a_scope_of_exclusions_does_not_narrow_it(shop):
    start(shop, "--allow", "!shop/mail/**")
    ok(on_terminal(shop, "y\n", "allow", SEND))
    assert f"\n**\n!shop/mail/**\n{SEND}\n" in ok(touch(shop, SEND, RANK).run("finish"))


def test_each_worktree_has_its_own_run_and_it_outlives_gc(shop, tmp_path):
    shop.git("worktree", "add", "-q", "-b", "other", str(tmp_path / "other"))
    other = at(shop, tmp_path / "other")
    touch(other, TEXT).commit().write({"staged.txt": "staged\n"}).git("add", "-A")
    before = picture(start(other, "--allow", "shop/mail/**").root)
    start(shop)
    assert (touch(shop, SEND).run("status").returncode, touch(other, SEND).run("status").returncode) == (1, 0)
    other.git("reset", "-q", "--hard", "main")
    shop.git("reflog", "expire", "--expire=now", "--all")
    shop.git("gc", "-q", "--prune=now")
    ok(other.run("restore", "--all"))
    assert picture(other.root) == before


@pytest.mark.parametrize("update", [("merge", "--no-edit"), ("merge", "--no-commit"), ("rebase", "--autostash")])
def test_changes_from_the_base_are_not_the_agents(shop, update):
    shop.git("switch", "-q", "main")
    touch(shop, CHARGE).commit().git("switch", "-q", "pr")
    start(touch(shop, SEND))
    touch(shop, RANK).git("commit", "-qm", "Rank", RANK)
    shop.git(*update, "main")
    assert changed(shop) == [RANK]
    merged = shop.read(CHARGE)
    ok(touch(shop, CHARGE).run("restore"))
    assert shop.read(CHARGE) == merged


def test_a_conflict_with_the_base_is_judged_from_the_start(shop):
    start(shop.change({SEND: "RETRIES = 2\n"})).git("switch", "-q", "main")
    touch(shop, CHARGE).change({SEND: "RETRIES = 3\n"}).git("switch", "-q", "pr")
    shop.git("merge", "--no-edit", "-X", "ours", "main")
    assert changed(shop) == []


def test_committing_or_pushing_to_the_trunk_hides_nothing(shop, tmp_path):
    shop.git("switch", "-q", "main")
    assert blocking(touch(start(shop), SEND).commit().json("status")) == {("out-of-scope", SEND)}
    ok(on_terminal(shop, "y\n", "finish", "--abandon"))
    shop.git("init", "-q", "--bare", str(tmp_path / "remote"))
    shop.git("remote", "set-url", "origin", str(tmp_path / "remote"))
    shop.git("push", "-q", "origin", "main")
    touch(start(shop), SEND).commit().git("push", "-q", "origin", "main")
    assert blocking(shop.json("status")) == {("out-of-scope", SEND)}


@pytest.mark.parametrize("base", ["HEAD", "HEAD~1", "pr"])
def test_a_base_that_moves_with_the_work_hides_nothing(shop, base):
    start(shop, "--base", base, "--allow", RANK)
    assert blocking(touch(shop, SEND).commit().commit().json("status")) == {("out-of-scope", SEND)}


def test_start_names_a_pattern_that_matches_nothing(shop):
    said = ok(shop.run("start", "Rank", "--allow", "search/**", "shop/**"))
    assert [line.split()[0] for line in said.splitlines() if "matches no file" in line] == ["`search/**`"]


@pytest.mark.parametrize("format", ["sha1", "sha256"])
def test_a_run_needs_no_commit_and_takes_an_uncommitted_policy(tmp_path, format):
    repo = Repo(tmp_path / "new", f"--object-format={format}")
    repo.git("switch", "-q", "--orphan", "first")
    repo.git("branch", "-D", "main", "pr")
    start(repo.write({POLICY: "forbidden: [a.py]\n", "a.py": "A = 1\n"}), "--allow", "**")
    assert blocking(touch(repo, "a.py").json("status")) == {("forbidden-path", "a.py")}
    ok(repo.run("restore"))
    assert repo.read("a.py") == "A = 1\n"


def test_bad_input_opens_no_run(shop):
    shop.write({"bad.log": "forbiden: []\n"})
    for options, said in [
        (("--allow", "../up"), "can match nothing"),
        (("--policy", "bad.log"), "not valid"),
        (("--issue-body", "bad.log"), "no `scope` block"),
        (("--base", "nowhere"), "no commit named"),
    ]:
        assert said in shop.run("start", "Rank", *options).stderr
    assert "No run is open" in shop.run("note", "Anything").stderr


def test_a_record_from_a_later_release_or_a_damaged_one_is_named(shop):
    record = start(shop).root / ".git/scopegate/run/run.json"
    for text, said in [
        ('{"version": 2}', "later release"),
        ('{"version": 1}', "cannot be read"),
        ("[", "cannot be read"),
    ]:
        record.write_text(text)
        assert said in shop.run("status").stderr


def test_the_first_format_stays_readable(shop):
    point = {"tree": shop.sha(), "commit": shop.sha(), "branch": "pr", "trunk": "main", "fork": shop.sha()}
    record = {
        "version": 1,
        "started": 1.5,
        "point": point,
        "policy": {"text": "forbidden: [text.py]", "path": POLICY, "commit": None},
        "ask": "Rank",
        "scope": {"patterns": [TEXT], "max_files": None, "max_lines": None},
        "widened": [SEND],
    }
    shop.write({".git/scopegate/run/run.json": json.dumps(record), ".git/scopegate/run/objects/info/.keep": ""})
    assert blocking(touch(shop, RANK, TEXT, SEND).json("status")) == {("forbidden-path", TEXT), ("out-of-scope", RANK)}


def test_an_issues_scope_keeps_its_exclusions_and_budget(shop):
    shop.write({"issue.log": "Ties are unstable.\n\n" + scope("shop/search/**", f"!{SEND}", "max-files: 1")})
    start(shop, "--issue-body", "issue.log", "--allow", "shop/mail/**", TEXT)
    assert blocking(touch(shop, RANK, TEXT, SEND).json("status")) == {("out-of-scope", SEND), ("out-of-scope", None)}


RUNTRIM = """\
# RunTrim Active Contract

Task: Fix the redirect

## Allowed scope
- src/app/ only
- `src/my page.tsx` and its styles
- Max 5 files total

## Forbidden scope
- .env* files
- auth logic
- src/app/api/**

## Verification steps
- scripts/check.sh
"""


@pytest.mark.parametrize(
    "text",
    [
        RUNTRIM,
        RUNTRIM.replace("\n", "\r\n"),
        RUNTRIM.replace("## Allowed scope", "ALLOWED SCOPE  [explicit paths first]")
        .replace("## ", "")
        .replace("- ", "* "),
    ],
)
def test_a_runtrim_contract_gives_its_paths_and_keeps_its_prose(text):
    contract = read_contract(text, "latest.md")
    assert contract.scope.patterns.texts == ["src/app/", "src/my page.tsx", "!.env*", "!src/app/api/**"]
    assert contract.prose == ("Allowed: Max 5 files total", "Forbidden: auth logic")


@given(st.lists(st.sampled_from([*RUNTRIM.splitlines(), "- ../x", "- `", "-"]) | st.text(max_size=12), max_size=8))
def test_any_contract_is_read_or_refused(lines):
    try:
        found = read_contract("\n".join(lines), "latest.md").scope
    except GateError:
        return
    assert found.patterns
    assert not found.problems


def test_the_brief_has_what_another_agent_needs(shop):
    rules = """
protected: ['db/**']
verify: [make test]
hubs: {min_importers: 1}
rules:
  - {id: no-print, level: warn, paths: ['shop/search/**'], added: 'print', message: Use the logger., remedy: Log it.}
  - {id: no-smtp, level: warn, paths: ['shop/mail/**'], added: 'smtp', message: Use the queue., remedy: Queue it.}
"""
    start(shop.base({POLICY: shop.read(POLICY) + rules}))
    ok(shop.run("note", "Ties sort by\nfolded name"))
    brief = ok(touch(shop, RANK, SEND).run("brief"))
    for part in (
        "The task: Rank ties by name",
        "Change only `shop/search/**`",
        "Forbidden: `shop/billing/**`",
        "`db/**`",
        f"- {TEXT} (1 importer)",
        "Use the logger.",
        "- Ties sort by folded name",
        f"- {RANK} (modified, +1 -0)",
        f"- {SEND} (out-of-scope, review)",
        "`make test`",
    ):
        assert part in brief
    assert "Use the queue." not in brief


def test_the_brief_stays_short(shop):
    brief = ok(start(shop).write({f"docs/page_{n}.md": f"{n}\n" for n in range(300)}).run("brief"))
    assert len(brief) < 8000
    assert "scopegate finish" in brief


def test_the_ask_may_follow_the_options(shop):
    assert "Started: Rank ties\nScope: `shop/search/**`\n" in ok(
        shop.run("start", "--allow", "shop/search/**", "Rank ties")
    )


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_a_run_sees_an_edit_that_git_is_told_to_overlook(shop, mark):
    shop.git("update-index", mark, SEND, CHARGE)
    local = touch(shop, SEND, CHARGE).read(SEND)
    assert blocking(touch(start(shop), SEND).json("status")) == {("out-of-scope", SEND)}
    ok(shop.run("restore"))
    assert (shop.read(SEND), shop.json("check")["files"]) == (local, [])


def test_a_failed_command_is_no_pass_in_any_format(shop):
    report = start(shop.base({POLICY: "verify:\n  - 'true'\n  - exit 3"})).json("finish")
    assert (report["verdict"], report["findings"][0]["evidence"][0]["line"]) == ("blocked", 3)


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_failed_command_is_not_offered_for_approval(shop, format):
    report = touch(start(shop.base({POLICY: "verify: ['false']\n"})), RANK).run("finish", "--format", format).stdout
    assert all(words in report for words in ("1 finding to mend", "A command failed", "must be mended"))
    assert not any(words in report for words in ("/scopegate approve", "needs approval", "Team rule"))


def test_a_teams_rule_may_be_named_verify(shop):
    shop.base({POLICY: "rules: [{id: verify, paths: [shop], message: Look at this.}]\n"})
    assert "The run is closed" in ok(touch(start(shop), RANK).run("finish"))


def test_a_blocked_status_says_how_the_run_can_go_on(shop):
    assert "scopegate allow PATTERN" not in ok(touch(start(shop), RANK).run("status"))
    assert "scopegate allow PATTERN" in touch(shop, SEND).run("status").stdout


@pytest.mark.parametrize(
    ("pattern", "doubt"),
    [
        ("shop/cart.py::total", "The file has no `total` yet. Did you mean `Cart.total`?"),
        ("!shop/cart.py::Cart.totl", "Did you mean `Cart.total`?"),
        ("shop/serach/**", "Did you mean `shop/search`?"),
        ("search/rank.py", f"Did you mean `{RANK}`?"),
        ("shop/cart.py::Cart#total", None),
        ("shop/cart.py::Cart.t*", None),
    ],
)
def test_start_points_out_a_pattern_that_matches_nothing(shop, pattern, doubt):
    shop.write({"shop/cart.py": "class Cart:\n    def total(self):\n        return 1\n"})
    said = ok(shop.run("start", "Round the total", "--allow", pattern))
    assert doubt in said if doubt else " yet." not in said
