"""POST /webhook: verify, store, answer. Nothing is acknowledged before it is stored."""

import asyncio
import hmac
import json
import re
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web

from . import logs
from .events import jobs_for
from .job import Job
from .metrics import DELIVERIES
from .queue import Queue

MOST_BYTES = 26 << 20  # GitHub sends up to 25 MB
_STORE_WITHIN = 8  # GitHub waits ten seconds


class Webhook:
    def __init__(self, secret: str, queue: Queue) -> None:
        self._secret, self._queue = secret.encode(), queue
        self._threads = ThreadPoolExecutor(queue.writers, "intake")

    async def handle(self, request: web.Request) -> web.Response:
        signature = request.headers.get("X-Hub-Signature-256", "")
        if not re.fullmatch("sha256=[0-9a-f]{64}", signature):
            return _answer(401, "refused", "The header X-Hub-Signature-256 is missing or malformed.")
        try:
            body = await request.read()
        except web.HTTPRequestEntityTooLarge:
            return _answer(413, "malformed", "The body is larger than the 25 MB that GitHub sends.")
        except (ConnectionError, web.RequestPayloadError):
            return _answer(400, "malformed", "The body did not arrive whole.")
        if not hmac.compare_digest(signature[7:], hmac.new(self._secret, body, "sha256").hexdigest()):
            return _answer(401, "refused", "The signature does not match. Check SCOPEGATE_WEBHOOK_SECRET.")
        event, delivery = (request.headers.get(f"X-GitHub-{name}", "") for name in ("Event", "Delivery"))
        if not event or not re.fullmatch(r"[!-~]{1,100}", delivery):
            return _answer(400, "malformed", "The headers X-GitHub-Event and X-GitHub-Delivery are required.")
        try:
            jobs = jobs_for(event, json.loads(body), delivery)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            return _answer(400, "malformed", "The body is not this event's JSON. Set the content type to JSON.")
        if not jobs:
            return _answer(
                202, "ignored", "Nothing to do: this is no event of an installation that can change a check."
            )
        try:
            stored = asyncio.get_running_loop().run_in_executor(self._threads, self._store, jobs, delivery)
            await asyncio.wait_for(stored, _STORE_WITHIN)
        except Exception as error:
            logs.warning("delivery not stored", delivery=delivery, reason=type(error).__name__)
            return _answer(503, "unstored", "The database is not answering. The sweep will ask for this again.")
        return _answer(202, "stored", "Stored.")

    def _store(self, jobs: list[Job], delivery: str) -> None:
        for job in jobs:
            self._queue.put(job, delivery)


def _answer(status: int, result: str, text: str) -> web.Response:
    DELIVERIES.labels(result).inc()
    return web.Response(status=status, text=f"{text}\n")
