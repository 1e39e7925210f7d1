"""The routes that need no sign-in, in front of a real queue whose jobs stay where they are put."""

import hmac
import io
import json
from urllib.parse import urlencode

import pytest
from dbos import DBOS
from prometheus_client import REGISTRY

from scopegate.errors import GateError
from scopegate_app.ledger.writer import Ledger
from scopegate_app.queue import Queue
from scopegate_app.server import make_application
from scopegate_app.settings import Settings
from scopegate_app.store.database import connect
from scopegate_app.store.migrate import migrate
from scopegate_app.upkeep import Upkeep

SECRET = "a secret"
OPENED = {
    "action": "opened",
    "installation": {"id": 1},
    "repository": {"id": 2, "full_name": "acme/shop"},
    "pull_request": {"number": 4, "head": {"sha": "abc"}, "base": {"ref": "main"}},
}
BODY = json.dumps(OPENED).encode()


@pytest.fixture
def engine(tmp_path):
    migrate(engine := connect(f"sqlite:///{tmp_path}/db"))
    yield engine
    engine.dispose()


@pytest.fixture
def queue(engine):
    queue = Queue(engine)
    queue.start(lambda *_: None, workers=1)  # which makes its tables
    DBOS.destroy(destroy_registry=True)
    return Queue(engine)


@pytest.fixture
async def client(aiohttp_client, engine, queue, tmp_path):
    return await aiohttp_client(
        make_application(SECRET, queue, Upkeep(Settings(), Ledger(engine, tmp_path / "key.pem"), queue))
    )


def signature(body, algorithm="sha256", secret=SECRET):
    return f"{algorithm}={hmac.new(secret.encode(), body, algorithm).hexdigest()}"


async def deliver(client, body=BODY, **changed):
    """Returns the status. A keyword replaces a header, or with None removes it."""
    headers = {
        "content_type": "application/json",
        "x_github_event": "pull_request",
        "x_github_delivery": "1",
        "x_hub_signature_256": signature(body),
    }
    sent = {name.replace("_", "-"): value for name, value in (headers | changed).items() if value is not None}
    return (await client.post("/webhook", data=io.BytesIO(body), headers=sent)).status


async def test_a_delivery_is_stored_once_before_it_is_acknowledged(client, queue):
    padded = json.dumps(OPENED | {"padding": "é" * 2**20}, ensure_ascii=False).encode()
    assert (await deliver(client, padded), queue.depth()) == (202, 1)
    assert (await deliver(client), queue.depth()) == (202, 1)
    assert (await deliver(client, b'{"zen": "Hi"}', x_github_event="ping"), queue.depth()) == (202, 1)
    assert "scopegate_queue_depth 1.0" in await (await client.get("/metrics")).text()


async def test_a_delivery_can_be_a_form(client, queue):
    form = urlencode({"payload": BODY}).encode()
    assert (await deliver(client, form, content_type="application/x-www-form-urlencoded"), queue.depth()) == (202, 1)


async def test_only_a_true_sha256_signature_is_taken(client, queue):
    def refused():
        return REGISTRY.get_sample_value("scopegate_deliveries_total", {"result": "refused"}) or 0

    before, sha1 = refused(), signature(BODY, "sha1")
    wrong = [None, "é", sha1, signature(b"{}"), signature(BODY, secret="")]
    assert {await deliver(client, x_hub_signature_256=value, x_hub_signature=sha1) for value in wrong} == {401}
    assert (queue.depth(), refused() - before) == (0, len(wrong))


async def test_what_is_signed_but_malformed_is_refused(client, queue):
    payloads = [[], None, OPENED | {"pull_request": 1}, OPENED | {"repository": {"id": "x"}}, OPENED | {"action": []}]
    bodies = [b"", b"{", b"\xff", b"[" * 100_000, *(json.dumps(payload).encode() for payload in payloads)]
    assert {await deliver(client, body) for body in bodies} == {400}
    for headers in (
        {"x_github_event": None},
        {"x_github_delivery": None},
        {"x_github_delivery": "a b"},
        {"content_type": "text/plain"},
        {"content_type": "application/json; charset=none"},
    ):
        assert await deliver(client, **headers) == 400
    assert (await deliver(client, bytes(27 << 20)), queue.depth()) == (413, 0)


async def test_a_delivery_that_cannot_be_stored_is_not_acknowledged(client, engine):
    with engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE workflow_status RENAME TO gone")
    assert (await deliver(client), (await client.get("/metrics")).status) == (503, 200)


def test_there_is_no_webhook_without_a_secret(queue):
    with pytest.raises(GateError, match="SCOPEGATE_WEBHOOK_SECRET"):
        make_application("", queue, None)
