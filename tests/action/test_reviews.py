"""The App and the Action find the last head that a person saw."""

import re

import pytest

from tests.app.running import FILES, PASSING, RunningApp, codes, drifting
from tests.standin import GitHub


@pytest.fixture(scope="module")
def app(github_contract):
    with GitHub(contract=github_contract) as github, RunningApp(github, SCOPEGATE_SWEEP_SECONDS=10**7) as app:
        yield app
    assert not github.violations


@pytest.fixture
def pull(app, request):
    repo = app.github.repository(f"{request.node.name[5:35].replace('_', '-')}s/shop", FILES)
    for login, role in {"lead": "write", "dev": "write", "guest": "read", "critic[bot]": "write"}.items():
        repo.grant(login, role)
    pull = drifting(repo, by="dev")
    app.settle()
    return pull


def section(markdown):
    """The section on what is new, without its links."""
    found = re.search(r"(?s)### New since (.*?)\n\n###", markdown)
    return found and re.sub(r"\[(.*?)\]\(\S+\)", r"\1", found[1]).split("\n\n")


@pytest.fixture
def news(app, action, pull):
    def in_both_interfaces():
        shown = section(app.check(pull).summary)
        assert shown == section(action(pull.repo).summary)
        return shown

    return in_both_interfaces


def test_a_review_counts_until_the_next_and_a_rebase_adds_nothing(app, pull, news):
    reviewed, review = pull.head, pull.review("APPROVED", by="lead")
    assert news() is None
    pull.repo.push({"README.md": "Moved on\n"})
    pull.rebase()
    pull.push({"search/rank.py": "WEIGHT = 5\n"})
    review.dismiss()
    assert news() == [f"`lead` reviewed `{reviewed[:7]}`", "1. `search/rank.py:1` `WEIGHT`: +1 -1 in the file"]
    pull.review("CHANGES_REQUESTED", by="lead")
    assert news() is None


def test_bots_the_author_and_passers_by_do_not_count(pull, news):
    for login in ("critic[bot]", "dev", "guest"):
        pull.review("COMMENTED", by=login)
    pull.comment("/scopegate approve 0123456789abcdef", by="guest")
    pull.push({"search/rank.py": "WEIGHT = 5\n"})
    assert news() is None


def test_a_review_against_another_base_does_not_count(app, pull, news):
    pull.repo.set_branch("lower", pull.head)
    pull.push({"search/rank.py": "WEIGHT = 5\n"})
    pull.retarget("lower")
    pull.review("APPROVED", by="lead")
    pull.retarget("main")
    pull.rebase()
    assert news() is None
    pull.review("APPROVED", by="lead")
    pull.push({"search/rank.py": "WEIGHT = 6\n"})
    assert "`WEIGHT`" in news()[1]


def test_an_approval_counts_even_once_it_has_lapsed(app, pull, news):
    pull.review("COMMENTED", by="maintainer")
    approved = pull.push({"search/rank.py": "WEIGHT = 5\n"})
    pull.comment(f"/scopegate approve {' '.join(codes(app.check(pull)))}", by="lead")
    assert news() is None
    pull.push({"cart/total.py": "TAX = 99\n"})
    assert news() == [f"`lead` reviewed `{approved[:7]}`", "1. `cart/total.py:1` `TAX`: +1 -1 in the file"]
    assert app.check(pull).conclusion not in PASSING


def test_the_author_s_button_counts(app, pull):
    approved = pull.head
    app.check(pull).click("approve", by="dev")
    app.settle()
    pull.push({"search/rank.py": "WEIGHT = 5\n"})
    assert section(app.check(pull).summary)[0] == f"`dev` reviewed `{approved[:7]}`"


def test_a_push_that_overtakes_a_command_is_not_taken_as_seen(app, pull):
    approve = f"/scopegate approve {' '.join(codes(app.check(pull)))}"
    with pytest.MonkeyPatch.context() as patch:
        late = []
        patch.setattr(pull.repo, "emit", lambda *event, **fields: late.append((event, fields)))
        pull.comment(approve, by="lead")
    unseen = pull.push({"search/rank.py": "WEIGHT = 5\n"})
    app.settle()
    for event, fields in late:
        pull.repo.emit(*event, **fields)
    assert app.check(pull).conclusion in PASSING
    pull.push({"search/rank.py": "WEIGHT = 6\n"})
    assert f"reviewed `{unseen[:7]}`" not in app.check(pull).summary


def test_a_head_that_is_gone_is_sought_once_and_changes_no_verdict(app, action, pull, news):
    def fetches():
        before = len(app.github.requests)
        action(pull.repo)
        return sum("info/refs" in request.path for request in app.github.requests[before:])

    conclusion, usual = app.check(pull).conclusion, fetches()
    pull.review("APPROVED", by="lead").commit_id = "1" * 40
    pull.edit(title="Rank accents")
    assert "can no longer be fetched" in news()[1]
    assert (app.check(pull).conclusion, fetches()) == (conclusion, usual + 1)
