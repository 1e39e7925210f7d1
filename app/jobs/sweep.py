"""The periodic sweep: survey every installation, and ask again for the deliveries that failed."""

import time
from datetime import datetime

from scopegate.github.client import Client, GitHubError, path

from .. import logs
from ..events import may_matter
from ..job import Job
from .site import Site

_KEPT_BY_GITHUB = 3 * 86_400
_OVERLAP = 300  # a delivery can be listed some minutes late
_MOST_REDELIVERIES = 100


def sweep(site: Site) -> None:
    app, started = site.tokens.app, time.time()
    listed = {item["id"]: item for item in app.each("/app/installations")}
    gone = {home.installation for home in site.store.repositories()} - set(listed)
    active = {id for id, item in listed.items() if not item.get("suspended_at")}
    site.jobs += [Job("installation", id, number=site.job.number, background=True) for id in sorted(active | gone)]
    since = max(site.store.pulses().get("deliveries", 0) - _OVERLAP, started - _KEPT_BY_GITHUB)
    failed = failed_deliveries(app, since)
    for delivery in failed[:_MOST_REDELIVERIES]:
        _redeliver(app, delivery)
    if failed:
        logs.warning("deliveries asked for again", count=len(failed[:_MOST_REDELIVERIES]))
    if len(failed) <= _MOST_REDELIVERIES:
        site.store.pulse("deliveries", started)
    site.services.ledger.prune()
    site.store.pulse("sweep")


def failed_deliveries(app: Client, since: float) -> list[int]:
    """An attempt at each event that may matter and never arrived, oldest first."""
    failed: dict[str, int] = {}
    arrived = set()
    for attempt in app.each("/app/hook/deliveries"):
        if datetime.fromisoformat(attempt["delivered_at"]).timestamp() < since:
            break
        if 200 <= attempt["status_code"] < 300:
            arrived.add(attempt["guid"])
        elif may_matter(attempt["event"], attempt["action"]):
            failed.setdefault(attempt["guid"], attempt["id"])
    return [id for guid, id in reversed(failed.items()) if guid not in arrived]


def _redeliver(app: Client, delivery: int) -> None:
    try:
        app.send("POST", path("app", "hook", "deliveries", delivery, "attempts"))
    except GitHubError as error:
        if error.status not in (400, 404, 422):  # too old by now
            raise
