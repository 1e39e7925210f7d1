"""Nothing is lost, and nothing stays pending."""

import math
import os
import signal
from pathlib import Path

import pytest

from scopegate.github.issues import MOST_ISSUES
from tests.app.running import FILES, FORBIDDEN, INSIDE, OUTSIDE, SEARCH, RunningApp, codes, drifting
from tests.repo import POLICY, scope
from tests.standin.records import wait_until
from tests.standin.webhooks import Delivery


def stall(github, match):
    """Hold up one request. Returns a function that waits for it to arrive."""
    github.faults.delay(match, seconds=20, times=1)
    before = len(github.requests)
    return lambda: wait_until(lambda: any(match in request.path for request in github.requests[before:]))


def workers_of(app):
    listings = Path(f"/proc/{app.process.pid}/task").glob("*/children")
    return [int(pid) for listing in listings for pid in listing.read_text().split()]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_duplicates_and_disorder_end_in_the_last_verdict(app, shop):
    with app.github.webhooks.held() as held:
        pull = shop.open_pull(INSIDE, body=SEARCH)
        pull.push(OUTSIDE)
        pull.push(FORBIDDEN)
        held[:] = [*reversed(held), *held]
    app.settle()
    assert [(run.head_sha, run.conclusion) for run in shop.checks.runs.values()] == [(pull.head, "failure")]


def test_a_burst_collapses(app, shop):
    pull = drifting(shop)
    app.settle()
    before = len(app.github.api_calls)
    app.github.faults.delay("POST /graphql", seconds=5, times=1)
    for number in range(30):
        pull.edit(body=f"{SEARCH}\n{number}")
    app.settle()
    assert len(app.github.api_calls) - before < 15


def test_a_late_delivery_that_waits_does_not_swallow_a_fresh_one(app, shop):
    pull = shop.open_pull(INSIDE)
    app.settle()
    late = next(item for item in reversed(app.github.webhooks.deliveries) if item.event == "pull_request")
    app.github.faults.delay("check-runs", seconds=1, times=1)
    before = len(app.github.requests)
    pull.edit(body=SEARCH)
    wait_until(lambda: any("check-runs" in request.path for request in app.github.requests[before:]))
    app.github.webhooks.send(Delivery(late.app, late.event, late.payload))
    pull.edit(body=scope("cart/**"))
    assert app.check(pull).conclusion == "action_required"


def test_failures_and_rate_limits_are_ridden_out(app, shop):
    faults = app.github.faults
    app.settle()
    faults.fail("POST /graphql", 502, times=5)
    faults.rate_limit("POST /graphql", seconds=3, status=429)
    faults.fail("git-upload-pack", 500, times=2)
    faults.disconnect(f"POST /repos/{shop.full_name}/check-runs", landed=True)
    app.github.expire_tokens()
    pull = drifting(shop)
    app.settle()
    assert {run.conclusion for run in pull.check_runs} == {"action_required"}


def test_a_fetch_that_keeps_failing_fails_the_check_and_then_recovers(app, shop):
    app.github.faults.fail(f"{shop.full_name}.git", 500, times=math.inf)
    pull = shop.open_pull(INSIDE)
    run = pull.wait_for_check(timeout=60)
    assert (run.conclusion, "git fetch failed" in run.summary, "ghs_" in run.summary + app.log) == (
        "failure",
        True,
        False,
    )
    app.github.faults.clear()
    run.rerequest()
    assert pull.wait_for_check(after=run).conclusion == "success"
    app.settle()


def test_a_missing_permission_is_named_in_the_check(app, shop):
    del shop.installation.permissions["pull_requests"]
    app.settle()
    app.github.expire_tokens()
    with app.github.webhooks.held():
        pull = shop.open_pull(INSIDE)
    run = app.check(pull)
    assert (run.conclusion, "not accessible by integration" in run.summary) == ("failure", True)


def test_a_token_from_before_a_repository_was_added_is_replaced(app, shop):
    app.check(drifting(shop))
    for token in list(app.github.tokens.values()):
        if token.installation is shop.installation:
            token.only = [shop]
    late = app.github.repository(f"{shop.owner.login}/late", FILES, installed=False)
    late.private, pull = True, drifting(late)
    app.github.install(late)
    assert app.check(pull).conclusion == "action_required"


def test_a_token_that_github_does_not_know_everywhere_yet_costs_no_command(app, shop):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    app.github.faults.fail("POST /graphql", 401, times=2)
    pull.comment(f"/scopegate approve {code}", by="lead")
    assert "Approved by" in app.check(pull).summary


def test_an_installation_whose_tokens_cannot_be_narrowed_is_served(app, shop):
    app.settle()
    app.github.expire_tokens()
    app.github.faults.fail(f"{shop.installation.id}/access_tokens", 422, times=2)
    with app.github.webhooks.held() as held:
        pull = drifting(shop)
        held[:] = held[-1:]
    assert app.check(pull).conclusion == "action_required"


def test_a_pull_request_that_cannot_be_read_is_failed_once_and_not_at_every_survey(app, shop):
    app.settle()
    app.github.faults.fail(f"GET /repos/{shop.full_name}/pulls/", 422, times=math.inf)
    shop.push({"notes.txt": "1\n"}, "next")
    pull = shop.open_pull(INSIDE, base="next")
    run = app.check(pull)
    shop.push({"notes.txt": "2\n"})
    assert (run.conclusion, app.check(pull)) == ("failure", run)
    app.github.faults.clear()
    shop.push({"notes.txt": "3\n"})
    assert app.check(pull).conclusion == "success"


def test_a_pull_request_that_links_too_many_issues_can_still_close(app, shop):
    pull = shop.open_pull(INSIDE, body=" ".join(f"Fixes #{number}" for number in range(100, 101 + MOST_ISSUES)))
    assert "Link fewer" in app.check(pull).summary
    start = len(app.log)
    pull.close()
    app.settle()
    assert "Link fewer" not in app.log[start:]


def test_tokens_can_do_no_more_than_their_task(app, shop):
    app.check(drifting(shop))
    tokens = [token for token in app.github.tokens.values() if token.installation is shop.installation]
    assert not any("statuses" in token.permissions for token in tokens)
    assert [token.permissions for token in tokens if token.only][:1] == [{"metadata": "read", "contents": "read"}]
    cache = app.folder / "data" / "repositories" / str(shop.installation.id) / str(shop.id)
    assert not any(
        b"ghs_" in file.read_bytes() or b"Authorization" in file.read_bytes() for file in cache.rglob("config")
    )
    assert list((cache / "scopegate").iterdir())


def test_installing_judges_open_pull_requests_and_removal_deletes_their_code(app, shop):
    late = app.github.repository(f"{shop.owner.login}/late", FILES, installed=False)
    pull = drifting(late)
    drifting(shop)
    installation = app.github.install(late)
    assert app.check(pull).conclusion == "action_required"
    caches = app.folder / "data" / "repositories" / str(installation.id)
    app.github.remove_from_installation(late)
    app.settle()
    assert [folder.name for folder in caches.iterdir()] == [str(shop.id)]
    app.github.suspend(installation)
    app.settle()
    assert (caches / str(shop.id)).exists()
    app.github.uninstall(installation)
    app.settle()
    assert list(caches.iterdir()) == []


def test_a_restart_resumes_what_was_acknowledged_and_a_dead_worker_is_replaced(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_WORKERS=1) as app:
        app.settle()
        arrived = stall(github, "git-upload-pack")
        first = drifting(shop)
        arrived()
        workers = workers_of(app)
        app.kill()
        wait_until(lambda: not any(map(is_alive, workers)), what="the workers to end with their server")
        app.start()
        assert app.check(first).conclusion == "action_required"
        arrived = stall(github, "git-upload-pack")
        second = shop.open_pull(FORBIDDEN)
        arrived()
        for worker in workers_of(app):
            os.kill(worker, signal.SIGKILL)
        assert "billing/charge.py" in app.check(second).summary
        assert app.stop() == 0
        assert app.events()[-1]["event"] == "stopped"


def test_an_evaluation_past_its_time_fails_alone_and_can_be_overridden(github):
    slow, quick = github.repository("acme/slow", FILES), github.repository("acme/quick", FILES)
    with RunningApp(github, SCOPEGATE_TIME_LIMIT_SECONDS=4) as app:
        app.check(drifting(quick))
        github.faults.delay("acme/slow.git", seconds=6)
        stuck = slow.open_pull(INSIDE)
        other = quick.open_pull(FORBIDDEN).wait_for_check()
        run = stuck.wait_for_check()
        if "still fetching" in run.summary:  # posted at a third of the limit, and replaced at the limit
            run = stuck.wait_for_check(after=run)
        assert (other.id < run.id, run.conclusion, "limit of 4 seconds" in run.summary) == (True, "failure", True)
        run.click("override")
        assert stuck.wait_for_check(after=run).conclusion == "neutral"


def test_an_evaluation_past_its_memory_fails_and_is_repeated_only_on_request(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_MEMORY_LIMIT_MB=200, SCOPEGATE_WORKERS=1) as app:
        huge = shop.open_pull({f"data/{n}.txt": "".join(f"{n}{i}\n" for i in range(900_000)) for n in range(2)})
        run, stops = app.check(huge), app.log.count("memory")
        assert (run.conclusion, "memory" in run.summary, stops > 0) == ("failure", True, True)
        assert app.check(drifting(shop)).conclusion == "action_required"
        shop.push({POLICY: "approvals: {override: ['@lead']}\n"})
        shop.grant("lead")
        app.check(huge).click("override", by="lead")
        assert (app.check(huge).conclusion, app.log.count("memory")) == ("neutral", stops)
        app.check(huge).rerequest()
        app.settle()
        assert app.log.count("memory") > stops


def test_the_sweep_repairs_what_was_missed_and_is_otherwise_silent(github):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_SWEEP_SECONDS=2, SCOPEGATE_WORKERS=1) as app:
        with github.webhooks.held() as lost:
            pull, queued = drifting(shop), shop.open_pull({"docs/a.md": "A\n"})
            group = shop.merge_queue.add(queued)
            lost.clear()
        run = pull.wait_for_check()
        group.wait_for_check()
        stuck = shop.checks.create({"name": "scopegate", "head_sha": pull.head, "status": "in_progress"})
        run = pull.wait_for_check(after=stuck)
        with github.webhooks.dropped():
            pull.comment(f"/scopegate approve {codes(run)[0]}")
        assert "Approved by" in pull.wait_for_check(after=run).summary
        github.webhooks.send(Delivery(github.app, "push", {"installation": {"id": 1}}))  # refused, and would be again
        app.settle()
        runs, lines, swept = (
            len(shop.checks.runs),
            len(app.events()),
            app.metric("scopegate_last_sweep_timestamp_seconds"),
        )
        wait_until(lambda: app.metric("scopegate_last_sweep_timestamp_seconds") > swept + 3)
        assert (len(shop.checks.runs), len(app.events())) == (runs, lines)


def test_the_sweep_notices_a_rewound_default_branch_and_a_group_in_another_queue(github):
    shop = github.repository("acme/shop", FILES)
    clean = shop.branches["main"]
    shop.push({"notes.txt": "1\n"}, "next")
    shop.push(FORBIDDEN)
    with RunningApp(github, SCOPEGATE_SWEEP_SECONDS=2, SCOPEGATE_WORKERS=1):
        pull, queued = shop.open_pull(INSIDE), shop.open_pull({"docs/a.md": "A\n"}, base="next")
        passed = pull.wait_for_check()
        queued.wait_for_check()
        with github.webhooks.held() as lost:
            shop.set_branch("main", clean)  # the forbidden commit is now the pull request's own
            group = shop.merge_queue.add(queued)
            lost.clear()
        assert (passed.conclusion, pull.wait_for_check(after=passed).conclusion) == ("success", "failure")
        assert group.wait_for_check().conclusion == "success"


def test_a_merge_has_only_those_judged_again_whose_files_it_may_have_moved(app, shop):
    def judged_after(files):
        before = len(app.github.requests)
        shop.push(files)
        app.settle()
        queries = (request.json for request in app.github.requests[before:] if request.kind == "graphql")
        return {query["variables"]["number"] for query in queries if "number" in query["variables"]}

    moved, _ = shop.open_pull(INSIDE), shop.open_pull(OUTSIDE)
    app.settle()
    assert judged_after({"search/new.py": "NEW = 1\n"}) == set()
    assert judged_after({"search/rank.py": None, "billing/rank.py": FILES["search/rank.py"]}) == {moved.number}
    assert judged_after({"notes.txt": "1\n"}) == set()


@pytest.mark.rig
def test_on_postgresql_a_server_takes_over_from_a_dead_one_and_outlasts_an_outage(github, postgres, postgres_url):
    shop = github.repository("acme/shop", FILES)
    with RunningApp(github, SCOPEGATE_DATABASE_URL=postgres_url, SCOPEGATE_SWEEP_SECONDS=10**7) as first:
        first.settle()
        arrived = stall(github, "git-upload-pack")
        pull = drifting(shop)
        arrived()
        first.kill()
        with RunningApp(github, SCOPEGATE_DATABASE_URL=postgres_url, SCOPEGATE_SWEEP_SECONDS=3) as second:
            run = pull.wait_for_check(timeout=60)
            assert second.metric("scopegate_takeovers_total") >= 1
            postgres.stop()
            try:
                pull.comment(f"/scopegate approve {codes(run)[0]}")
                github.webhooks.flush()
                assert github.webhooks.deliveries[-1].status == 503
            finally:
                postgres.start()
            assert "Approved by" in pull.wait_for_check(after=run, timeout=90).summary
            second.events()
