"""A later clause of the title that names no work excuses none."""

import pytest

from scopegate.checks.clauses import asks_for_nothing, without_clauses
from tests.rules.test_strays import ASK, ASKED, AUTH, DRIFT, LOOSER, MAIL, RANK, SHOP, strays


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Sort hits and tidy security", "Sort hits"),
        ("Sort hits, misc fixes & improve performance (#12)", "Sort hits (#12)"),
        ("Sort hits (minor improvements)", "Sort hits"),
        ("Sort hits and clean up", None),
        ("Sort hits and tidy the mailer", None),
        ("Document speed, security and stability", None),
        ("Improve security", None),
    ],
)
def test_only_a_later_clause_with_no_subject_is_cut(title, kept):
    assert without_clauses(title, asks_for_nothing) == (kept or title)


@pytest.mark.parametrize("more", [" and tidy security", ", plus minor cleanup", " and other small fixes"])
def test_it_hides_no_stray(repo, more):
    assert strays(repo.base(SHOP).change(ASKED | DRIFT), ASK + more) == {MAIL: "warn"}


def test_drift_that_it_announces_warns_and_other_drift_still_blocks(repo):
    repo.base(SHOP).change(ASKED | LOOSER)
    assert strays(repo, f"{ASK} and tidy security") == {AUTH: "warn"}
    assert strays(repo, f"{ASK} and improve performance") == {AUTH: "review"}
    assert strays(repo, f"{ASK} and allow more login attempts") == {}


def test_it_excuses_no_lost_code_though_a_plain_cleanup_does(repo):
    other = "\n\ndef suggest(word):\n    found = lookup(word)\n    return found[:3]\n"
    repo.base({RANK: SHOP[RANK] + other}).change(ASKED)
    assert repo.findings("code-lost", title=f"{ASK} and tidy security")
    assert not repo.findings("code-lost", title=f"{ASK} and clean up")
