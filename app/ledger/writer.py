"""Enter verdicts in the ledger, and keep the track record in step with them."""

import base64
import json
import time
import zlib
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Engine, Row, and_, delete, select, update

from scopegate.codes import digest
from scopegate.policy.context import plain
from scopegate.receipt.envelope import as_pem, key_id
from scopegate.record.pull import Pull, Tally, week_of
from scopegate.record.result import Result

from ..store.database import insert
from . import lines
from .entry import Entry
from .signing_key import signing_key
from .tables import courses, dossiers, erasures, ledger, policies, public_keys, tallies

DOSSIER_VERSION = 1
DOSSIER_DAYS = 90
_PULL, _RESULT = TypeAdapter(Pull), TypeAdapter(Result)


class Ledger:
    def __init__(self, engine: Engine, key_file: Path) -> None:
        self.engine, self._key = engine, signing_key(key_file)
        public = self._key.public_key()
        with engine.begin() as connection:  # keys are never withdrawn, so old receipts verify after a rotation
            row = {"id": key_id(public), "pem": as_pem(public), "at": time.time()}
            connection.execute(insert(connection, public_keys).on_conflict_do_nothing(), row)

    def record(
        self, repository_id: int, repository: str, entry: Entry, merge_group: bool = False, at: float | None = None
    ) -> str:
        """Returns the path of the evidence page. A pull request's verdict is not entered twice running."""
        number = entry["statement"]["predicate"]["context"]["number"]
        occasion = lines.Occasion(repository_id, repository, number, at or time.time(), merge_group)
        with self.engine.begin() as connection:
            if merge_group or not number:
                id = self._append(connection, occasion, entry)
            else:
                id = self._advance(connection, occasion, number, entry)
        return f"/repos/{repository}/verdicts/{id}"

    def close(self, repository_id: int, number: int, merged: bool) -> None:
        with self.engine.begin() as connection:
            row = _locked(connection, repository_id, number)
            if row.state != "merged":
                course = _moved(connection, row, _course(row), merged)
                values = {"state": "merged" if merged else "closed", "waiting_since": None, "course": course}
                connection.execute(update(courses).where(_same(row)).values(values))

    def prune(self) -> None:
        """Evidence holds lines of code, so it is not kept for good. Receipts are."""
        in_use = select(courses.c.verdict_id).where(courses.c.state == "open", courses.c.verdict_id.is_not(None))
        is_old = dossiers.c.at < time.time() - DOSSIER_DAYS * 86_400
        with self.engine.begin() as connection:
            connection.execute(delete(dossiers).where(is_old, dossiers.c.id.not_in(in_use)))

    def _append(self, connection: Connection, occasion: lines.Occasion, entry: Entry) -> str:
        verdict = lines.verdict_row(occasion, entry["statement"], self._key)
        consents = lines.consent_rows(occasion, entry["statement"]["predicate"])
        connection.execute(insert(connection, ledger).on_conflict_do_nothing(), [*consents, verdict])
        row = {"id": verdict["id"], "at": occasion.at, "content": packed(entry)}
        connection.execute(insert(connection, dossiers).on_conflict_do_nothing(), row)
        return str(verdict["id"])

    def _advance(self, connection: Connection, occasion: lines.Occasion, number: int, entry: Entry) -> str:
        row, fingerprint = _locked(connection, occasion.repository_id, number), lines.gist(entry["statement"])
        if row.fingerprint == fingerprint and row.state != "closed":
            return str(row.verdict_id)
        id = self._append(connection, occasion, entry)
        if row.state != "merged":
            values = {
                "state": "open",
                "verdict_id": id,
                "fingerprint": fingerprint,
                "waiting_since": (row.waiting_since or occasion.at) if entry["waits"] else None,
                "collides": bool(entry["standing"]["collides"]),
                "standing": text_of(entry["standing"]),
                "course": _moved(connection, row, advanced(_course(row), entry, occasion.at), merged=None),
            }
            connection.execute(update(courses).where(_same(row)).values(values))
        if entry["policy"] is not None:
            policy = {"content": base64.b64decode(entry["policy"])}
            statement = insert(connection, policies).values(repository_id=occasion.repository_id, **policy)
            connection.execute(statement.on_conflict_do_update(index_elements=["repository_id"], set_=policy))
        return id


def erase_ledger(connection: Connection, repository_id: int) -> None:
    """Erase a repository's entries, evidence and track record. Nothing else deletes from the ledger."""
    entered = select(ledger.c.id).where(ledger.c.repository_id == repository_id)
    connection.execute(delete(dossiers).where(dossiers.c.id.in_(entered)))
    connection.execute(insert(connection, erasures).values(repository_id=repository_id))
    for table in (ledger, courses, tallies, policies, erasures):
        connection.execute(delete(table).where(table.c.repository_id == repository_id))


def _same(row: Row[Any]) -> ColumnElement[bool]:
    return and_(courses.c.repository_id == row.repository_id, courses.c.number == row.number)


def _locked(connection: Connection, repository_id: int, number: int) -> Row[Any]:
    """The pull request's row, held until the transaction ends. An upsert takes the lock on either database."""
    statement = insert(connection, courses).values(repository_id=repository_id, number=number, state="open")
    statement = statement.on_conflict_do_update(index_elements=["repository_id", "number"], set_={"number": number})
    return connection.execute(statement.returning(courses)).one()


def _course(row: Row[Any]) -> Pull | None:
    return _PULL.validate_json(row.course) if row.course else None


def _moved(connection: Connection, row: Row[Any], pull: Pull | None, merged: bool | None) -> str | None:
    """Bring the tallies from the row's course to this one. Returns the course, to store."""
    if not pull:
        return None
    pull, before = pull._replace(merged=merged), _course(row)
    change = pull.tally()
    change.subtract(before.tally() if before else ())
    add(connection, row.repository_id, pull.week, change)
    return text_of(pull)


def advanced(pull: Pull | None, entry: Entry, at: float) -> Pull | None:
    """An error is not a push, so it leaves the course as it was."""
    if not entry["result"]:
        return pull
    result = _RESULT.validate_python(entry["result"])
    return (pull or Pull(week_of(at), result)).after(result)


def packed(entry: Entry) -> bytes:
    return zlib.compress(text_of({"version": DOSSIER_VERSION, "dossier": entry["dossier"]}).encode())


def text_of(value: object) -> str:
    return json.dumps(plain(value))


def add(connection: Connection, repository_id: int, week: int, change: Tally) -> None:
    rows = [
        {"repository_id": repository_id, "week": week, "digest": digest(*key), "key": json.dumps(key), "total": count}
        for key, count in sorted(change.items())  # one order everywhere, so that no two writers deadlock
        if count
    ]
    statement = insert(connection, tallies)
    summed = {"total": tallies.c.total + statement.excluded.total}
    if rows:
        connection.execute(statement.on_conflict_do_update(index_elements=tallies.primary_key, set_=summed), rows)
