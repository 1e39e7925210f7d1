"""What is new since the head that a person reviewed."""

import json

import pytest
from markdown_it import MarkdownIt

from scopegate.git.repository import Repository
from scopegate.model.context import Review
from scopegate.receipt.replay import recompute
from scopegate.receipt.statement import statement_of
from scopegate.report import render
from scopegate.report.answers import answers_of
from tests.repo import POLICY
from tests.reports.test_formats import HOSTILE

CART = "".join(
    f"def {name}(cart):\n    load(cart)\n    return {n}\n\n\n" for n, name in enumerate(["net", "tax", "fee"])
)
REVIEWED = CART.replace("return 0", "return 10")
NOTHING = ["Nothing. It is the same change, apart from anything that its base brought."]


@pytest.fixture
def review(repo):
    return Review(repo.base({"cart.py": CART}).change({"cart.py": REVIEWED, "notes.txt": "a\n"}).sha(), "lead")


def news(repo, review):
    verdict = repo.check(reviewed=review)
    plain = repo.check()
    assert (verdict.findings, verdict.score, verdict.outcome) == (plain.findings, plain.score, plain.outcome)
    answer = next(each for each in answers_of(verdict) if each.id == "new-since")
    return [f"{item.place.path} {item.text}" for item in answer.items] + list(answer.notes)


def move_main(repo, files):
    repo.git("switch", "-q", "main")
    repo.change(files).git("switch", "-q", "pr")


def test_a_push_is_listed_by_definition(repo, review):
    repo.change({"cart.py": REVIEWED.replace("return 2", "return 20"), "notes.txt": None})
    assert news(repo, review) == ["cart.py `fee`: +1 -1 in the file", "notes.txt no longer part of the change"]


@pytest.mark.parametrize("update", [("rebase", "main"), ("merge", "--no-edit", "main")])
def test_the_base_s_work_adds_nothing_even_in_the_same_file(repo, review, update):
    move_main(repo, {"cart.py": "import os\n" + CART.replace("return 2", "return 22"), "other.py": "x = 1\n"})
    repo.git(*update)
    assert news(repo, review) == NOTHING
    repo.change({"cart.py": repo.read("cart.py").replace("return 1\n", "return 11\n")})
    assert news(repo, review) == ["cart.py `tax`: +1 -1 in the file"]


def test_going_back_to_an_older_base_adds_nothing(repo, review):
    move_main(repo, {"other.py": "x = 1\n"})
    repo.git("rebase", "main")
    later = Review(repo.sha())
    repo.git("reset", "--hard", review.head)
    assert news(repo, later) == NOTHING


def test_an_added_line_that_moves_is_new(repo):
    def guarded(number):
        return {"cart.py": CART.replace(f"    return {number}", f"    check(cart)\n    return {number}")}

    review = Review(repo.base({"cart.py": CART}).change(guarded(0)).sha())
    assert news(repo.change(guarded(2)), review) == ["cart.py `net` and `fee`: +1 -1 in the file"]


def test_a_resolved_conflict_is_new(repo, review):
    move_main(repo, {"cart.py": CART.replace("return 0", "return 5")})
    repo.git("merge", "--no-edit", "-X", "ours", "main")
    assert news(repo, review) == ["cart.py a conflict with the base was resolved"]


def test_keeping_a_file_that_the_base_deleted_is_new(repo, review):
    move_main(repo, {"cart.py": None})
    repo.git("merge", "--no-edit", "-s", "ours", "main")
    assert news(repo, review) == ["cart.py a conflict with the base was resolved"]


def test_giving_up_a_binary_in_a_conflict_is_new(repo):
    review = Review(repo.base({"logo.png": b"\0a"}).change({"logo.png": b"\0b", "notes.txt": "a\n"}).sha())
    move_main(repo, {"logo.png": b"\0c"})
    repo.git("merge", "--no-edit", "-X", "theirs", "main")
    assert news(repo, review) == ["logo.png no longer part of the change"]


def test_an_edit_to_a_file_that_the_base_moved_is_still_part_of_the_change(repo, review):
    move_main(repo, {"cart.py": None, "basket.py": CART})
    repo.change({"cart.py": REVIEWED.replace("return 2", "return 20")})
    assert news(repo, review) == ["cart.py `fee`: +1 -1 in the file"]


def test_a_commit_that_is_gone_is_said_to_be(repo, review):
    [note] = news(repo, Review("1" * 40))
    assert "can no longer be fetched" in note


def test_a_commit_that_cannot_be_compared_fails_nothing(repo, review):
    unrelated = repo.git("commit-tree", "-m", "Alone", "HEAD^{tree}").strip()
    assert "share no history" in news(repo, Review(unrelated))[0]


@pytest.mark.parametrize("limit", ["SINCE_FILES", "SINCE_BYTES"])
def test_too_large_a_difference_is_not_read(repo, review, monkeypatch, limit):
    monkeypatch.setattr(f"scopegate.limits.{limit}", 1)
    repo.change({"a.txt": "a\n", "b.txt": "b\n"})
    assert news(repo, review) == ["Too much has changed since then to list. Read the whole change."]


def test_the_context_gives_the_review_and_uncommitted_work_counts(repo, review):
    repo.write({"cart.py": REVIEWED.replace("return 2", "return 20")})
    report = repo.json(
        "check", "--context", "-", stdin=json.dumps({"reviewed": {"head": review.head[:9], "by": "lead"}})
    )
    files = [{"path": "cart.py", "definitions": ["fee"], "conflict": False}]
    assert report["since_review"] == {"head": review.head[:9], "by": "lead", "problem": None, "files": files}
    done = repo.run("check", "--context", "-", stdin=json.dumps({"reviewed": {"head": "--all"}}))
    assert (done.returncode, "reviewed.head" in done.stdout) == (2, True)


def test_names_stay_text(repo, review):
    verdict = repo.change({HOSTILE: "a\n"}).check(reviewed=review._replace(by=HOSTILE))
    assert all(line.isprintable() for line in render(verdict, "text").split("\n"))
    assert "<img" not in MarkdownIt().render(render(verdict, "markdown")) + render(verdict, "html")


def test_a_receipt_keeps_the_review_and_replays_once_its_commit_is_gone(repo, review):
    verdict = repo.base({POLICY: "protected: [cart.py]"}).check(reviewed=review)
    claim = json.loads(json.dumps(statement_of(verdict)))["predicate"]
    assert claim["context"]["reviewed"]["head"] == review.head
    claim["context"]["reviewed"]["head"] = "1" * 40
    with Repository(str(repo.root)) as repository:
        assert recompute(repository, claim).differences == []
