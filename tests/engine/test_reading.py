"""Reading a change from git: commits, the work tree and patches."""

import os
import re
import subprocess

import pytest

from scopegate import limits
from scopegate.gate import evaluate
from scopegate.git.repository import Repository
from scopegate.model.change import Hunk
from scopegate.model.request import Request
from tests.repo import POLICY, Repo

TEXT = "".join(f"line {n}\n" for n in range(20))
NAMES = [
    "café.txt",
    'say "hi".txt',
    "tab\there",
    "back\\slash",
    "plan b/x.txt",
    "new\nline",
    "-dash",
    "*",
    "\udcff.txt",
]


def outline(verdict):
    assert verdict.failure is None, verdict.failure
    return sorted((file.path, file.old_path, file.status, file.added, file.removed) for file in verdict.files)


def judged(path, request):
    with Repository(str(path)) as repository:
        return evaluate(repository, request)


@pytest.fixture
def varied(repo):
    repo.base(
        {"moved.txt": TEXT, "gone.txt": "x\n", "tool": "x\n", "now-link": "a\nb\n", "logo.png": b"\0a", "empty": ""}
    )
    repo.write({"moved.txt": None, "gone.txt": None, "now-link": None, "to/moved.txt": TEXT + "more\n"})
    repo.write({"logo.png": b"\0b", "empty": "text", **{name: f"{n}\n" for n, name in enumerate(NAMES)}})
    (repo.root / "tool").chmod(0o755)
    (repo.root / "now-link").symlink_to("tool")
    return repo


VARIED = sorted(
    [
        ("to/moved.txt", "moved.txt", "renamed", 1, 0),
        ("gone.txt", None, "deleted", 0, 1),
        ("tool", None, "modified", 0, 0),
        ("now-link", None, "modified", 1, 2),
        ("logo.png", None, "modified", 0, 0),
        ("empty", None, "modified", 1, 0),
        *((name, None, "added", 1, 0) for name in NAMES),
    ]
)


def test_the_work_tree_commits_and_a_patch_read_alike(varied):
    assert outline(varied.evaluate(Request("main"))) == VARIED
    assert outline(varied.commit().check()) == VARIED
    patch = os.fsencode(varied.git("diff", "--binary", "main", "pr"))
    assert outline(varied.evaluate(Request("main", patch=patch))) == VARIED


def test_checking_the_work_tree_leaves_the_repository_alone(varied):
    def state():
        return {path: path.read_bytes() for path in (varied.root / ".git").rglob("*") if path.is_file()}

    before = state()
    assert outline(varied.evaluate(Request("main"))) == VARIED
    assert state() == before


def test_a_clean_work_tree_links_to_its_commit(repo):
    repo.change({"a.txt": "a\n"})
    assert repo.evaluate(Request("main")).facts.change.head_commit == repo.sha()
    assert repo.write({"a.txt": "b\n"}).evaluate(Request("main")).facts.change.head_commit is None


def test_no_setting_or_attribute_changes_the_result(varied, monkeypatch):
    varied.commit()
    varied.git("replace", "pr", "main")
    settings = "diff.noprefix=true diff.external=true color.ui=always diff.renames=false diff.renameLimit=1"
    for (
        setting
    ) in f"{settings} core.bigFileThreshold=1 core.useReplaceRefs=true core.abbrev=4 log.showSignature=true".split():
        varied.git("config", *setting.split("="))
    varied.write({".gitattributes": "* -diff\n", ".git/info/attributes": "* binary\n"})
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u5")
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    assert outline(varied.check()) == VARIED


@pytest.mark.parametrize("line", ["a\rb", "form\x0cfeed", "a\u2028b", "diff --git a/x b/x", "@@ -1 +1 @@", "--- x"])
def test_lines_that_look_like_something_else(repo, line):
    repo.base({"a.txt": "top\n"}).change({"a.txt": f"top\n{line}\nlast", "b.txt": "b\n"})
    assert [file.hunks for file in repo.check().files] == [(Hunk(1, 2, (), (line, "last")),), (Hunk(0, 1, (), ("b",)),)]


def test_text_in_other_encodings_and_line_ends(repo):
    repo.change({"a.txt": b"\xef\xbb\xbfone\r\ntwo\r\n", "b.txt": b"caf\xe9\n", "c.txt": "x".encode("utf-16")})
    assert [file.new.text for file in repo.check().files] == ["one\ntwo\n", "caf\\xe9\n", None]


def test_a_late_nul_does_not_hide_the_next_file(repo):
    repo.change({"a.txt": "x" * 9000 + "\0\0\n", "b.txt": "b\n"})
    assert [file.added for file in repo.check().files] == [1, 1]


def test_text_that_replaces_a_binary_is_read(repo):
    repo.base({"a.py": b"\0"}).change({"a.py": "A = 1\n"})
    assert list(repo.check().files[0].added_lines()) == [(1, "A = 1")]


def test_a_submodule_is_a_folder_with_no_lines(repo):
    repo.base(
        {POLICY: "forbidden: ['vendor/lib/**']", ".gitmodules": '[submodule "l"]\npath = vendor/lib\nignore = all\n'}
    )
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor/lib")
    repo.git("commit", "-qm", "Add")
    assert outline(repo.check()) == [("vendor/lib", None, "added", 0, 0)]
    assert [finding.path for finding in repo.findings("forbidden-path")] == ["vendor/lib"]


def test_a_sha256_repository(tmp_path):
    repo = (
        Repo(tmp_path / "new", "--object-format=sha256").base({POLICY: "forbidden: [a.txt]"}).change({"a.txt": "a\n"})
    )
    assert repo.check().outcome == "blocked"


def test_a_bare_blobless_clone(repo, tmp_path):
    repo.base({POLICY: "forbidden: [a.txt]", "a.txt": TEXT}).change({"a.txt": TEXT + "more\n"})
    verdict = judged(repo.blobless_clone(tmp_path / "bare"), Request("main", "pr"))
    assert (verdict.outcome, outline(verdict)) == ("blocked", [("a.txt", None, "modified", 1, 0)])


def test_a_policy_that_the_clone_has_lost_is_an_error(repo):
    blob = repo.base({POLICY: "forbidden: [a]"}).change({"a": "a"}).sha(f"main:{POLICY}")
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert POLICY in repo.check().failure.message


def test_a_shallow_clone_must_prove_its_merge_base(repo, tmp_path):
    repo.git("branch", "side")
    repo.base({"m1": "1"}).base({"m2": "2"}).change({"mine": "x"})
    repo.git("switch", "-q", "side")
    repo.change({"side": "s"}).git("switch", "-q", "main")
    for number in range(6):
        repo.change({"later": str(number)})
    repo.git("merge", "-q", "--no-edit", "side")
    repo.git("clone", "-q", "--bare", "--depth=4", "--no-single-branch", f"file://{repo.root}", tmp_path / "cut")
    wrong = subprocess.check_output(["git", "merge-base", "main", "pr"], cwd=tmp_path / "cut", text=True)
    assert wrong != repo.git("merge-base", "main", "pr")
    assert "--unshallow" in judged(tmp_path / "cut", Request("main", "pr")).failure.message


def test_a_shallow_clone_that_holds_its_merge_base_works(repo, tmp_path):
    repo.base({"m1": "1"}).base({"m2": "2"}).change({"mine": "x"}).git("switch", "-q", "main")
    repo.change({"later": "1"})
    repo.git("clone", "-q", "--bare", "--depth=2", "--no-single-branch", f"file://{repo.root}", tmp_path / "cut")
    assert outline(judged(tmp_path / "cut", Request("main", "pr"))) == [("mine", None, "added", 1, 0)]


def test_unrelated_histories(repo):
    repo.git("switch", "-q", "--orphan", "other")
    assert "share no history" in repo.commit("Other").evaluate(Request("main", "other")).failure.message


@pytest.mark.parametrize(
    ("limit", "value"), [("CHANGED_FILES", 1), ("CHANGED_LINES", 20), ("DIFF_BYTES", 100), ("TEXT_BYTES", 100)]
)
def test_past_a_limit_is_an_error(repo, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert "Split" in repo.change({"a.txt": TEXT, "b.txt": "b"}).check().failure.message


@pytest.mark.parametrize(
    ("command", "save"),
    [
        ("diff main pr", lambda patch: patch.replace(b"\n", b"\r\n")),
        ("diff main pr", lambda patch: b"\xef\xbb\xbf" + patch),
        ("diff main pr", lambda patch: patch.removesuffix(b"\n")),
        ("diff main pr", lambda patch: patch.replace(b"\n \n", b"\n\n")),
        ("diff main pr", lambda patch: b"Here it is:\n```diff\n" + patch + b"```\n"),
        ("diff -U0 main pr", bytes),
        ("diff --no-prefix main pr", bytes),
        ("format-patch --stdout main", bytes),
        ("diff --src-prefix=old/ --dst-prefix=new/ main pr", bytes),
        ("diff main pr", lambda patch: re.sub(rb"(?m)^(diff|index|new file) .*\n", b"", patch)),
        ("diff --no-prefix main pr", lambda patch: re.sub(rb"(?m)^(diff|index|new file) .*\n", b"", patch)),
        ("show pr", bytes),
    ],
)
def test_a_patch_as_people_save_it(repo, command, save):
    repo.base({"a/x.txt": "1\n\n2\n3\n"}).change(
        {"a/x.txt": "1\n\ntwo\n3\n", "b/y.txt": "y\n"}, "Edit\n\n--- x\n+++ y\n"
    )
    verdict = repo.evaluate(Request("main", patch=save(repo.git(*command.split()).encode())))
    assert {file.path: file.after for file in verdict.files} == {"a/x.txt": "1\n\ntwo\n3\n", "b/y.txt": "y\n"}, (
        verdict.failure
    )


@pytest.mark.parametrize(
    ("command", "save", "cause"),
    [
        ("diff --color main pr", str.encode, "colour"),
        ("diff main pr", lambda patch: patch.encode("utf-16"), "UTF-16"),
        ("diff main pr", lambda patch: b"<html>Not Found</html>", "not a diff"),
        ("diff main pr", lambda patch: patch.encode()[:-30], "damaged at line"),
        ("diff main pr", lambda patch: patch.replace("+1,20 @@", "+1,19 @@").encode(), "damaged at line 33"),
        ("diff main pr", lambda patch: patch.replace("-0,0 +1 @@", "-1 +1 @@\n-z").encode(), "does not apply"),
        ("diff main pr", lambda patch: b"", "empty"),
        ("diff main pr", lambda patch: patch.replace("\n", "\r").encode(), "CR alone"),
        ("diff main pr", lambda patch: patch.replace("mode ", "mode\u00a0").encode(), "no-break"),
        ("diff main pr", lambda patch: b"\xef\xbb\xbf\r\n", "empty"),
        ("diff main pr", lambda patch: patch.encode() + b"Binary files a/x and b/x differ\n", "without giving"),
        ("diff main pr", lambda patch: patch.encode() + b"Symbolic links a/x and b/x differ\n", "without giving"),
        ("diff main pr", lambda patch: patch.encode() + b"Only in new/my files: a b.py\n", "without giving"),
        ("format-patch --stdout main", str.encode, "several commits"),
        ("diff main pr", lambda patch: patch.encode() + b"Submodule lib 1234567..89abcde:\n", "without giving"),
        ("diff main pr", lambda patch: b"Only in new/billing: a.py\n" + patch.encode(), "without giving"),
        ("diff main pr", lambda patch: patch.encode() + b"diff --cc a.py\n", "without giving"),
    ],
)
def test_a_patch_that_would_mislead_is_refused(repo, command, save, cause):
    repo.change({"a.txt": "a\n"}).change({"b.txt": TEXT})
    assert cause in repo.evaluate(Request("main", patch=save(repo.git(*command.split())))).failure.message


def test_a_patch_from_the_merge_base_applies_after_the_base_moves(repo):
    patch = repo.base({"a.txt": "1\n"}).change({"a.txt": "2\n"}).git("diff", "main...pr").encode()
    repo.git("switch", "-q", "main")
    repo.change({"a.txt": "3\n"}).git("switch", "-q", "pr")
    assert outline(repo.evaluate(Request("main", patch=patch))) == [("a.txt", None, "modified", 1, 1)]


@pytest.mark.parametrize(
    ("remote", "page"),
    [
        ("git@github.com:o/r.git", "https://github.com/o/r"),
        ("https://x-access-token:hidden@github.com/o/r.js/", "https://github.com/o/r.js"),
        ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r"),
        ("git@github.com-work:o/r", "https://github.com/o/r"),
        ("https://github.example.com/o/r.git", "https://github.example.com/o/r"),
        ("https://gitlab.com/o/r.git", None),
        ("/srv/github/o/r", None),
    ],
)
def test_the_page_of_a_remote(repo, remote, page):
    repo.git("remote", "set-url", "origin", remote)
    assert repo.check().facts.context.repository_url == page


def test_a_diff_of_two_folders_loses_their_names(repo):
    patch = (
        b"--- old/billing/a.py\t1970-01-01 00:00:00.000000000 +0000\n+++ new/billing/a.py\t2027\n@@ -0,0 +1 @@\n+A\n"
    )
    assert outline(repo.evaluate(Request("main", patch=patch))) == [("billing/a.py", None, "added", 1, 0)]


def test_a_removed_line_is_not_the_end_of_a_mails_message(repo):
    repo.base({"a.sql": "--\n1\n"}).change({"a.sql": "1\n", "b.txt": "b\n"})
    patch = repo.git("format-patch", "--stdout", "--no-stat", "main").encode()
    assert [file.path for file in repo.evaluate(Request("main", patch=patch)).files] == ["a.sql", "b.txt"]


@pytest.mark.parametrize("prefixes", ["--no-prefix", "--src-prefix=a/"])
def test_a_patch_that_only_renames(repo, prefixes):
    repo.base({"a/x.txt": TEXT}).change({"a/x.txt": None, "b/x.txt": TEXT})
    patch = repo.git("diff", prefixes, "main", "pr").encode()
    assert outline(repo.evaluate(Request("main", patch=patch))) == [("b/x.txt", "a/x.txt", "renamed", 0, 0)]


def test_an_unfinished_merge_is_not_blamed_for_the_trunk(repo):
    repo.base({"both.txt": "1\n"}).change({"both.txt": "mine\n"}).git("switch", "-q", "main")
    repo.change({"both.txt": "theirs\n", "theirs.txt": "x\n"}).git("switch", "-q", "pr")
    assert subprocess.run(["git", "merge", "main"], cwd=repo.root, capture_output=True).returncode == 1
    assert [file.path for file in repo.evaluate(Request("main")).files] == ["both.txt"]


@pytest.mark.parametrize("ignored", ["", "trees/\n"])
def test_a_linked_worktree_inside_the_project_is_no_change(repo, ignored):
    repo.base({".gitignore": ignored}).git("worktree", "add", "-q", "trees/[one]", "main")
    assert outline(repo.write({"a.txt": "a\n"}).evaluate(Request("main"))) == [("a.txt", None, "added", 1, 0)]


def test_a_policy_named_in_another_letter_case_is_in_force(repo):
    assert (
        repo.base({".github/ScopeGate.yml": "forbidden: [a.txt]"}).change({"a.txt": "a\n"}).findings("forbidden-path")
    )


def test_a_base_that_only_the_remote_has_is_suggested(repo):
    repo.git("update-ref", "refs/remotes/origin/develop", "main")
    assert "Did you mean `origin/develop`?" in repo.evaluate(Request("develop")).failure.message


def test_a_patch_that_git_refuses_is_not_quoted(repo):
    patch = b"diff --git a/x b/x\nnew file mode 100644x\n+++ b/x\n@@ -0,0 +1 @@\n+hidden\n"
    failure = repo.evaluate(Request("main", patch=patch.replace(b"+++", b"--- /dev/null\n+++"))).failure
    assert "invalid mode on line 2. Save" in failure.message


def test_a_broken_patch_is_not_quoted(repo):
    failure = repo.evaluate(Request("main", patch=b"+++ b/x\n@@ -1 +1 @@ TOKEN=hidden\n-a\n+b\n")).failure
    assert ("line 1" in failure.message, "hidden" in failure.message) == (True, False)


def test_only_a_check_of_a_patch_loads_unidiff(repo):
    patch, env = repo.change({"a.txt": "a\n"}).git("diff", "main"), {"PYTHONPROFILEIMPORTTIME": "1"}
    assert "unidiff" not in repo.run("check", env=env).stderr
    assert "unidiff" in repo.run("check", "--diff", "-", stdin=patch, env=env).stderr
