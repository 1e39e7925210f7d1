"""What every report answers: the reasons, what to read, and what the gate did not read."""

import json

import pytest

from scopegate.github.check_run import SUMMARY_BYTES, check_run
from scopegate.github.ways_out import ways_out
from scopegate.model.context import Account, Approval, Review, UnreadIssue
from scopegate.report import render, summary
from scopegate.report.answers import answers_of
from tests.pages.samples import ASK, drifted
from tests.pages.test_evidence import Parsed
from tests.repo import POLICY, scope

TEXT = "def fold(text):\n    return text.lower()\n\n\ndef trim(text):\n    return text.strip()\n"
USERS = {f"shop/page{n}.py": "from shop.text import fold\n" for n in range(40)}


def answer(verdict, id):
    return next(each for each in answers_of(verdict) if each.id == id)


def to_read(verdict):
    return [(item.place.path, item.text) for item in answer(verdict, "to-read").items]


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_every_report_answers_in_one_order(repo, format):
    reviewed = Review(drifted(repo).sha(), "lead")
    report = render(repo.change({"src/search/a.txt": "a\n"}).check(body=ASK, reviewed=reviewed), format)
    report = Parsed(report.partition("<main")[2]).text if format == "html" else report
    marks = ["Not trusted yet", "Forbidden paths changed", "Outside the scope", "Start with", "/scopegate approve"]
    marks += ["What to read", "New since", "What the gate did not read", "last score", "The policy forbids"]
    places = [report.index(mark) for mark in marks]
    assert places == sorted(places)


def test_a_secret_and_a_removed_ci_step_are_named_before_the_next_step(repo):
    workflow = "on: pull_request\njobs:\n  ci:\n    runs-on: linux\n    steps:\n      - run: make\n"
    repo.base({".github/workflows/ci.yml": workflow + "      - run: pytest\n"})
    verdict = repo.change({".github/workflows/ci.yml": workflow, ".env": "PASSWORD=k7Qp2vXz9LmT4wRb\n"}).check()
    assert render(verdict, "text").splitlines()[1:3] == [
        "  must be undone  Secrets added: `.env`",
        "  needs approval  Checks weakened: `.github/workflows/ci.yml`",
    ]
    assert summary.next_step(verdict).startswith("Start with `.env`: Remove it")


def test_the_commands_name_who_may_give_them_and_only_what_still_waits(repo):
    repo.base({POLICY: "protected: ['*.txt']\napprovals: {who: ['@ana']}"}).change({"a.txt": "a", "b.txt": "b"})
    first, second = (finding.code for finding in repo.check().blocking)
    [command] = summary.commands(repo.check(approvals=(Approval(first, "ana"),)))
    assert (command.who, command.text) == ("`@ana`, with write access,", f"/scopegate approve {second}")
    assert "/scopegate approve" not in render(repo.base({POLICY: "mode: advise\nprotected: ['*.txt']"}).check(), "text")


def test_findings_come_first_then_what_is_used_then_the_rest(repo):
    repo.base(
        USERS | {POLICY: "protected: [zones.txt]\nlevels: {litter: off}", "shop/text.py": TEXT, "README.md": "Shop\n"}
    )
    after = TEXT.replace("fold(text)", "fold(text, locale)").replace("strip", "lstrip")
    repo.change({"shop/text.py": after, "zones.txt": "z\n", "README.md": "A shop\n" * 50, "tests/test_a.py": "x = 1\n"})
    verdict = repo.check(title="Fold and trim text by locale, with a readme and a test")
    assert to_read(verdict) == [
        ("zones.txt", "protected paths changed; new file of 1 line"),
        ("shop/text.py", "`fold`: signature changed, used by 40 files"),
        ("shop/text.py", "`trim`: body changed"),
        ("tests/test_a.py", "new file of 1 line"),
        ("README.md", "+50 -1 in the file"),
    ]
    assert [each["name"] for each in json.loads(render(verdict, "json"))["definitions"]] == ["fold", "trim", "x"]


def test_a_finding_on_a_definition_puts_it_first_in_the_json_too(repo):
    repo.base(USERS | {POLICY: "protected: ['shop/text.py::trim']", "shop/text.py": TEXT})
    verdict = repo.change({"shop/text.py": TEXT.replace("lower", "upper").replace("strip", "lstrip")}).check()
    assert to_read(verdict)[0][1].startswith("`trim`: protected paths changed")
    assert [each["name"] for each in json.loads(render(verdict, "json"))["definitions"]] == ["trim", "fold"]


def test_mechanical_edits_fold_into_one_line(repo):
    calls = {f"app/job{n}.py": f"def job{n}():\n    return old_call({n})\n" for n in range(8)}
    repo.base(calls | {POLICY: "generated: [gen/**]", "a.txt": "a\n" * 9, "note.py": "x = 1\n", "gen/a.py": "a = 1\n"})
    repo.change({path: text.replace("old_call", "new_call") for path, text in calls.items()})
    repo.change({"a.txt": None, "b.txt": "a\n" * 9, "note.py": "x = 1  # one\n", "gen/a.py": "a = 2\n"})
    verdict = repo.check(
        body=scope("**"), title="Rename old_call in each job, move a.txt, note and regenerate gen/a.py"
    )
    assert [path for path, _ in to_read(verdict)] == ["app/job0.py", "app/job1.py", "app/job2.py"]
    assert answer(verdict, "to-read").notes == [
        "Mechanical or generated, in 8 files: repeated edits, reverts, translations and test data (5); only moved (1); "
        "generated files and lockfiles (1); only comments or layout (1)."
    ]


def test_a_file_that_a_definition_leaves_changes_more_than_its_comments(repo):
    fold = "def fold(text):\n    return text.lower().replace('-', ' ').replace('_', ' ').strip()\n\n\n"
    trim = "def trim(text):\n    return text.strip()\n"
    repo.base({"text.py": fold + trim, "case.py": "x = 1\n"})
    repo.change({"text.py": trim.replace("()", "()  # both ends"), "case.py": fold + "x = 1\n"})
    assert "text.py" in dict(to_read(repo.check()))


def test_a_mechanical_edit_with_a_finding_is_not_folded(repo):
    repo.base({POLICY: "protected: [uv.lock]"}).change({"uv.lock": "version = 1\n"})
    assert [path for path, _ in to_read(repo.check())] == ["uv.lock"]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_the_hub_that_the_score_counts_is_shown_behind_any_number_of_findings(repo, format):
    repo.base(USERS | {POLICY: "protected: [notes/**]\nlevels: {hub-change: off}", "shop/text.py": TEXT})
    repo.change({f"notes/{n}.txt": f"{n}\n" * 5 for n in range(20)} | {"shop/text.py": TEXT.replace("lower", "upper")})
    verdict = repo.check(title="Fold text")
    assert next(term.points for term in verdict.score.terms if term.name == "hubs")
    assert "`fold`: body changed, used by 40 files" in render(verdict, format)
    assert answer(verdict, "to-read").notes == ["Then 13 more places, in 13 files."]


def test_a_pass_says_what_was_not_read_even_if_the_rule_is_off(repo):
    repo.base({POLICY: "levels: {not-scanned: off}"}).change({"logo.png": b"\0\1"})
    verdict = repo.check(unread_issues=(UnreadIssue("acme/plans#1", "inaccessible"),))
    assert summary.headline(verdict) == "Passed; not all was read"
    assert json.loads(render(verdict, "json"))["not_read"] == [
        "Some or all of the content of `logo.png` could not be read.",
        "1 linked issue could not be read, so any scope there was not applied.",
        "The policy switches off `not-scanned`.",
        "The gate runs nothing, so it cannot say whether the code is right.",
    ]


def test_a_moved_binary_is_unread_only_if_its_content_changes(repo):
    logo = b"\0" + b"a row of pixels\n" * 100
    repo.base({POLICY: "levels: {not-scanned: off}", "logo.png": logo})
    assert list(summary.gaps(repo.change({"logo.png": None, "mark.png": logo}).check())) == []
    verdict = repo.change({"mark.png": logo + b"more"}).check()
    assert [file.status for file in verdict.files] == ["renamed"]
    assert list(summary.gaps(verdict)) == ["Some or all of the content of `mark.png` could not be read."]


def test_a_rule_that_trust_switches_off_is_named_for_that_author(repo):
    repo.base({POLICY: "trust: [{who: ['@ana'], levels: {litter: off}}]"}).change({"a.md": "a\n"})
    note = "The policy switches off `litter`."
    assert note in answer(repo.check(author=Account("ana")), "not-read").notes
    assert note not in answer(repo.check(author=Account("bo")), "not-read").notes


def test_a_change_that_was_read_whole_just_passes(repo):
    assert summary.headline(repo.change({"a.md": "a\n"}).check()) == "Passed"


def test_a_check_run_fits_whatever_the_length_of_the_paths(repo):
    reviewed = Review(repo.change({"a.txt": "a\n"}).sha(), "lead")
    repo.change({"/".join(["é" * 100] * 15) + f"/{n}.txt": f"{n}\n" for n in range(12)})
    verdict = repo.check(body=scope("search/**"), reviewed=reviewed)
    report = check_run(verdict, "scopegate", repo.sha(), ways_out(verdict, buttons=True))["output"]["summary"]
    assert len(report.encode()) <= SUMMARY_BYTES
    assert all(words in report for words in ("/scopegate approve", "What the gate did not read", "not listed here"))
