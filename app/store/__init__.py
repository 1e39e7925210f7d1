"""The App's memory. Jobs of one repository never overlap, so reading and then writing its rows is safe."""

import time
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from scopegate.errors import GateError
from scopegate.github.pins import joined
from scopegate.github.pull import Pull
from scopegate.model.context import Context, Pin
from scopegate.policy.context import plain

from .database import insert
from .records import Given, Installed, Known, read_decision, read_pins, read_seen
from .tables import decisions, pulls, pulses, repositories

CLOSED_KEPT = 90 * 86_400


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def repositories(self, **match: int) -> list[Installed]:
        rows = self._run(repositories.select().filter_by(**match))
        return [Installed(row.id, row.installation, row.name, tuple(row.branches or ())) for row in rows]

    def install(self, id: int, installation: int, name: str, **more: Any) -> None:
        self._upsert(repositories, id=id, installation=installation, name=name, **more)

    def forget(self, repository: int) -> None:
        self._run(
            *(table.delete().filter_by(repository=repository) for table in (pulls, decisions)),
            repositories.delete().filter_by(id=repository),
        )

    def pull(self, repository: int, number: int) -> Known:
        return next(iter(self._known(repository=repository, number=number)), Known(number))

    def open_pulls(self, repository: int) -> list[Known]:
        return self._known(repository=repository, state="open")

    def linking(self, installation: int, issue_url: str) -> list[tuple[Installed, int]]:
        """The open pull requests that link to an issue."""
        homes = {home.id: home for home in self.repositories(installation=installation)}
        links = pulls.c.issues.contains(f" {issue_url} ", autoescape=True)
        rows = self._run(sa.select(pulls.c.repository, pulls.c.number).where(links).filter_by(state="open"))
        return [(homes[row.repository], row.number) for row in rows if row.repository in homes]

    def pins(self, pull: Pull) -> tuple[Pin, ...]:
        rows = self._run(sa.select(pulls.c.pins).filter_by(repository=pull.home.id, number=pull.number))
        return read_pins(rows[0].pins) if rows else ()

    def inherited_pins(self, pull: Pull) -> tuple[Pin, ...]:
        """Those of earlier pull requests from its branch. A merge frees the branch's name for other work."""
        query = sa.select(pulls.c.state, pulls.c.pins).filter_by(repository=pull.home.id, source=pull.source)
        groups: list[tuple[Pin, ...]] = []
        for row in self._run(query.where(pulls.c.number < pull.number).order_by(pulls.c.number)):
            groups = [] if row.state == "merged" else [*groups, read_pins(row.pins)]
        return joined(*groups)

    def successors(self, pull: Pull) -> list[int]:
        """The later open pull requests from its branch."""
        query = sa.select(pulls.c.number).filter_by(repository=pull.home.id, source=pull.source, state="open")
        return [row.number for row in self._run(query) if row.number > pull.number]

    def save(self, pull: Pull, known: Known, pins: tuple[Pin, ...], context: Context | None = None) -> None:
        self._upsert(
            pulls,
            **known._asdict() | {"seen": plain(known.seen)},
            repository=pull.home.id,
            source=pull.source,
            issues=f" {' '.join(issue.url or '' for issue in (context or Context()).issues)} ",
            pins=plain(pins),
            changed_at=time.time(),
            **({"context": plain(context)} if context else {}),
        )

    def update(self, repository: int, numbers: Collection[int], **values: object) -> None:
        if numbers:
            self._run(pulls.update().where(pulls.c.number.in_(numbers)).filter_by(repository=repository).values(values))

    def context(self, name: str, number: int) -> Any:
        """What the last verdict on a pull request was judged with, as JSON values."""
        homes = sa.select(repositories.c.id).where(sa.func.lower(repositories.c.name) == name.lower())
        rows = self._run(sa.select(pulls.c.context).where(pulls.c.repository.in_(homes), pulls.c.number == number))
        if not rows or not rows[0].context:
            raise GateError(f"This App has no verdict on pull request {number} of {name}.")
        return rows[0].context

    def decisions(self, repository: int, number: int) -> list[Given]:
        rows = self._run(decisions.select().filter_by(repository=repository, number=number).order_by(decisions.c.id))
        return [Given(row.key, row.login, row.trunk, read_decision(row.decision)) for row in rows]

    def record(self, repository: int, number: int, given: Given) -> None:
        self._run(
            decisions.insert().values(repository=repository, number=number, **plain(given)),
            pulls.update().filter_by(repository=repository, number=number).values(stamp=""),
        )

    def pulse(self, name: str, at: float | None = None) -> None:
        self._upsert(pulses, name=name, at=at or time.time())

    def pulses(self) -> dict[str, float]:
        return {row.name: row.at for row in self._run(pulses.select())}

    def prune(self) -> None:
        before = time.time() - CLOSED_KEPT
        old = sa.and_(pulls.c.state != "open", pulls.c.changed_at < before)
        theirs = sa.tuple_(decisions.c.repository, decisions.c.number).in_(
            sa.select(pulls.c.repository, pulls.c.number).where(old)
        )
        self._run(
            decisions.delete().where(theirs), pulls.delete().where(old), pulses.delete().where(pulses.c.at < before)
        )

    def _known(self, **match: object) -> list[Known]:
        query = sa.select(*(pulls.c[name] for name in Known._fields)).filter_by(**match).order_by(pulls.c.number)
        return [Known(*row)._replace(seen=read_seen(row.seen)) for row in self._run(query)]

    def _upsert(self, table: sa.Table, **values: Any) -> None:
        row = insert(self._engine, table).values(values)
        self._run(row.on_conflict_do_update(index_elements=table.primary_key, set_=values))

    def _run(self, *statements: sa.Executable) -> list[sa.Row[Any]]:
        """One transaction. Returns the rows of the last statement."""
        with self._engine.begin() as connection:
            results = [connection.execute(statement) for statement in statements]
            return list(results[-1]) if results[-1].returns_rows else []
