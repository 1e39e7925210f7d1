"""The periodic sweep: survey every installation, and ask again for the deliveries that failed."""

import time
from datetime import datetime
from itertools import islice

from scopegate.github.client import Client, GitHubError, Json, path

from .. import logs
from ..events import may_matter
from ..job import Job
from .site import Site

_KEPT_BY_GITHUB = 3 * 86_400
_OVERLAP = 300  # a delivery can be listed some minutes late
_MOST_REDELIVERIES = 100
_MOST_LISTED = 10_000  # three busy days would outlast the job's time limit, at every sweep
_FOR_GOOD = (400, 413)  # the same delivery would be refused again


def sweep(site: Site) -> None:
    app, started = site.tokens.app, time.time()
    listed = {item["id"]: item for item in app.each("/app/installations")}
    gone = {home.installation for home in site.store.repositories()} - set(listed)
    active = {id for id, item in listed.items() if has_repositories(item)}
    site.jobs += [Job("installation", id, number=site.job.number, background=True) for id in sorted(active | gone)]
    since = max(site.store.pulses().get("deliveries", 0) - _OVERLAP, started - _KEPT_BY_GITHUB)
    failed = [attempt["id"] for attempt in failed_deliveries(app, since) if attempt["status_code"] not in _FOR_GOOD]
    for delivery in failed[:_MOST_REDELIVERIES]:
        _redeliver(app, delivery)
    if failed:
        logs.warning("deliveries asked for again", count=len(failed[:_MOST_REDELIVERIES]))
    if len(failed) <= _MOST_REDELIVERIES:
        site.store.pulse("deliveries", started)
    site.services.ledger.prune()
    site.store.pulse("sweep")


def has_repositories(installation: Json) -> bool:
    """One on an enterprise reaches none."""
    return not installation.get("suspended_at") and installation.get("target_type") != "Enterprise"


def failed_deliveries(app: Client, since: float) -> list[Json]:
    """The last attempt at each event that may matter and never arrived, oldest first."""
    failed: dict[str, Json] = {}
    arrived = set()
    for attempt in islice(app.each("/app/hook/deliveries"), _MOST_LISTED):
        if datetime.fromisoformat(attempt["delivered_at"]).timestamp() < since:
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
