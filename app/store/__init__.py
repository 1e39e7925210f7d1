"""The App's memory. Jobs of one repository never overlap, so reading and then writing its rows is safe."""

import time
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from scopegate.errors import GateError
from scopegate.github.pins import joined
from scopegate.github.pull import PullRequest
from scopegate.model.context import Context, Pin
from scopegate.policy.context import plain

from .database import insert
from .records import JudgedState, StoredDecision, StoredPull, StoredRepository, read_decision, read_pins, read_seen
from .tables import decisions, ended_sessions, heartbeats, pulls, repositories

CLOSED_KEPT = 90 * 86_400


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def repository(self, id: int) -> StoredRepository | None:
        """A repository, even one that the App was removed from."""
        return next(iter(self._repositories(repositories.c.id == id)), None)

    def repositories(self, installation: int | None = None) -> list[StoredRepository]:
        """The repositories that the App serves, in one installation or in all."""
        is_served = repositories.c.removed_at.is_(None)
        if installation is None:
            return self._repositories(is_served)
        return self._repositories(is_served & (repositories.c.installation == installation))

    def removed(self) -> list[StoredRepository]:
        """The repositories that the App was removed from, whose records are still kept."""
        return self._repositories(repositories.c.removed_at.is_not(None))

    def install(self, id: int, installation: int, name: str) -> None:
        """Record where a repository is. That brings back the records of a removed one."""
        self._upsert(repositories, id=id, installation=installation, name=name, removed_at=None)

    def save_branches(self, id: int, branches: tuple[str, ...]) -> None:
        self._run(repositories.update().filter_by(id=id).values(branches=branches))

    def mark_suspended(self, installation: int, is_suspended: bool) -> None:
        self._run(repositories.update().filter_by(installation=installation).values(is_suspended=is_suspended))

    def mark_removed(self, id: int, installation: int) -> bool:
        """Record that a repository has left an installation. False if that is known, or it has joined another."""
        leaving = repositories.update().filter_by(id=id, installation=installation, removed_at=None)
        return bool(self._run(leaving.values(removed_at=time.time()).returning(repositories.c.id)))

    def pull(self, repository: int, number: int) -> StoredPull:
        return next(iter(self._pulls(repository=repository, number=number)), StoredPull(number))

    def open_pulls(self, repository: int) -> list[StoredPull]:
        return self._pulls(repository=repository, state="open")

    def linking(self, installation: int, issue_url: str) -> list[tuple[StoredRepository, int]]:
        """The open pull requests that link to an issue."""
        homes = {home.id: home for home in self.repositories(installation=installation)}
        links = pulls.c.issues.contains(f" {issue_url} ", autoescape=True)
        rows = self._run(sa.select(pulls.c.repository, pulls.c.number).where(links).filter_by(state="open"))
        return [(homes[row.repository], row.number) for row in rows if row.repository in homes]

    def pins(self, pull: PullRequest) -> tuple[Pin, ...]:
        rows = self._run(sa.select(pulls.c.pins).filter_by(repository=pull.home.id, number=pull.number))
        return read_pins(rows[0].pins) if rows else ()

    def inherited_pins(self, pull: PullRequest) -> tuple[Pin, ...]:
        """The pins of earlier pull requests from its branch. A merge frees the branch's name for other work."""
        query = sa.select(pulls.c.state, pulls.c.pins).filter_by(repository=pull.home.id, source=pull.source)
        groups: list[tuple[Pin, ...]] = []
        for row in self._run(query.where(pulls.c.number < pull.number).order_by(pulls.c.number)):
            if row.state == "merged":
                groups.clear()
            else:
                groups.append(read_pins(row.pins))
        return joined(*groups)

    def successors(self, pull: PullRequest) -> list[int]:
        """The later open pull requests from its branch."""
        query = sa.select(pulls.c.number).filter_by(repository=pull.home.id, source=pull.source, state="open")
        return [row.number for row in self._run(query) if row.number > pull.number]

    def save(
        self,
        pull: PullRequest,
        known: StoredPull,
        pins: tuple[Pin, ...],
        context: Context | None = None,
        issue_urls: Collection[str] = (),
    ) -> None:
        self._upsert(
            pulls,
            **known._asdict() | {"seen": plain(known.seen)},
            repository=pull.home.id,
            source=pull.source,
            issues=f" {' '.join(issue_urls)} ",
            pins=plain(pins),
            changed_at=time.time(),
            **({"context": plain(context)} if context else {}),
        )

    def save_seen(self, repository: int, number: int, seen: JudgedState) -> None:
        self.update(repository, [number], seen=plain(seen))

    def update(self, repository: int, numbers: Collection[int], **values: object) -> None:
        if numbers:
            self._run(pulls.update().where(pulls.c.number.in_(numbers)).filter_by(repository=repository).values(values))

    def context(self, name: str, number: int) -> Any:
        """What the last verdict on a pull request was judged with, as JSON values."""
        homes = sa.select(repositories.c.id).where(sa.func.lower(repositories.c.name) == name.lower())
        query = sa.select(pulls.c.context).where(pulls.c.repository.in_(homes), pulls.c.number == number)
        rows = self._run(query.order_by(pulls.c.changed_at.desc()))  # a removed repository's name can be taken
        if not rows or not rows[0].context:
            raise GateError(f"This App has no verdict on pull request {number} of {name}.")
        return rows[0].context

    def decisions(self, repository: int, number: int) -> list[StoredDecision]:
        rows = self._run(decisions.select().filter_by(repository=repository, number=number).order_by(decisions.c.id))
        return [StoredDecision(row.key, row.login, row.trunk, read_decision(row.decision)) for row in rows]

    def record(self, repository: int, number: int, given: StoredDecision) -> None:
        self._run(
            decisions.insert().values(repository=repository, number=number, **plain(given)),
            pulls.update().filter_by(repository=repository, number=number).values(stamp=""),
        )

    def end_session(self, digest: str, until: float) -> None:
        self._upsert(ended_sessions, digest=digest, until=until)

    def has_ended(self, digest: str) -> bool:
        return bool(self._run(ended_sessions.select().filter_by(digest=digest)))

    def beat(self, name: str, at: float | None = None) -> None:
        self._upsert(heartbeats, name=name, at=at or time.time())

    def heartbeats(self) -> dict[str, float]:
        return {row.name: row.at for row in self._run(heartbeats.select())}

    def prune(self) -> None:
        """Delete the pull requests that closed long ago, with their decisions."""
        before = time.time() - CLOSED_KEPT
        old = sa.and_(pulls.c.state != "open", pulls.c.changed_at < before)
        theirs = sa.tuple_(decisions.c.repository, decisions.c.number).in_(
            sa.select(pulls.c.repository, pulls.c.number).where(old)
        )
        self._run(
            decisions.delete().where(theirs),
            pulls.delete().where(old),
            ended_sessions.delete().where(ended_sessions.c.until < time.time()),
            heartbeats.delete().where(heartbeats.c.at < before),
        )

    def _repositories(self, condition: sa.ColumnElement[bool]) -> list[StoredRepository]:
        rows = self._run(repositories.select().where(condition).order_by(repositories.c.name))
        return [
            StoredRepository(
                row.id, row.installation, row.name, tuple(row.branches or ()), row.removed_at, bool(row.is_suspended)
            )
            for row in rows
        ]

    def _pulls(self, **match: object) -> list[StoredPull]:
        query = sa.select(*(pulls.c[name] for name in StoredPull._fields)).filter_by(**match).order_by(pulls.c.number)
        return [StoredPull(*row)._replace(seen=read_seen(row.seen)) for row in self._run(query)]

    def _upsert(self, table: sa.Table, **values: Any) -> None:
        row = insert(self._engine, table).values(values)
        self._run(row.on_conflict_do_update(index_elements=table.primary_key, set_=values))

    def _run(self, *statements: sa.Executable) -> list[sa.Row[Any]]:
        """Run statements in one transaction. Returns the rows of the last."""
        with self._engine.begin() as connection:
            results = [connection.execute(statement) for statement in statements]
            return list(results[-1]) if results[-1].returns_rows else []


def erase_removed(connection: sa.Connection, repository: StoredRepository) -> bool:
    """Delete a removed repository's rows. False, with nothing deleted, if the App has returned to it since."""
    is_still_removed = repositories.c.removed_at.is_not(None) & (repositories.c.removed_at == repository.removed_at)
    if not connection.execute(
        repositories.delete().where(repositories.c.id == repository.id, is_still_removed)
    ).rowcount:
        return False
    for table in (pulls, decisions):
        connection.execute(table.delete().filter_by(repository=repository.id))
    return True
