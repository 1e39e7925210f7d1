"""POST /webhook: verify, store, answer. Nothing is acknowledged before it is stored."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web
from gidgethub import BadRequest, ValidationFailure
from gidgethub.sansio import Event

from scopegate.errors import GateError

from . import logs
from .events import jobs_for
from .job import Job
from .metrics import DELIVERIES
from .queue import Queue

MOST_BYTES = 26 << 20  # GitHub sends up to 25 MB
_STORE_WITHIN = 8  # GitHub waits ten seconds


class Webhook:
    def __init__(self, secret: str, queue: Queue) -> None:
        if not secret:  # anyone could sign with an empty one
            raise GateError("Set SCOPEGATE_WEBHOOK_SECRET.")
        self._secret, self._queue = secret, queue
        self._threads = ThreadPoolExecutor(queue.writers, "intake")

    async def handle(self, request: web.Request) -> web.Response:
        # gidgethub would also take a SHA-1 signature.
        if not re.fullmatch("sha256=[0-9a-f]{64}", request.headers.get("X-Hub-Signature-256", "")):
            return _answer(401, "refused", "The header X-Hub-Signature-256 is missing or malformed.")
        try:
            body = await request.read()
        except web.HTTPRequestEntityTooLarge:
            return _answer(413, "malformed", "The body is larger than the 25 MB that GitHub sends.")
        except (ConnectionError, web.RequestPayloadError):
            return _answer(400, "malformed", "The body did not arrive whole.")
        try:
            event = Event.from_http(request.headers, body, secret=self._secret)
            delivery = event.delivery_id
            if not (event.event and re.fullmatch(r"[!-~]{1,100}", delivery)):
                raise ValueError
            jobs = await jobs_for(event)
        except ValidationFailure:
            return _answer(401, "refused", "The signature does not match. Check SCOPEGATE_WEBHOOK_SECRET.")
        except (BadRequest, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            wanted = "the headers X-GitHub-Event and X-GitHub-Delivery, and that event's JSON as application/json"
            return _answer(400, "malformed", f"A delivery needs {wanted}.")
        if not jobs:
            return _answer(202, "ignored", "Nothing to do: this event cannot change a check.")
        try:
            stored = asyncio.get_running_loop().run_in_executor(self._threads, self._store, jobs, delivery)
            await asyncio.wait_for(stored, _STORE_WITHIN)
        except Exception as error:
            logs.warning("delivery not stored", delivery=delivery, reason=type(error).__name__)
            return _answer(503, "unstored", "The database is not answering. The sweep will ask for this again.")
        return _answer(202, "stored", "Stored.")

    def _store(self, jobs: list[Job], delivery: str) -> None:
        for job in jobs:
            self._queue.put(job, origin=delivery)


def _answer(status: int, result: str, text: str) -> web.Response:
    DELIVERIES.labels(result).inc()
    return web.Response(status=status, text=f"{text}\n")
