"""Events, and their signed delivery to each App that subscribes."""

import contextlib
import hmac
import http.client
import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from . import payloads
from .records import new_id, now, wait_until

ALWAYS_SUBSCRIBED = ("check_run", "check_suite")
ANSWER_WITHIN = 10


@dataclass(eq=False)
class Delivery:
    """One attempt. `status` is None until it is over, and 0 if the App did not answer."""

    app: object = field(repr=False)
    event: str
    payload: dict = field(repr=False)
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))
    redelivery: bool = False
    id: int = field(default_factory=new_id)
    at: int = field(default_factory=now)
    status: int | None = None
    sent_clock: float | None = None  # time.monotonic()
    seconds: float = 0

    @property
    def body(self):
        return json.dumps(self.payload, ensure_ascii=False).encode()

    @property
    def headers(self):
        signature = hmac.new(self.app.webhook_secret.encode(), self.body, "sha256").hexdigest()
        return {
            "Content-Type": "application/json",
            "User-Agent": "GitHub-Hookshot/standin",
            "X-GitHub-Event": self.event,
            "X-GitHub-Delivery": self.guid,
            "X-Hub-Signature-256": f"sha256={signature}",
        }

    def again(self):
        return replace(self, id=new_id(), at=now(), redelivery=True, status=None)


class Webhooks:
    """Deliveries go out in the background, in order. To an App with no `webhook_url` they fail at once."""

    def __init__(self, github):
        self.github = github
        self.events = []  # (name, payload) of everything that happened, as a workflow would get it
        self.deliveries = []
        self._held = None
        self._sender = ThreadPoolExecutor(1, "webhooks")
        self.courier = lambda delivery: self._sender.submit(post, delivery, delivery.app.webhook_url)

    def last(self, event):
        """The payload of the newest event of this name."""
        return next(payload for name, payload in reversed(self.events) if name == event)

    def flush(self, timeout=30):
        """Wait until every delivery so far has been answered or has failed."""
        wait_until(lambda: all(d.status is not None for d in self.deliveries), timeout, "the webhook deliveries")

    @contextlib.contextmanager
    def held(self):
        """Collect deliveries in a list, sent on leaving: reverse it, repeat its items, or clear it to lose them."""
        self._held = held = []
        try:
            yield held
        finally:
            self._held = None
        for index, delivery in enumerate(held):
            self.send(delivery.again() if delivery in held[:index] else delivery)

    @contextlib.contextmanager
    def dropped(self):
        """Deliveries made inside fail, and are listed as failed for the App to ask for again."""
        with self.held() as held:
            yield
            for delivery in held:
                delivery.status = 0
            self.deliveries += held
            held.clear()

    def send(self, delivery):
        if self._held is not None:
            self._held.append(delivery)
            return
        self.deliveries.append(delivery)
        if delivery.app.webhook_url:
            self.courier(delivery)
        else:
            delivery.status = 0

    def emit(self, repo, event, action, by, only=None, **fields):
        payload = self._record(event, action, by, fields | {"repository": payloads.repository(repo)})
        for installation in self.github.installations:
            app = installation.app
            subscribed = only in (None, app) and event in (*app.events, *ALWAYS_SUBSCRIBED)
            if subscribed and repo in installation.repositories and not installation.suspended_at:
                lite = {"id": installation.id, "node_id": payloads.node_id(installation)}
                self.send(Delivery(app, event, payload | {"installation": lite}))
        return payload

    def emit_to_installation(self, installation, event, action, by, **fields):
        self.emit_to_app(
            installation.app, event, action, by, **fields, installation=payloads.installation(installation)
        )

    def emit_to_app(self, app, event, action, by, **fields):
        self.send(Delivery(app, event, self._record(event, action, by, fields)))

    def close(self):
        self._sender.shutdown(cancel_futures=True)

    def _record(self, event, action, by, fields):
        payload = ({"action": action} if action else {}) | fields | {"sender": payloads.user(self.github.account(by))}
        self.events.append((event, payload))
        if self.github.contract:
            self.github.violations += self.github.contract.check_webhook(event, payload)
        return payload


def post(delivery, url):
    """Make the attempt now, on this thread."""
    target, body, headers = urlsplit(url), delivery.body, delivery.headers
    delivery.sent_clock, status = time.monotonic(), 0
    connection = http.client.HTTPConnection(target.netloc, timeout=ANSWER_WITHIN)
    with contextlib.closing(connection), contextlib.suppress(OSError, http.client.HTTPException):
        if target.hostname in ("127.0.0.1", "localhost"):  # a manifest may name any host; nothing leaves loopback
            connection.request("POST", target.path, body, headers)
            status = connection.getresponse().status
    delivery.seconds, delivery.status = time.monotonic() - delivery.sent_clock, status
