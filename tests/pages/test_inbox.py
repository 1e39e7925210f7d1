"""The inbox, over real HTTP."""

import math

import httpx
import pytest

from demo import shop
from demo.launcher import AppProcess
from tests.pages.test_access import sign_in
from tests.repo import POLICY, scope
from tests.standin.records import wait_until

NARROW = scope("docs/**")


@pytest.fixture
def inbox(github):
    with AppProcess(github, sign_in=True) as app:

        def waiting(login="lead", **filters):
            with httpx.Client(base_url=app.url, trust_env=False) as client:
                assert client.get("/inbox.json").status_code == 401
                sign_in(client, login)
                rows = client.get("/inbox.json", params=filters).json()["waiting"]
                assert client.get("/", params=filters).status_code == 200
                return rows

        yield waiting


def titles(rows):
    return [row["title"] for row in rows]


def test_it_lists_what_waits_in_every_readable_repository_and_filters_it(github, inbox):
    first, second, hidden = (shop.create(github, f"acme/{name}") for name in ("first", "second", "hidden"))
    hidden.grant("lead", None)
    second.push({POLICY: "approvals: {who: [codeowners]}\n", "CODEOWNERS": "/notes/ @acme/editors\n"})
    github.team("acme/editors", ["editor"])
    second.grant("editor")
    for repo, title, by in ((first, "One", "claude[bot]"), (second, "Two", "cursor[bot]"), (hidden, "No", "lead")):
        repo.open_pull({"notes/a.txt": "a"}, title=title, body=NARROW, by=by).wait_for_check()
    first.open_pull({"shop/billing/a.txt": "a"}, title="Three", by="claude[bot]").wait_for_check()
    first.open_pull({"docs/a.md": "Fine.\n"}, title="Passes").wait_for_check()

    one, *_ = rows = inbox()
    assert titles(rows) == ["One", "Two", "Three"]
    assert (one["repository"], one["agent"], one["state"], one["reasons"]) == (
        "acme/first",
        "claude",
        "needs approval",
        ["out-of-scope"],
    )
    assert titles(inbox(agent="claude", rule="forbidden-path")) == ["Three"]
    assert titles(inbox("editor", mine=1)) == ["Two"]
    first.grant("lead", "write")
    assert titles(inbox(mine=1)) == ["One"]


def test_mine_follows_who_is_still_needed(github, inbox):
    repo = shop.create(github)
    repo.push({POLICY: "approvals:\n  requester: never\n  require: [{paths: notes/, who: acme/data, count: 2}]\n"})
    people = ["ana", "bo", "cy", "lead"]
    github.team("acme/data", people[:3])
    for login in people:
        repo.grant(login)
    pull = repo.open_pull({"notes/a.txt": "a"}, body="Requested by: @cy", by="devin-ai-integration[bot]")
    first = pull.wait_for_check()
    assert [login for login in people if inbox(login, mine=1)] == ["ana", "bo"]
    first.click("approve", by="ana")
    pull.wait_for_check(after=first)
    assert [login for login in people if inbox(login, mine=1)] == ["bo"]


def test_both_pull_requests_on_one_commit_wait_until_the_blocked_one_closes(github, inbox):
    repo = shop.create(github)
    fine = repo.open_pull({"notes/a.txt": "a"}, title="Fine")
    passed = fine.wait_for_check()
    repo.set_branch("twin", fine.head)
    blocked = repo.open_pull(branch="twin", title="Blocked", body=NARROW)
    fine.wait_for_check(after=passed)
    assert {row["title"]: row["held_by"] for row in inbox()} == {"Fine": blocked.number, "Blocked": None}
    blocked.close()
    wait_until(lambda: not inbox(), what="the inbox to empty")


def test_a_pull_request_that_could_not_be_read_waits_until_it_closes(github, inbox):
    repo = shop.create(github)
    github.wait_until_quiet()
    github.faults.fail("POST /graphql", status=403, times=math.inf, message="Resource not accessible by integration")
    pull = repo.open_pull({"docs/a.md": "Fine.\n"})
    [row] = wait_until(inbox, 60, "the error to be listed")
    assert (row["number"], row["state"], row["url"]) == (pull.number, "could not evaluate", pull.html_url)
    with github.webhooks.held() as unsent:
        pull.close()
        unsent.clear()
    github.faults.clear()
    repo.push({"docs/b.md": "This brings a survey on.\n"})
    wait_until(lambda: not inbox(), what="the inbox to empty")


def test_a_late_failure_on_an_old_head_does_not_stay(github, inbox):
    repo = shop.create(github)
    pull = repo.open_pull({"docs/a.md": "Fine.\n"})
    pull.wait_for_check()
    with github.webhooks.held() as unsent:
        pull.push({"docs/a.md": "Better.\n"})
        [late] = [each for each in unsent if each.event == "pull_request"]
        del late.payload["pull_request"]["updated_at"]  # as in a job that a survey made
        unsent.clear()
    pull.push({"docs/a.md": "Best.\n"})
    pull.wait_for_check()
    github.wait_until_quiet()
    github.faults.fail("POST /graphql", status=403, times=math.inf, message="Resource not accessible by integration")
    with github.webhooks.held() as unsent:
        unsent.append(late)
    wait_until(inbox, 60, "the error to be listed")
    github.faults.clear()
    repo.push({"docs/b.md": "This brings a survey on.\n"})
    wait_until(lambda: not inbox(), what="the inbox to empty")


def test_a_suspension_shows_though_its_event_is_lost(github):
    with (
        AppProcess(github, sign_in=True, SCOPEGATE_SWEEP_SECONDS=1) as app,
        httpx.Client(base_url=app.url, trust_env=False) as client,
    ):
        repo = shop.create(github)
        sign_in(client, "lead")
        wait_until(lambda: client.get("/repos/acme/shop").status_code == 200, what="the App to hear of it")
        repo.installation.suspended_at = 1
        wait_until(lambda: "is suspended here" in client.get("/repos/acme/shop").text, what="the suspension to show")


def test_its_calls_to_github_do_not_grow_with_its_rows(github, inbox):
    repo, calls = shop.create(github), []
    for number in range(3):
        repo.open_pull({f"notes/{number}.txt": "a"}, body=NARROW).wait_for_check()
        github.wait_until_quiet(0.2)
        before = len(github.api_calls)
        assert len(inbox(mine=1)) == number + 1
        calls.append(len(github.api_calls) - before)
    assert len(set(calls)) == 1
