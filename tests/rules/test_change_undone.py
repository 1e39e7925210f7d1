"""change-undone: a stale copy or a bad merge puts back what a recent commit replaced."""

import subprocess

import pytest

from scopegate import limits
from scopegate.git import process
from scopegate.git.repository import Repository
from scopegate.model.context import Allowance, Context
from scopegate.model.request import Request
from scopegate.receipt.replay import recompute
from scopegate.receipt.statement import statement_of
from tests.repo import Repo, scope

TITLE, FIX = "Raise the search limit", "Fix a crash on an empty word"
PATH, TESTS = "shop/search.py", "tests/test_search.py"
OLD = "LIMIT = 10\n" + "".join(
    f"\n\ndef {name}(word):\n    rows = load('{name}')\n    return rows[word[0]]\n"
    for name in ("exact", "fuzzy", "near")
)
FIXED = OLD.replace("def fuzzy(word):\n", "def fuzzy(word):\n    if not word:\n        return []\n")
STALE = OLD.replace("10", "20")
OLD_TESTS = "from shop.search import exact, fuzzy\n\n\ndef test_exact():\n    assert exact('a') == 1\n"
NEW_TESTS = OLD_TESTS + "\n\ndef test_fuzzy_of_empty_word():\n    assert fuzzy('') == []\n"


def merged(repo, files, subject=FIX):
    repo.git("switch", "-q", "main")
    repo.change(files, subject).git("switch", "-q", "pr")
    repo.git("merge", "-q", "--no-edit", "main")
    return repo


@pytest.fixture
def fixed(repo):
    return merged(repo.base({PATH: OLD, TESTS: OLD_TESTS}), {PATH: FIXED, TESTS: NEW_TESTS})


def undone(verdict):
    assert verdict.failure is None, verdict.failure
    return [finding.path for finding in verdict.findings if finding.rule == "change-undone"]


def mend(repo, finding):
    subprocess.run(finding.undo, shell=True, cwd=repo.root, check=True, capture_output=True)


def test_a_stale_copy_links_the_commit_and_is_mended_without_losing_the_edit(fixed):
    [finding] = fixed.change({PATH: STALE}).findings("change-undone", title=TITLE, body=scope(PATH))
    commit = fixed.sha("main")
    assert finding.message == f'It undoes what {commit[:10]} did to this file ("{FIX}").'
    assert (str(finding.level), finding.symbol, finding.evidence[0].line) == ("warn", "fuzzy", 10)
    assert finding.evidence[1].url == f"https://github.com/example/shop/commit/{commit}"
    mend(fixed, finding)
    assert fixed.read(PATH) == FIXED.replace("10", "20")


def test_one_hunk_of_a_commit_is_enough(repo):
    both = FIXED.replace("load('near')", "load('close')")
    merged(repo.base({PATH: OLD}), {PATH: both}).change({PATH: FIXED.replace("10", "20")})
    [finding] = repo.findings("change-undone", title=TITLE)
    assert finding.message.startswith("It undoes part of")
    mend(repo, finding)
    assert repo.read(PATH) == both.replace("10", "20")


def test_an_edit_next_to_the_undone_line_does_not_hide_it(repo):
    merged(repo.base({"a.py": "LIMIT = 10\nWAIT = 1\n"}), {"a.py": "LIMIT = 10\nWAIT = 5\n"})
    assert undone(repo.change({"a.py": "LIMIT = 20\nWAIT = 1\n"}).check(title=TITLE)) == ["a.py"]


def test_a_stale_tree_undoes_files_of_every_kind(repo):
    before = {"logo.png": b"\0old", "gone.md": "Old words\n", "é [1].py": "A = 1\r\n"}
    after = {"logo.png": b"\0new", "gone.md": None, "é [1].py": "A = 2\r\n", "new.md": "New text\n"}
    merged(repo.base(before), after).change(before | {"new.md": None})
    findings = repo.findings("change-undone", title=TITLE)
    assert [finding.path for finding in findings] == sorted(after)
    for finding in findings:
        mend(repo, finding)
    assert repo.commit().git("diff", "main") == ""


def test_a_bad_merge_undoes_a_pull_request_as_a_whole(repo):
    repo.base({PATH: OLD}).change({PATH: STALE}).git("switch", "-qc", "fix", "main")
    repo.change({PATH: FIXED}).git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge pull request #3", "fix")
    repo.git("switch", "-q", "pr")
    assert undone(repo.check(title=TITLE)) == []  # a branch that is only behind undoes nothing
    repo.git("merge", "-q", "-s", "ours", "--no-edit", "main")
    [finding] = repo.findings("change-undone", title=TITLE)
    assert finding.evidence[1].commit == repo.sha("main")


@pytest.mark.parametrize(
    "title", [f'Revert "{FIX}"', "Roll back the last release", "fix: undo the guard", "Remove the check of empty words"]
)
def test_an_asked_revert_is_quiet_and_is_still_a_fact(fixed, title):
    verdict = fixed.change({PATH: OLD, TESTS: OLD_TESTS}).check(title=title)
    assert [finding.rule for finding in verdict.findings if finding.rule in ("change-undone", "test-removed")] == []
    assert [(each.path, each.is_exact) for each in verdict.facts.undoings] == [(PATH, True), (TESTS, True)]


def test_a_feature_that_is_called_undo_is_no_revert(fixed):
    assert undone(fixed.change({PATH: STALE}).check(title="Add an undo button")) == [PATH]


@pytest.mark.parametrize(
    "files",
    [
        {PATH: FIXED.replace("not word:\n        return []", "word == '':\n        return ()")},
        {PATH: OLD.replace("def near(word):\n", "def near(word):\n    if not word:\n        return []\n")},
        {PATH: OLD, "shop/guard.py": "def guard(word):\n    if not word:\n        return []\n"},
    ],
    ids=["rewritten", "moved in the file", "moved to another"],
)
def test_further_work_on_recent_lines_is_quiet(fixed, files):
    assert undone(fixed.change(files).check(title=TITLE)) == []


def test_dropping_the_commits_test_too_blocks(fixed):
    fixed.change({PATH: STALE, TESTS: OLD_TESTS})
    blocking = {(finding.rule, finding.path) for finding in fixed.check(title=TITLE).blocking}
    assert blocking == {("change-undone", PATH), ("test-removed", TESTS)}
    for title in ("", "Simplify the ranking"):  # it may then be meant
        verdict = fixed.check(title=title) if title else fixed.evaluate(Request("main", fixed.sha(), exact=True))
        assert (PATH in undone(verdict), list(verdict.blocking)) == (True, [])


def test_a_person_who_names_the_file_or_definition_answers_it(fixed):
    fixed.change({PATH: STALE})
    for pattern, expected in {"shop/**": [PATH], f"{PATH}::near": [PATH], f"{PATH}::fuzzy": [], PATH: []}.items():
        assert undone(fixed.check(title=TITLE, allowances=(Allowance(pattern, "lead"),))) == expected


def test_a_work_tree_a_patch_and_a_run(fixed):
    fixed.write({"notes.txt": "Uncommitted, so that the run starts from a tree\n"})
    assert fixed.run("start", TITLE, "--allow", "shop/**").returncode == 0
    patch = fixed.write({PATH: STALE}).git("diff").encode()
    assert "change-undone" in [finding["rule"] for finding in fixed.json("status")["findings"]]
    for request in (Request("main"), Request("main", patch=patch)):
        assert undone(fixed.evaluate(request._replace(context=Context(title=TITLE)))) == [PATH]


def test_one_git_process_reads_only_the_last_commits(fixed, monkeypatch):
    monkeypatch.setattr(limits, "RECENT_COMMITS", 2)
    merged(fixed, {"a.txt": "1\n"}).change({PATH: STALE})
    assert undone(fixed.check(title=TITLE)) == [PATH]
    merged(fixed, {"a.txt": "2\n"})
    started, start = [], process.start
    monkeypatch.setattr(process, "start", lambda arguments, *rest: started.append(arguments) or start(arguments, *rest))
    assert undone(fixed.check(title=TITLE)) == []
    assert sum("--first-parent" in arguments for arguments in started) == 1
    fixed.change({PATH: FIXED, "yarn.lock": "a\n"}).check()
    assert sum("--first-parent" in arguments for arguments in started) == 1


def test_a_version_past_a_limit_is_not_passed_in_silence(fixed, monkeypatch):
    monkeypatch.setattr(limits, "RECENT_BYTES", 10)
    assert "`change-undone` did not compare" in fixed.change({PATH: STALE}).check(title=TITLE).remarks[0]
    assert undone(fixed.change({PATH: OLD}).check(title=TITLE)) == [PATH]  # ids alone show this


def clone(repo, folder, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--no-single-branch", "-b", "pr", *options, repo.root.as_uri(), str(folder))
    copy = Repo.__new__(Repo)
    copy.root = folder
    copy.git("branch", "main", "origin/main")
    return copy


def test_a_receipt_replays_in_a_partial_clone_after_the_base_moves_on(fixed, tmp_path):
    verdict = fixed.change({PATH: STALE}).check(title=TITLE)
    copy = clone(merged(fixed, {"a.txt": "1\n"}), tmp_path / "copy", "--filter=blob:none")
    with Repository(str(copy.root)) as repository:
        assert (undone(verdict), recompute(repository, statement_of(verdict)["predicate"]).differences) == ([PATH], [])


def test_an_offline_or_shallow_clone_says_what_it_could_not_compare(fixed, tmp_path):
    fixed.change({PATH: STALE})
    offline = clone(fixed, tmp_path / "offline", "--filter=blob:none")
    offline.git("diff", "main")
    offline.git("remote", "set-url", "origin", str(tmp_path / "nowhere"))
    for copy in (offline, clone(merged(fixed, {"a.txt": "1\n"}), tmp_path / "shallow", "--depth=1")):
        verdict = copy.evaluate(Request("main", "pr", exact=True))
        assert (undone(verdict), "`change-undone` did not compare" in verdict.remarks[0]) == ([], True)


def test_a_revert_under_another_title_never_blocks(fixed):
    fixed.change({PATH: OLD, TESTS: OLD_TESTS}, f"End the outage\n\nThis reverts commit {fixed.sha()}.")
    verdict = fixed.check(title="End the outage")
    assert undone(verdict)
    assert not verdict.blocking
    assert not undone(fixed.check(title="回滚搜索的修改"))
