"""What one release stored, another must read. The names and shapes here are frozen: add to them, never change them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from dbos import DBOSClient, DBOSPortableJSONSerializer
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from scopegate.receipt import envelope
from scopegate.record.figures import figures_of
from scopegate.record.pull import week_of
from scopegate_app.job import UnknownJob, read_job
from scopegate_app.ledger.history import history_of
from scopegate_app.ledger.reader import LedgerReader, exported, published_keys, waiting_in
from scopegate_app.ledger.writer import Ledger
from scopegate_app.store import Store
from scopegate_app.store.database import connect
from scopegate_app.store.migrate import migrate
from tests.app.release_0_1_0 import scene
from tests.app.running import PASSING, RunningApp, codes, drifting
from tests.repo import scope
from tests.standin.records import wait_until

NEWER = {"from_a_newer_release": 1}
DUMPS = Path(scene.__file__).parent
KINDS = {"review", "command", "survey", "push", "issue", "group", "installation", "sweep", "forget"}


def database(app):
    return f"{app.folder}/data/scopegate.sqlite"


def test_a_command_that_another_release_queued_is_carried_out(app, shop):
    pull = drifting(shop)
    (code,) = codes(app.check(pull))
    comment = pull.comment("Its delivery was stored before the upgrade.", by="lead")
    order = {"kind": "comment", "id": comment.id, "by": "lead", "text": f"approve {code}", "at": "2027-01-01T00:00:00Z"}
    job = {"kind": "command", "installation": shop.installation.id, "repository": shop.id, "name": shop.full_name}
    options = {"workflow_name": "job", "queue_name": "jobs", "app_version": "queue-v1", "queue_partition_key": "old"}
    engine = connect(f"sqlite:///{database(app)}")
    queue = DBOSClient(
        system_database_engine=engine, serializer=DBOSPortableJSONSerializer(), application_name="scopegate"
    )
    queue.enqueue(options, job | {"number": pull.number, "order": order | NEWER} | NEWER)
    engine.dispose()
    assert "Approved by `lead`" in app.check(pull).summary


def test_the_pins_and_decisions_that_another_release_stored_hold(app, shop):
    pull = drifting(shop, body=scope("**"))
    app.settle()
    touch = {"path": "a.py", "hub": False, "lines": ["0a"], "removed_names": [], "imports": []}
    seen = {"head": pull.head, "base": "main", "trunk": "main", "check": "scopegate", "touches": [touch | NEWER]}
    pin = {"text": scope("docs/**"), "source": "the pull request", "url": None, "by_person": False, "erased": False}
    decision = {
        "at": "2027-01-01T00:00:00Z",
        "approvals": [{"code": "0" * 16, "by": "lead", "override": False, "rule": "oversized", "figures": [1]} | NEWER],
        "allowances": [{"pattern": "search/**", "by": "lead", "url": None} | NEWER],
        "withdrawn": [],
        "refusals": [],
    }
    with closing(sqlite3.connect(database(app), timeout=30)) as connection, connection:
        values = json.dumps(seen | NEWER), json.dumps([pin | NEWER]), shop.id
        connection.execute("UPDATE pulls SET seen = ?, pins = ? WHERE repository = ?", values)
        values = shop.id, pull.number, "comment:1", "lead", "main", json.dumps(decision | NEWER)
        connection.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)
    pull.edit(title="Judge it again")
    run = app.check(pull)
    assert (len(codes(run)), "(`scope-widened`)" in run.summary, "cart/total.py" in run.summary) == (1, True, True)


def test_a_job_of_a_newer_kind_goes_back_in_the_queue_whole():
    fields = {"kind": "newer", "installation": 1} | NEWER
    assert (type(read_job(fields)), read_job(fields).stored()) == (UnknownJob, fields)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.rig)])
def old_database(request, tmp_path):
    """The URL of a database as release 0.1.0 left it."""
    dump = (DUMPS / f"{request.param}.sql").read_text()
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
            connection.executescript(dump)
        return f"sqlite:///{tmp_path}/old.db"
    request.getfixturevalue("postgres").run_sql(url := request.getfixturevalue("postgres_url"), dump)
    return url


def test_the_records_of_release_0_1_0_are_whole_after_the_migrations(old_database):
    engine = connect(old_database)
    before = list(exported(engine))
    migrate(engine)
    store, lines = Store(engine), [json.loads(line) for line in exported(engine)]
    assert [line["kind"] for line in lines] == ["verdict", "verdict", "approval", "verdict"]
    assert list(exported(engine)) == before
    assert [(home.id, home.name) for home in store.repositories(scene.INSTALLATION)] == [
        (scene.REPOSITORY, "acme/shop")
    ]
    (given,) = store.decisions(scene.REPOSITORY, 1)
    assert [(approval.by, approval.code) for approval in given.decision.approvals] == [("lead", lines[2]["code"])]
    assert "search/**" in store.context("acme/shop", 1)["pins"][0]["text"]
    with engine.connect() as connection:
        reader, keys = LedgerReader(connection, scene.REPOSITORY), envelope.read_keys(published_keys(connection))
        for line in (lines[0], lines[1], lines[3]):
            assert envelope.opened(json.dumps(line["receipt"]).encode(), keys)[1] in keys
            assert reader.evidence(line)
        waiting, _ = reader.waiting()
        assert (waiting.verdict_id, waiting.standing.title) == (lines[3]["id"], "Rank accented queries")
        assert reader.tallies([week_of(waiting.waiting_since)])[0]
        assert "billing/**" in reader.policy().text
        with pytest.raises(DBAPIError, match="append-only"):
            connection.execute(text("DELETE FROM ledger"))
    engine.dispose()


def test_the_inbox_the_history_and_the_recount_read_what_release_0_1_0_stored(old_database, tmp_path):
    migrate(engine := connect(old_database))
    Ledger(engine, tmp_path / "key.pem").recount()
    with engine.connect() as connection:
        reader = LedgerReader(connection, scene.REPOSITORY)
        waiting = [pull for _, pull in waiting_in(connection, [scene.REPOSITORY])]
        history = history_of(reader.verdicts(1), Store(engine).decisions(scene.REPOSITORY, 1))
        figures = figures_of(*reader.tallies([week_of(waiting[0].waiting_since)]))
    engine.dispose()
    assert [(pull.standing.agent, pull.standing.state) for pull in waiting] == [("claude", "needs approval")] * 2
    assert [(act.verb, act.by, act.subjects, act.fate) for act in history] == [
        ("Blocked", "", (), ""),
        ("Approved", "lead", ("cart/total.py",), ""),
        ("Blocked", "", (), ""),
    ]
    assert figures.overall.total == (2, (0, 2), (0, 2), (1, 2))


def test_the_jobs_that_release_0_1_0_queued_run_with_its_pins_and_approvals(github, old_database):
    with github.webhooks.held() as unsent:
        repo = scene.shop(github)
        first = scene.first_pull(repo)
        second = scene.second_pull(repo, scope("**"))  # GitHub shows no edit, so only the stored pin knows better
        command = first.comment("The command that waits in the queue.", by="lead")
        command.id = scene.COMMENT
        unsent.clear()
    with RunningApp(github, SCOPEGATE_DATABASE_URL=old_database, SCOPEGATE_SWEEP_SECONDS=10**7) as app:

        def kinds_run():
            return {kind for kind in KINDS if app.metric(f'scopegate_job_seconds_count{{kind="{kind}"}}')}

        wait_until(lambda: command.reactions and kinds_run() == KINDS, 90, "every kind of job to run")
        approved = repo.checks.latest(first.head)
        assert (approved.conclusion in PASSING, approved.summary.count("Approved by `lead`")) == (True, 2)
        assert "(`scope-widened`)" in second.wait_for_check().summary
        assert '"fault"' not in app.log
