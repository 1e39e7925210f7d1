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
from scopegate.record.pull import Counts, PullHistory, week_of
from scopegate.record.result import RecordedVerdict

from ..store.database import insert
from . import lines
from .entry import PendingEntry
from .reader import EVIDENCE_VERSION, LedgerReader, waiting_in
from .recount import recounted, with_agent
from .signing_key import signing_key
from .tables import erasures, evidence_pages, latest_verdicts, ledger, policies, public_keys, tallies

EVIDENCE_DAYS = 90
_MERGED = {"open": None, "closed": False, "merged": True}
_PULL, _RESULT = TypeAdapter(PullHistory), TypeAdapter(RecordedVerdict)


class Ledger:
    """Writes to the ledger, and signs each verdict."""

    def __init__(self, engine: Engine, key_file: Path) -> None:
        self.engine, self._key = engine, signing_key(key_file)
        public = self._key.public_key()
        with engine.begin() as connection:  # keys are never withdrawn, so old receipts verify after a rotation
            row = {"id": key_id(public), "pem": as_pem(public), "at": time.time()}
            connection.execute(insert(connection, public_keys).on_conflict_do_nothing(), row)

    def record(
        self,
        repository_id: int,
        repository: str,
        entry: PendingEntry,
        merge_group: bool = False,
        at: float | None = None,
    ) -> str:
        """Enter a verdict, unless it repeats its pull request's last. Returns the path of its evidence page."""
        number = entry["statement"]["predicate"]["context"]["number"]
        occasion = lines.Occasion(repository_id, repository, number, at or time.time(), merge_group)
        with self.engine.begin() as connection:
            if merge_group or not number:
                id = self._append(connection, occasion, entry)
            else:
                id = self._advance(connection, occasion, number, entry)
        return f"/repos/{repository}/verdicts/{id}"

    def close(self, repository_id: int, number: int, merged: bool) -> None:
        """Record how a pull request ended. A merge is final."""
        with self.engine.begin() as connection:
            row = _lock_row(connection, repository_id, number)
            if row.state != "merged":
                record = _update_tallies(connection, row, _track_record(row), merged)
                values = {"state": "merged" if merged else "closed", "waiting_since": None, "course": record}
                connection.execute(update(latest_verdicts).where(_is_row(row)).values(values))

    def waiting_on_errors(self, repository_id: int) -> set[int]:
        """The pull requests that wait because they could not be evaluated. The store may never have seen them."""
        with self.engine.connect() as connection:
            return {pull.number for _, pull in waiting_in(connection, [repository_id]) if pull.standing.mark == "error"}

    def recount(self) -> None:
        """Count again each track record that a migration has marked. Several servers may do so at once."""
        marked = select(latest_verdicts.c.repository_id, latest_verdicts.c.number).filter_by(needs_recount=True)
        with self.engine.connect() as connection:
            pulls = connection.execute(marked).all()
        for repository_id, number in pulls:
            with self.engine.begin() as connection:
                row = _lock_row(connection, repository_id, number)
                pull = recounted(_track_record(row), LedgerReader(connection, repository_id).verdicts(number))
                record = _update_tallies(connection, row, pull, _MERGED[row.state])
                values = {"course": record, "standing": with_agent(row.standing, pull), "needs_recount": None}
                connection.execute(update(latest_verdicts).where(_is_row(row)).values(values))

    def prune(self) -> None:
        """Delete old evidence, since it holds lines of code. Receipts are kept for good."""
        in_use = select(latest_verdicts.c.verdict_id).where(
            latest_verdicts.c.state == "open", latest_verdicts.c.verdict_id.is_not(None)
        )
        is_old = evidence_pages.c.at < time.time() - EVIDENCE_DAYS * 86_400
        with self.engine.begin() as connection:
            connection.execute(delete(evidence_pages).where(is_old, evidence_pages.c.id.not_in(in_use)))

    def _append(self, connection: Connection, occasion: lines.Occasion, entry: PendingEntry) -> str:
        """Write a verdict, its approvals and its evidence. Returns its id."""
        verdict = lines.verdict_row(occasion, entry["statement"], self._key)
        approvals = lines.approval_rows(occasion, entry["statement"]["predicate"])
        connection.execute(insert(connection, ledger).on_conflict_do_nothing(), [*approvals, verdict])
        row = {"id": verdict["id"], "at": occasion.at, "content": pack_evidence(entry)}
        connection.execute(insert(connection, evidence_pages).on_conflict_do_nothing(), row)
        return str(verdict["id"])

    def _advance(self, connection: Connection, occasion: lines.Occasion, number: int, entry: PendingEntry) -> str:
        """Append a pull request's verdict if it is new, and make it the latest. Returns the latest one's id."""
        row = _lock_row(connection, occasion.repository_id, number)
        fingerprint = lines.repeat_key(entry["statement"])
        is_repeat = row.fingerprint == fingerprint and row.state != "closed"
        id = str(row.verdict_id) if is_repeat else self._append(connection, occasion, entry)
        if row.state != "merged":
            values = {  # a repeat too may wait anew, for another pull request on its commit
                "state": "open",
                "verdict_id": id,
                "fingerprint": fingerprint,
                "waiting_since": (row.waiting_since or occasion.at) if entry["waits"] else None,
                "collides": bool(entry["standing"]["collides"]),
                "standing": json_of(entry["standing"]),
            }
            if not is_repeat:
                record = record_after(_track_record(row), entry, occasion.at)
                values["course"] = _update_tallies(connection, row, record, merged=None)
            connection.execute(update(latest_verdicts).where(_is_row(row)).values(values))
        if entry["policy"] is not None:
            policy = {"content": base64.b64decode(entry["policy"]), "path": entry["policy_path"]}
            statement = insert(connection, policies).values(repository_id=occasion.repository_id, **policy)
            connection.execute(statement.on_conflict_do_update(index_elements=["repository_id"], set_=policy))
        return id


def erase_ledger(connection: Connection, repository_id: int) -> None:
    """Erase a repository's entries, evidence and track record. Nothing else deletes from the ledger."""
    entered = select(ledger.c.id).where(ledger.c.repository_id == repository_id)
    connection.execute(delete(evidence_pages).where(evidence_pages.c.id.in_(entered)))
    connection.execute(insert(connection, erasures).values(repository_id=repository_id))
    for table in (ledger, latest_verdicts, tallies, policies, erasures):
        connection.execute(delete(table).where(table.c.repository_id == repository_id))


def _is_row(row: Row[Any]) -> ColumnElement[bool]:
    return and_(latest_verdicts.c.repository_id == row.repository_id, latest_verdicts.c.number == row.number)


def _lock_row(connection: Connection, repository_id: int, number: int) -> Row[Any]:
    """The pull request's row, held until the transaction ends. An upsert takes the lock on either database."""
    statement = insert(connection, latest_verdicts).values(repository_id=repository_id, number=number, state="open")
    statement = statement.on_conflict_do_update(index_elements=["repository_id", "number"], set_={"number": number})
    return connection.execute(statement.returning(latest_verdicts)).one()


def _track_record(row: Row[Any]) -> PullHistory | None:
    return _PULL.validate_json(row.course) if row.course else None


def _update_tallies(connection: Connection, row: Row[Any], pull: PullHistory | None, merged: bool | None) -> str | None:
    """Replace the row's share of the tallies by that of `pull`. Returns its track record, to store."""
    if not pull:
        return None
    pull, before = pull._replace(merged=merged), _track_record(row)
    change = pull.tally()
    change.subtract(before.tally() if before else ())
    add_tallies(connection, row.repository_id, pull.week, change)
    return json_of(pull)


def record_after(pull: PullHistory | None, entry: PendingEntry, at: float) -> PullHistory | None:
    """A pull request's track record after one more verdict. An error changes nothing, unless it is overridden."""
    if not entry["result"]:
        return pull
    result = _RESULT.validate_python(entry["result"])
    is_error = bool(entry["statement"]["predicate"]["error"])
    return (pull or PullHistory(week_of(at), result)).after(result, is_error)


def pack_evidence(entry: PendingEntry) -> bytes:
    return zlib.compress(json_of({"version": EVIDENCE_VERSION, "dossier": entry["dossier"]}).encode())


def json_of(value: object) -> str:
    return json.dumps(plain(value))


def add_tallies(connection: Connection, repository_id: int, week: int, change: Counts) -> None:
    rows = [
        {"repository_id": repository_id, "week": week, "digest": digest(*key), "key": json.dumps(key), "total": count}
        for key, count in sorted(change.items())  # one order everywhere, so that no two writers deadlock
        if count
    ]
    statement = insert(connection, tallies)
    summed = {"total": tallies.c.total + statement.excluded.total}
    if rows:
        connection.execute(statement.on_conflict_do_update(index_elements=tallies.primary_key, set_=summed), rows)
