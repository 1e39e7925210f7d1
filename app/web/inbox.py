"""The inbox: every pull request that waits for a person, in all the repositories that the reader can see."""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from aiohttp import web
from sqlalchemy import Engine

from scopegate.model.credentials.masking import mask

from ..ledger.reader import OpenPull, waiting_counts, waiting_in
from .responses import html, respond
from .user_api import ReadableRepository, Visitor

PAGE_ROWS = 100
_NOBODY = "none"  # as a filter for agents


class Row(NamedTuple):
    repository: ReadableRepository
    pull: OpenPull

    @property
    def evidence(self) -> str:
        return f"/repos/{self.repository.name}/verdicts/{self.pull.verdict_id}"

    @property
    def agent(self) -> str:
        return self.pull.standing.agent or _NOBODY


class Inbox:
    def __init__(self, engine: Engine, public_url: str) -> None:
        self._engine, self._public_url = engine, public_url

    def page(self, request: web.Request, visitor: Visitor) -> web.Response:
        everything = self._waiting(visitor)
        rows = _filtered(everything, request, visitor)
        wanted = request.query.get("page", "")
        last = max(len(rows) - 1, 0) // PAGE_ROWS + 1
        number = min(max(int(wanted), 1), last) if wanted.isdecimal() and len(wanted) < 9 else 1
        return html(
            "inbox.html",
            login=visitor.login,
            listing=visitor.listing,
            rows=rows[(number - 1) * PAGE_ROWS : number * PAGE_ROWS],
            count=len(rows),
            total=len(everything),
            agents=Counter(row.agent for row in everything).most_common(),
            rules=Counter(rule for row in everything for rule in row.pull.standing.reasons).most_common(),
            chosen={name: request.query.get(name, "") for name in ("mine", "agent", "rule")},
            page=number,
            last_page=last,
            url=request.rel_url,
            now=time.time(),
        )

    def json(self, request: web.Request, visitor: Visitor) -> web.Response:
        rows = _filtered(self._waiting(visitor), request, visitor)
        listing = visitor.listing
        unseen = {"suspended": listing.suspended, "behind_single_sign_on": listing.is_behind_single_sign_on}
        document = {"version": 1, "waiting": list(map(self._as_json, rows)), **unseen}
        return respond(mask(json.dumps(document)), "application/json")

    def repositories(self, _: web.Request, visitor: Visitor) -> web.Response:
        readable = visitor.listing.repositories
        with self._engine.connect() as connection:
            waiting = waiting_counts(connection, [repository.id for repository in readable])
        ordered = sorted(readable, key=lambda repository: (-waiting[repository.id], repository.name.lower()))
        counted = [(repository.name, waiting[repository.id]) for repository in ordered]
        return html("repositories.html", login=visitor.login, listing=visitor.listing, repositories=counted)

    def _waiting(self, visitor: Visitor) -> list[Row]:
        readable = {repository.id: repository for repository in visitor.listing.repositories}
        with self._engine.connect() as connection:
            return [Row(readable[id], pull) for id, pull in waiting_in(connection, readable)]

    def _as_json(self, row: Row) -> dict[str, Any]:
        standing = row.pull.standing
        return {
            "repository": row.repository.name,
            "number": row.pull.number,
            "title": standing.title,
            "author": standing.author,
            "agent": standing.agent,
            "state": standing.state,
            "reasons": standing.reasons,
            "held_by": standing.held_by,
            "waiting_since": f"{datetime.fromtimestamp(row.pull.waiting_since or 0, UTC):%Y-%m-%dT%H:%M:%SZ}",
            "url": standing.url,
            "evidence": self._public_url + row.evidence,
        }


def _filtered(rows: Sequence[Row], request: web.Request, visitor: Visitor) -> list[Row]:
    tests: list[Callable[[Row], bool]] = []
    if agent := request.query.get("agent"):
        tests.append(lambda row: row.agent == agent)
    if rule := request.query.get("rule"):
        tests.append(lambda row: rule in row.pull.standing.reasons)
    if request.query.get("mine"):
        tests.append(lambda row: _may_clear(visitor, row))
    return [row for row in rows if all(test(row) for test in tests)]


def _may_clear(visitor: Visitor, row: Row) -> bool:
    """Whether the visitor may approve one of its findings or, where approval will not do, override."""
    standing, repository = row.pull.standing, row.repository
    login = visitor.login.lower()
    if not repository.can_write or standing.held_by or login in (standing.barred.lower(), *standing.requesters):
        return False
    if any(login not in approved and (not who or visitor.is_among(who)) for who, approved in standing.needed):
        return True
    if standing.mark == "review":
        return standing.approvers is None or visitor.is_among(standing.approvers)
    return repository.is_admin or visitor.is_among(standing.overriders)
