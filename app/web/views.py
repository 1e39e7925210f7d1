"""The pages, for a reader whose access is already proved."""

import json
import time
from collections.abc import Callable
from functools import cache

from aiohttp import web
from sqlalchemy import Engine

from scopegate.model.policy import Policy, PolicySource
from scopegate.policy.load import PolicyError, load_policy
from scopegate.record.figures import figures_of
from scopegate.record.proposals import LEAST_SAMPLE, Proposer
from scopegate.record.pull import WEEK, week_of

from ..ledger.history import history_of
from ..ledger.reader import LedgerReader, published_keys, waiting_counts
from ..ledger.writer import EVIDENCE_DAYS
from ..store import Store
from .responses import html, message, not_found, respond
from .user_api import ReadableRepository

Health = Callable[[], tuple[int, float | None]]  # the depth of the queue, and the time of the last sweep
_PERIODS = {"4": 4, "12": 12, "26": 26}
_MOST_VERDICTS = 500
_MOST_COLLISIONS = 50


class Views:
    def __init__(self, engine: Engine, health: Health) -> None:
        self._engine, self._store, self._health = engine, Store(engine), health

    def keys(self, _: web.Request) -> web.Response:
        """The public keys of receipts: the one page that is open to all."""
        with self._engine.connect() as connection:
            return respond(published_keys(connection), "text/plain")

    def dashboard(self, request: web.Request, login: str, repository: ReadableRepository) -> web.Response:
        now = time.time()
        queue_depth, last_sweep = self._health()
        period = _PERIODS.get(request.query.get("weeks", ""), 12)
        weeks = [week_of(now) - ago * WEEK for ago in reversed(range(period))]
        with self._engine.connect() as connection:
            reader = LedgerReader(connection, repository.id)
            total, weekly = reader.tallies(weeks)
            failure_count, failures = reader.failures(weeks[0])
            waiting, collisions, policy = reader.waiting(), reader.collisions(), reader.policy()
            waiting_count = waiting_counts(connection, [repository.id])[repository.id]
            proposals = Proposer(policy.text, _loaded, cache(reader.track_records)).proposals(total)
            is_new = reader.is_empty()
        stored = self._store.repository(repository.id)
        return html(
            "dashboard.html",
            login=login,
            repository=repository.name,
            now=now,
            periods=_PERIODS.values(),
            waiting=waiting,
            waiting_count=waiting_count,
            collisions=collisions[:_MOST_COLLISIONS],
            collision_count=len(collisions),
            figures=figures_of(total, weekly),
            proposals=proposals,
            policy=policy,
            is_new=is_new,
            is_suspended=stored and stored.is_suspended,
            least_sample=LEAST_SAMPLE,
            queue_depth=queue_depth,
            last_sweep=last_sweep,
            failure_count=failure_count,
            failures=failures,
        )

    def verdict(self, request: web.Request, login: str, repository: ReadableRepository) -> web.Response:
        with self._engine.connect() as connection:
            reader = LedgerReader(connection, repository.id)
            if not (line := reader.line(request.match_info["id"])):
                return not_found(login)
            evidence = reader.evidence(line)
            verdicts = reader.verdicts(line["pull"], _MOST_VERDICTS + 1) if line["pull"] else []
        if not evidence:
            text = f"The verdict was: {line['verdict']}. Evidence is kept for {EVIDENCE_DAYS} days, receipts for good."
            return message(410, "This evidence is gone", text, "Signed receipt", f"{request.path}/receipt", login)
        return html(
            "verdict.html",
            login=login,
            repository=repository.name,
            line=line,
            evidence=evidence,
            history=history_of(verdicts[-_MOST_VERDICTS:], self._store.decisions(repository.id, line["pull"] or 0)),
            has_older_history=len(verdicts) > _MOST_VERDICTS,
        )

    def receipt(self, request: web.Request, login: str, repository: ReadableRepository) -> web.Response:
        with self._engine.connect() as connection:
            line = LedgerReader(connection, repository.id).line(request.match_info["id"])
        if not line:
            return not_found(login)
        saved_as = {"Content-Disposition": 'attachment; filename="receipt.json"'}
        return respond(json.dumps(line["receipt"], separators=(",", ":")), "application/json", 200, **saved_as)


def _loaded(text: str) -> Policy | None:
    try:
        return load_policy(PolicySource(text.encode()))
    except PolicyError:
        return None
