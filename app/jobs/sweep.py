"""The periodic sweep: survey every installation, ask again for the deliveries that failed, and erase what is due."""

import time
from collections.abc import Collection
from datetime import datetime

from scopegate.github.client import Client, GitHubError, Json, path

from .. import logs, retention
from ..events import COMMAND_EVENTS, may_matter
from ..job import ReconcileJob, SweepJob
from .context import JobContext
from .installation import list_repositories

_KEPT_BY_GITHUB = 3 * 86_400
_OVERLAP = 300  # a delivery can be listed some minutes late
_MOST_REDELIVERIES = 100
_MOST_LISTED = 10_000  # three busy days would outlast the job's time limit, at every sweep
_REFUSED_FOR_GOOD = (400, 413)


def sweep(ctx: JobContext, job: SweepJob) -> None:
    listed = {item["id"]: item for item in ctx.tokens.app.each("/app/installations")}
    gone = {home.installation for home in ctx.store.repositories()} - set(listed)
    active = {id for id, item in listed.items() if _has_repositories(item)}
    for id, item in listed.items():
        if item.get("suspended_at"):  # its event may be lost. Reconciling an active one lifts the mark
            ctx.store.mark_suspended(id, True)
    ctx.jobs += [ReconcileJob(installation=id, turn=job.turn, background=True) for id in sorted(active | gone)]
    _ask_for_failed_deliveries(ctx)
    ctx.services.ledger.prune()
    _erase_expired(ctx, active)
    ctx.store.beat("sweep")


def _has_repositories(installation: Json) -> bool:
    """Whether an installation can reach any repository. One on an enterprise cannot."""
    return not installation.get("suspended_at") and installation.get("target_type") != "Enterprise"


def _ask_for_failed_deliveries(ctx: JobContext) -> None:
    app, started = ctx.tokens.app, time.time()
    since = max(ctx.store.heartbeats().get("deliveries", 0) - _OVERLAP, started - _KEPT_BY_GITHUB)
    failed = [item for item in failed_deliveries(app, since) if item["status_code"] not in _REFUSED_FOR_GOOD]
    failed.sort(key=lambda item: item["event"] not in COMMAND_EVENTS)  # a survey makes up for any other event
    now, later = failed[:_MOST_REDELIVERIES], failed[_MOST_REDELIVERIES:]
    for delivery in now:
        _redeliver(app, delivery["id"])
    if now:
        logs.warning("deliveries asked for again", count=len(now), left=len(later))
    if not later:
        ctx.store.beat("deliveries", started)


def failed_deliveries(app: Client, since: float) -> list[Json]:
    """The last attempt at each event that may matter and never arrived, oldest first."""
    failed: dict[str, Json] = {}
    arrived = set()
    for count, attempt in enumerate(app.each("/app/hook/deliveries")):
        if datetime.fromisoformat(attempt["delivered_at"]).timestamp() < since:
            break
        if count == _MOST_LISTED:
            logs.warning("older deliveries not examined", examined=count, before=attempt["delivered_at"])
            break
        if 200 <= attempt["status_code"] < 300:
            arrived.add(attempt["guid"])
        elif may_matter(attempt["event"], attempt["action"]):
            failed.setdefault(attempt["guid"], attempt)
    return [attempt for guid, attempt in reversed(failed.items()) if guid not in arrived]


def _redeliver(app: Client, delivery: int) -> None:
    try:
        app.send("POST", path("app", "hook", "deliveries", delivery, "attempts"))
    except GitHubError as error:
        if error.status not in (400, 404, 422):  # too old by now
            raise


def _erase_expired(ctx: JobContext, installations: Collection[int]) -> None:
    """Erase the removed repositories whose time is up, unless the App returned to one while the server was down."""
    expired = [home for home in ctx.store.removed() if retention.erased_at(home) < time.time()]
    if not expired:
        return
    installed: set[int] = set()
    for installation in installations:
        ctx.tokens.discard(installation)
        installed.update(home["id"] for home in list_repositories(ctx, installation) or ())
    for home in expired:
        if home.id not in installed and retention.erase(ctx.services.engine, home):
            logs.info("repository erased", repository=home.name)
