"""secret, for a credential that a later commit of the branch removes."""

import pytest

from scopegate.adoption.examples import filled
from scopegate.gate import evaluate
from scopegate.git import drafts, process
from scopegate.git.repository import Repository
from scopegate.model.context import Approval
from scopegate.model.request import Request
from scopegate.report.html.evidence import evidence_page_of

TOKEN, OTHER_TOKEN = filled("ghp_<<36>>"), filled("gho_<<36>>")
LEAK, CLEAN = f'import os\nTOKEN = "{TOKEN}"\n', "import os\nTOKEN = None\n"


def levels(repo):
    return {finding.path: str(finding.level) for finding in repo.findings("secret")}


def test_it_waits_for_a_person_and_points_at_the_commit(repo):
    leaked = repo.change({"a.py": LEAK}).sha()
    (finding,) = repo.change({"a.py": CLEAN}).findings("secret")
    assert (str(finding.level), finding.evidence[0][:3]) == ("review", ("a.py", 2, leaked))
    assert repo.check(approvals=(Approval(finding.code, "lead"),)).blocking == ()
    assert evidence_page_of(repo.check()).sections[0].cases[0].excerpt == ()


@pytest.mark.parametrize(
    ("path", "text", "level"),
    [
        (".env", "DB_PASSWORD=<<16>>\r\n", "review"),
        ("id_rsa", "-----BEGIN PRIVATE<<0>> KEY-----\n<<64>>\n", "review"),
        ("tests/a.py", "ghp_<<36>>", "warn"),
        ("a.py", 'API_KEY = "<<32>>"', "warn"),
        (".env", "PORT=3000", None),
    ],
)
def test_a_file_that_came_and_went(repo, path, text, level):
    assert levels(repo.change({path: filled(text)}).change({path: None})).get(path) == level


def test_an_uncommitted_edit_does_not_take_it_out_of_the_last_commit(repo):
    verdict = repo.change({"a.py": LEAK}).write({"a.py": CLEAN}).evaluate(Request("main"))
    assert [finding.rule for finding in verdict.blocking] == ["secret"]


def test_one_that_stays_is_reported_once_where_it_is_now(repo):
    assert levels(repo.change({"a.py": LEAK}).change({"a.py": None, "b.py": LEAK + "x = 1\n"})) == {"b.py": "forbid"}


def test_one_that_the_base_holds_is_not_the_branch_s(repo):
    repo.base({"a.py": LEAK}).change({"a.py": CLEAN, "b.py": LEAK}).change({"a.py": LEAK, "b.py": None})
    repo.change({"a.py": None, "e.py": LEAK}).change({"a.py": LEAK, "e.py": None})
    repo.change({"c.py": "1\n\n\n\n2\n"}).base({"d.py": OTHER_TOKEN}).change({"d.py": ""})
    assert levels(repo) == {}


def test_one_that_only_passed_through_the_base_s_file_is_the_branch_s(repo):
    repo.base({"a.py": CLEAN}).change({"a.py": LEAK}).change({"a.py": LEAK + "x = 1\n"})
    assert levels(repo.change({"a.py": CLEAN})) == {"a.py": "review"}


def test_one_that_a_merge_commit_adds_is_found(repo):
    repo.change({"b.py": "b\n"}).git("switch", "-q", "main")
    repo.change({"c.py": "c\n"}).git("switch", "-q", "pr")
    repo.git("merge", "-q", "--no-commit", "main")
    assert levels(repo.change({"a.py": LEAK}).change({"a.py": CLEAN})) == {"a.py": "review"}


@pytest.mark.parametrize("end", [None, CLEAN])
def test_an_approval_does_not_cover_the_next_credential(repo, end):
    (first,) = repo.change({"a.py": LEAK}).change({"a.py": end}).findings("secret")
    (second,) = repo.change({"a.py": OTHER_TOKEN}).change({"a.py": end}).findings("secret")
    assert first.code != second.code


@pytest.mark.parametrize(("limit", "value"), [("MOST_DRAFTS", 1), ("MOST_BYTES", 2)])
def test_reaching_a_limit_is_reported(repo, monkeypatch, limit, value):
    monkeypatch.setattr(drafts, limit, value)
    for number in range(4):
        repo.change({"a.txt": f"{number}\n"})
    (finding,) = repo.findings("not-scanned")
    assert finding.message.startswith("2 versions")


@pytest.fixture
def git_commands(monkeypatch):
    commands, start = [], process.start
    monkeypatch.setattr(
        process, "start", lambda words, *rest, **more: commands.append(words) or start(words, *rest, **more)
    )
    return commands


def test_a_change_of_one_commit_reads_no_history(repo, git_commands):
    def walks():
        git_commands.clear()
        repo.check()
        return sum("diff-tree" in words and "--stdin" in words for words in git_commands)

    repo.change({"a.py": "1\n"})
    assert walks() == 0
    repo.change({"a.py": "2\n"})
    assert walks() == 1


def test_a_clone_without_blobs_fetches_them_all_at_once(repo, tmp_path, git_commands):
    repo.change({"a.py": LEAK})
    for number in range(20):
        repo.change({"a.py": f"{number}\n"})
    with Repository(str(repo.blobless_clone(tmp_path / "clone"))) as clone:
        verdict = evaluate(clone, Request("main", "pr"))
    assert [finding.rule for finding in verdict.blocking] == ["secret"]
    assert 1 < sum("fetch" in words for words in git_commands) < 5


def test_one_that_was_in_a_test_first_counts_at_its_worst(repo):
    repo.change({"tests/a.py": LEAK}).change({"b.py": LEAK}).change({"tests/a.py": None, "b.py": None})
    assert levels(repo) == {"b.py": "review"}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_file_saved_as_utf_16_is_searched(repo, encoding):
    leak, other = (f"\ufeffNotes\r\n{token}\r\n".encode(encoding) for token in (TOKEN, OTHER_TOKEN))
    repo.change({"gone.txt": other}).change({"gone.txt": None, "notes.txt": leak})
    assert levels(repo) == {"notes.txt": "forbid", "gone.txt": "review"}
    assert repo.findings("secret")[0].evidence[0].line == 2


def test_saving_a_file_in_another_encoding_adds_no_secret(repo):
    repo.base({"a.txt": LEAK.encode("utf-16"), "b.txt": OTHER_TOKEN})
    assert levels(repo.change({"a.txt": LEAK, "b.txt": OTHER_TOKEN.encode("utf-16")})) == {}


@pytest.mark.parametrize(
    ("value", "expected"), [(TOKEN, {None: "review"}), ("ghp_" + "x" * 36, {})], ids=["real", "fake"]
)
def test_a_commit_s_message_is_searched(repo, value, expected):
    repo.change({"a.py": CLEAN}).git("commit", "--amend", "-m", f"Add a client\n\nTried with {value}.")
    assert levels(repo) == expected
