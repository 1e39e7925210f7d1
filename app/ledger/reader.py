"""Read the ledger for the pages. All that concerns one repository goes through a reader bound to it."""

import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Engine, func, select

from scopegate.git.diff import decode, decode_utf16
from scopegate.record.pull import Counts, PullHistory
from scopegate.report.html.views import EvidencePage

from ..store.records import restored
from .standing import Standing
from .tables import evidence_pages, latest_verdicts, ledger, policies, public_keys, tallies

EVIDENCE_VERSION = 1
_MOST_WAITING = 100
_MOST_FAILURES = 5
_MOST_REPLAYED = 500
_EVIDENCE, _PULL = TypeAdapter(EvidencePage), TypeAdapter(PullHistory)
_OPEN_PULL = [latest_verdicts.c[name] for name in ("number", "verdict_id", "waiting_since", "standing")]


class OpenPull(NamedTuple):
    number: int
    verdict_id: str
    waiting_since: float | None
    standing: Standing

    @classmethod
    def of(cls, number: int, verdict_id: str, waiting_since: float | None, standing: str) -> "OpenPull":
        return cls(number, verdict_id, waiting_since, restored(Standing, json.loads(standing)))


class StoredPolicy(NamedTuple):
    """`path` is None where its text must not be shown."""

    text: str = ""
    path: str | None = None


class LedgerReader:
    def __init__(self, connection: Connection, repository_id: int) -> None:
        self._connection, self._id = connection, repository_id

    def line(self, id: str) -> dict[str, Any] | None:
        """A verdict's entry."""
        return next(iter(self._lines((ledger.c.id == id) & ledger.c.outcome.is_not(None), 1)), None)

    def verdicts(self, number: int, most: int | None = None) -> list[dict[str, Any]]:
        """The entries of a pull request's latest verdicts, oldest first."""
        return self._lines((ledger.c.number == number) & ledger.c.outcome.is_not(None), most)[::-1]

    def is_empty(self) -> bool:
        return not self._connection.scalar(select(ledger.c.id).where(ledger.c.repository_id == self._id).limit(1))

    def evidence(self, line: dict[str, Any]) -> EvidencePage | None:
        content = self._connection.scalar(select(evidence_pages.c.content).where(evidence_pages.c.id == line["id"]))
        stored = json.loads(zlib.decompress(content)) if content else {}
        return _EVIDENCE.validate_python(stored["dossier"]) if stored.get("version") == EVIDENCE_VERSION else None

    def waiting(self) -> list[OpenPull]:
        """The open pull requests that have waited longest for a person."""
        return self._open(latest_verdicts.c.waiting_since.is_not(None), _MOST_WAITING)

    def collisions(self) -> list[tuple[OpenPull, OpenPull]]:
        """Each pair of open pull requests that collide, newest first."""
        pairs = {
            (min(pull.number, other), max(pull.number, other))
            for pull in self._open(latest_verdicts.c.collides)
            for other in pull.standing.collides
        }
        numbers = {number for pair in pairs for number in pair}
        pulls = {pull.number: pull for pull in self._open(latest_verdicts.c.number.in_(numbers))}
        return [
            (pulls[one], pulls[other]) for one, other in sorted(pairs, reverse=True) if {one, other} <= pulls.keys()
        ]

    def failures(self, since: float) -> tuple[int, list[dict[str, Any]]]:
        """How many evaluations failed, and the latest few."""
        failed = (ledger.c.repository_id == self._id) & (ledger.c.outcome == "error") & (ledger.c.at >= since)
        latest = select(ledger.c.line).where(failed).order_by(ledger.c.at.desc()).limit(_MOST_FAILURES)
        count = self._connection.scalar(select(func.count()).where(failed)) or 0
        return count, [json.loads(line) for line in self._connection.scalars(latest)]

    def tallies(self, weeks: Sequence[int]) -> tuple[Counts, dict[int, Counts]]:
        """The tallies of all these weeks together, and the topic "task" for each week."""
        within = (tallies.c.repository_id == self._id) & tallies.c.week.between(weeks[0], weeks[-1])
        sums = select(tallies.c.key, func.sum(tallies.c.total)).where(within).group_by(tallies.c.key)
        rows = self._connection.execute(sums).all()
        keys = {key: tuple(json.loads(key)) for key, _ in rows}
        weekly: dict[int, Counts] = {week: Counter() for week in weeks}
        tasks = select(tallies.c.week, tallies.c.key, tallies.c.total).where(within, tallies.c.key.like('["task"%'))
        for week, key, total in self._connection.execute(tasks).all():
            if key in keys:  # a verdict may have arrived between the two queries
                weekly[week][keys[key]] = total
        return Counter({keys[key]: total for key, total in rows}), weekly

    def policy(self) -> StoredPolicy:
        """The policy of the latest verdict."""
        row = self._connection.execute(select(policies).where(policies.c.repository_id == self._id)).first()
        if not row:
            return StoredPolicy()
        return StoredPolicy(decode_utf16(row.content) or decode(row.content) or "", row.path)

    def track_records(self) -> list[PullHistory]:
        """What became of the latest pull requests."""
        query = select(latest_verdicts.c.course).filter_by(repository_id=self._id).where(latest_verdicts.c.course != "")
        latest = query.order_by(latest_verdicts.c.number.desc()).limit(_MOST_REPLAYED)
        return list(map(_PULL.validate_json, self._connection.scalars(latest)))

    def _lines(self, condition: ColumnElement[bool], most: int | None) -> list[dict[str, Any]]:
        query = select(ledger.c.line).where(ledger.c.repository_id == self._id, condition)
        return list(map(json.loads, self._connection.scalars(query.order_by(ledger.c.position.desc()).limit(most))))

    def _open(self, condition: ColumnElement[bool], most: int | None = None) -> list[OpenPull]:
        query = (
            select(*_OPEN_PULL)
            .where(latest_verdicts.c.repository_id == self._id, latest_verdicts.c.state == "open", condition)
            .order_by(latest_verdicts.c.waiting_since, latest_verdicts.c.number)
        )
        return [OpenPull.of(*row) for row in self._connection.execute(query.limit(most))]


def waiting_in(connection: Connection, repository_ids: Collection[int]) -> list[tuple[int, OpenPull]]:
    """The pull requests that wait in some repositories, each after its repository's id, the oldest first."""
    query = select(latest_verdicts.c.repository_id, *_OPEN_PULL).where(_waits_in(repository_ids))
    rows = connection.execute(query.order_by(latest_verdicts.c.waiting_since, latest_verdicts.c.number))
    return [(id, OpenPull.of(*rest)) for id, *rest in rows]


def waiting_counts(connection: Connection, repository_ids: Collection[int]) -> Counter[int]:
    query = select(latest_verdicts.c.repository_id, func.count()).where(_waits_in(repository_ids))
    return Counter(dict(connection.execute(query.group_by(latest_verdicts.c.repository_id)).tuples().all()))


def _waits_in(repository_ids: Collection[int]) -> ColumnElement[bool]:
    is_waiting = (latest_verdicts.c.state == "open") & latest_verdicts.c.waiting_since.is_not(None)
    return latest_verdicts.c.repository_id.in_(list(repository_ids)) & is_waiting


def published_keys(connection: Connection) -> str:
    rows = connection.execute(select(public_keys.c.id, public_keys.c.pem).order_by(public_keys.c.at))
    return "\n".join(f"Key id: {id}\n{pem}" for id, pem in rows)


def exported(engine: Engine) -> Iterator[str]:
    """The whole ledger in order, a batch at a time, so that a slow reader of the output holds no lock."""
    position = 0
    while True:
        batch = select(ledger.c.position, ledger.c.line).where(ledger.c.position > position)
        with engine.connect() as connection:
            rows = connection.execute(batch.order_by(ledger.c.position).limit(500)).all()
        if not rows:
            return
        yield from (row.line for row in rows)
        position = rows[-1].position
