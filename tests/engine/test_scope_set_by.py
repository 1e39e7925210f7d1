"""Scopes that count as none, scopes that a person must set, and pinned files."""

import pytest

from scopegate.model.context import Issue, PinnedFiles
from scopegate.policy.declaration import declared_scope
from tests.repo import POLICY, scope

FILES = {"search/rank.py": "def rank():\n    return 1\n\n\ndef trim():\n    return 1\n", "cart/total.py": "TAX = 1\n"}
RANK = {"search/rank.py": FILES["search/rank.py"].replace("1", "2", 1)}
BOTH = RANK | {"cart/total.py": "TAX = 2\n"}


def blocking(verdict):
    assert verdict.failure is None, verdict.failure
    return [(finding.rule, finding.path) for finding in verdict.blocking]


def pinned(*paths, **fields):
    return (PinnedFiles(paths, "lead", **fields),)


@pytest.mark.parametrize(
    "entries",
    ["**", "*", "**/*", ".", "/", "./**", "*/**", "*.*", "{src,**}", "**::*", "src/** **", "!db/** **", "max-files:9"],
)
def test_a_scope_that_admits_everything(entries):
    assert declared_scope(scope(*entries.split()), "").admits_everything


@pytest.mark.parametrize("entries", ["src/**", "*.py", "/*.md", "** !db/**", "!db/**", "**::fold", "** !a.py::fold"])
def test_a_scope_that_leaves_something_out(entries):
    assert not declared_scope(scope(*entries.split()), "").admits_everything


def test_a_scope_of_everything_counts_as_none_and_keeps_its_budget(repo):
    repo.base(FILES | {POLICY: "levels: {scope-missing: review}\n"}).change(BOTH)
    assert blocking(repo.check(body=scope("**", "max-files: 1"))) == [("out-of-scope", None), ("scope-missing", None)]


@pytest.mark.parametrize(
    ("context", "passes"),
    [
        ({}, False),
        ({"body": scope("search/**")}, False),
        ({"issues": (Issue(body=scope("search/**")),)}, False),
        ({"issues": (Issue(body=scope("**"), by_person=True),), "body": scope("search/**")}, False),
        ({"pinned_files": pinned("search/rank.py", revoked=True)}, False),
        ({"issues": (Issue(body=scope("search/**"), by_person=True),)}, True),
        ({"pinned_files": pinned("search/rank.py")}, True),
    ],
)
def test_a_person_must_set_the_scope(repo, context, passes):
    repo.base(FILES | {POLICY: "scope: {set_by: person}\n"}).change(RANK)
    assert blocking(repo.check(**context)) == ([] if passes else [("scope-missing", None)])


def test_an_included_policy_requires_a_persons_scope_only_for_its_folder_and_the_root_cannot_lift_that(repo):
    root = "include: ['cart/scopegate.yml']\nlevels: {scope-missing: off}\n"
    repo.base(FILES | {POLICY: root, "cart/scopegate.yml": "scope: {set_by: person}\n"})
    assert blocking(repo.change(RANK).check()) == []
    assert blocking(repo.change(BOTH).check()) == [("scope-missing", None)]
    assert blocking(repo.check(pinned_files=pinned(*BOTH))) == []


def test_approving_the_lack_of_a_persons_scope_holds_for_those_files_only(repo):
    (first,) = repo.base(FILES | {POLICY: "scope: {set_by: person}\n"}).change(RANK).findings("scope-missing")
    assert repo.change(BOTH).findings("scope-missing")[0].code != first.code


def test_pinned_files_bound_the_change_and_their_companions_follow(repo):
    repo.base(FILES).change(BOTH | {"tests/test_rank.py": "def test_rank():\n    assert rank()\n"})
    assert blocking(repo.check(pinned_files=pinned("search/rank.py"))) == [("out-of-scope", "cart/total.py")]


@pytest.mark.parametrize("revoked", [False, True])
def test_a_pin_admits_what_the_declared_scope_did_not_until_it_is_revoked(repo, revoked):
    verdict = repo.base(FILES).change(BOTH).check(body=scope("search/**"), pinned_files=pinned(*BOTH, revoked=revoked))
    assert blocking(verdict) == [("out-of-scope", "cart/total.py")] * revoked


def test_a_pin_does_not_open_the_rest_of_a_file(repo):
    repo.base(FILES).change(RANK)
    assert repo.findings("out-of-scope", body=scope("search/rank.py::trim"), pinned_files=pinned(*RANK))
    repo.change({"search/rank.py": "def rank():\n    return 2\n\n\n# ... rest of the file unchanged ...\n"})
    assert ("code-lost", "search/rank.py") in blocking(repo.check(pinned_files=pinned(*RANK)))


def test_a_pinned_name_is_no_pattern(repo):
    repo.base(FILES).change({"a{b,c}.txt": "x\n", "ab.txt": "y\n", "!z #1.txt": "z\n"})
    assert blocking(repo.check(pinned_files=pinned("a{b,c}.txt", "!z #1.txt"))) == [("out-of-scope", "ab.txt")]
