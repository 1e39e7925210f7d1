"""Read the ledger for the pages. All that concerns one repository goes through a reader bound to it."""

import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Engine, func, select

from scopegate.record.pull import Counts
from scopegate.report.html.views import EvidencePage

from .tables import evidence_pages, latest_verdicts, ledger, policies, public_keys, tallies
from .writer import EVIDENCE_VERSION

_MOST_WAITING = 100
_MOST_FAILURES = 5
_EVIDENCE = TypeAdapter(EvidencePage)


class OpenPull(NamedTuple):
    number: int
    verdict_id: str
    waiting_since: float | None
    standing: dict[str, Any]


class LedgerReader:
    def __init__(self, connection: Connection, repository_id: int) -> None:
        self._connection, self._id = connection, repository_id

    def line(self, id: str) -> dict[str, Any] | None:
        """A verdict's entry."""
        return next(iter(self._lines((ledger.c.id == id) & ledger.c.outcome.is_not(None), 1)), None)

    def history(self, number: int, most: int) -> list[dict[str, Any]]:
        """A pull request's latest entries, newest first."""
        return self._lines(ledger.c.number == number, most)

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
            for other in pull.standing["collides"]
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

    def policy(self) -> bytes:
        """The policy of the latest verdict."""
        return self._connection.scalar(select(policies.c.content).where(policies.c.repository_id == self._id)) or b""

    def _lines(self, condition: ColumnElement[bool], most: int) -> list[dict[str, Any]]:
        query = select(ledger.c.line).where(ledger.c.repository_id == self._id, condition)
        return list(map(json.loads, self._connection.scalars(query.order_by(ledger.c.position.desc()).limit(most))))

    def _open(self, condition: ColumnElement[bool], most: int | None = None) -> list[OpenPull]:
        query = (
            select(
                latest_verdicts.c.number,
                latest_verdicts.c.verdict_id,
                latest_verdicts.c.waiting_since,
                latest_verdicts.c.standing,
            )
            .where(latest_verdicts.c.repository_id == self._id, latest_verdicts.c.state == "open", condition)
            .order_by(latest_verdicts.c.waiting_since, latest_verdicts.c.number)
        )
        rows = self._connection.execute(query.limit(most))
        return [OpenPull(number, id, since, json.loads(standing)) for number, id, since, standing in rows]


def waiting_counts(connection: Connection, repository_ids: Collection[int]) -> Counter[int]:
    query = (
        select(latest_verdicts.c.repository_id, func.count())
        .where(latest_verdicts.c.repository_id.in_(repository_ids), latest_verdicts.c.state == "open")
        .where(latest_verdicts.c.waiting_since.is_not(None))
    )
    return Counter(dict(connection.execute(query.group_by(latest_verdicts.c.repository_id)).tuples().all()))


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
