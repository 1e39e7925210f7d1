"""A repository that the App leaves keeps its records for 30 days, and no longer."""

import json
import sqlite3
from contextlib import closing

from tests.app.running import FILES, RunningApp, codes, drifting
from tests.standin.webhooks import Delivery


def approved(app, repo):
    pull = drifting(repo)
    (code,) = codes(app.check(pull))
    pull.comment(f"/scopegate approve {code}")
    assert "Approved by" in app.check(pull).summary
    return pull


def is_still_approved(app, pull):
    before = app.check(pull)
    before.rerequest()
    run = app.check(pull)
    assert run is not before
    return "Approved by" in run.summary


def ledger_of(app, repo):
    lines = map(json.loads, app.command("export").stdout.splitlines())
    return [line["id"] for line in lines if line["repository_id"] == repo.id]


def run_sql(app, statement, *values):
    with closing(sqlite3.connect(app.folder / "data/scopegate.sqlite", timeout=30)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def test_installing_again_brings_back_the_approvals_and_the_ledger(app, shop):
    pull = approved(app, shop)
    ledger = ledger_of(app, shop)
    app.github.uninstall(shop.installation)
    app.settle()
    assert f"{shop.full_name}: kept until" in app.command("erase").stdout
    app.github.install(shop)
    assert is_still_approved(app, pull)
    assert ledger_of(app, shop)[: len(ledger)] == ledger != []
    assert shop.full_name not in app.command("erase").stdout


def test_a_transfer_loses_nothing_when_the_removal_arrives_first(app, shop):
    pull, github = approved(app, shop), app.github
    github.remove_from_installation(shop)
    app.settle()
    shop.owner = github.account(f"{shop.owner.login}-new", "Organization")
    github.repositories[shop.full_name] = shop
    github.install(shop)
    assert is_still_approved(app, pull)


def test_a_late_event_does_not_bring_back_a_public_repository(app, shop):
    shop.private = False
    drifting(shop)
    app.settle()
    opened = next(item for item in reversed(app.github.webhooks.deliveries) if item.event == "pull_request")
    app.github.remove_from_installation(shop)
    app.settle()
    run_sql(app, "UPDATE pulls SET stamp = '' WHERE repository = ?", shop.id)
    app.github.webhooks.send(Delivery(opened.app, opened.event, opened.payload))
    app.settle()
    assert f"{shop.full_name}: kept until" in app.command("erase").stdout


def test_the_command_erases_a_removed_repository_and_no_other(app, shop):
    pull = approved(app, shop)
    refused = app.command("erase", shop.full_name)
    assert (refused.returncode, "Remove the App from it first" in refused.stderr) == (2, True)
    app.github.remove_from_installation(shop)
    app.settle()
    assert app.command("erase", shop.full_name.upper()).returncode == 0
    assert (ledger_of(app, shop), app.context(pull)) == ([], None)
    app.github.install(shop)
    assert not is_still_approved(app, pull)


def test_the_sweep_erases_after_30_days_unless_the_app_returned_meanwhile(github):
    repos = {name: github.repository(f"acme/{name}", FILES) for name in ("recent", "expired", "returned")}
    with RunningApp(github, SCOPEGATE_SWEEP_SECONDS=10**7) as app:
        for repo in repos.values():
            app.check(drifting(repo))
            github.remove_from_installation(repo)
        app.settle()
        app.stop()
        for name, days in {"recent": 29.9, "expired": 30.1, "returned": 40}.items():
            run_sql(
                app, "UPDATE repositories SET removed_at = removed_at - ? WHERE id = ?", days * 86_400, repos[name].id
            )
        with github.webhooks.held() as lost:
            github.install(repos["returned"])
            lost.clear()
        app.start()
        app.settle()
        assert {name for name, repo in repos.items() if ledger_of(app, repo)} == {"recent", "returned"}
        assert run_sql(app, "SELECT count(*) FROM pulls WHERE repository = ?", repos["expired"].id) == [(0,)]
