"""What one release stored, another must read. The names and shapes here are frozen: add to them, never change them."""

import json
import sqlite3
from contextlib import closing

from dbos import DBOSClient, DBOSPortableJSONSerializer

from scopegate_app.store.database import connect
from tests.app.running import codes, drifting
from tests.repo import scope

NEWER = {"from_a_newer_release": 1}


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
