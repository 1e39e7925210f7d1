"""`scopegate-app serve`: wire the parts together, listen, and stop cleanly."""

import asyncio
import fcntl
import os
import shutil
import signal
from contextlib import ExitStack, suppress
from logging import LogRecord

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.log import server_logger
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy.exc import SQLAlchemyError

from scopegate import __version__
from scopegate.errors import GateError

from . import logs, metrics
from .dispatcher import Dispatcher
from .ledger.writer import Ledger
from .queue import Queue
from .sandbox import landlock
from .settings import Settings
from .store.database import connect, explained
from .store.migrate import migrate
from .tokens import read_private_key
from .upkeep import Upkeep
from .web import mount
from .webhook import MOST_BYTES, Webhook
from .workers import Workers

_GRACE = 20  # seconds that running jobs get to finish; what is left is resumed or taken over


def serve(settings: Settings) -> None:
    read_private_key(settings)
    if not shutil.which("git"):
        raise GateError("Cannot find git on PATH. Install git 2.39 or later.")
    logs.start_logging()
    if not landlock.version():
        logs.warning("landlock not in force", detail=landlock.ABSENT)
    with ExitStack() as stack:
        _claim_data_dir(settings, stack)
        engine = connect(settings.database_url)
        migrate(engine)
        with explained(engine):
            ledger = Ledger(engine, settings.receipt_key_file)
            queue = Queue(engine)
            queue.start(Dispatcher(queue, Workers(settings)).run, settings.workers)
        upkeep = Upkeep(settings, ledger, queue)
        upkeep.start()
        stack.callback(upkeep.stop)
        stack.callback(queue.stop, _GRACE)
        application = make_application(settings.webhook_secret, queue, upkeep)
        mount(application, settings, ledger, upkeep.health)
        asyncio.run(_listen(application, settings))
    logs.info("stopped")
    os._exit(0)  # a job that outlasted the grace holds a thread; the workers end when this process does


def _claim_data_dir(settings: Settings, stack: ExitStack) -> None:
    os.umask(0o077)
    try:
        settings.data_dir.mkdir(parents=True, exist_ok=True)
        lock = stack.enter_context((settings.data_dir / "server.lock").open("w"))
        if settings.is_embedded:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise GateError(f"Another server uses {settings.data_dir}. To run several, use PostgreSQL.") from None
    except OSError as error:
        raise GateError(f"Cannot write to {settings.data_dir}: {error.strerror}. Set SCOPEGATE_DATA_DIR.") from None


def make_application(webhook_secret: str, queue: Queue, upkeep: Upkeep) -> web.Application:
    """The routes that need no sign-in: the webhook, the health check and the metrics."""

    async def healthz(_: web.Request) -> web.Response:
        if upkeep.is_healthy:
            return web.Response(text="ok\n")
        return web.Response(status=503, text="The database is not answering.\n")

    async def report(_: web.Request) -> web.Response:
        with suppress(SQLAlchemyError, TimeoutError):  # the other figures matter most when the database is away
            depth, swept = await asyncio.wait_for(asyncio.to_thread(upkeep.health), 3)
            metrics.QUEUE_DEPTH.set(depth)
            metrics.LAST_SWEEP.set(swept or 0)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application(client_max_size=MOST_BYTES)
    application.router.add_post("/webhook", Webhook(webhook_secret, queue).handle)
    application.router.add_get("/healthz", healthz)
    application.router.add_get("/metrics", report)
    return application


def _is_our_fault(record: LogRecord) -> bool:
    """Whether to log a record. aiohttp would log a traceback that quotes any request which is not HTTP."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


async def _listen(application: web.Application, settings: Settings) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    server_logger.addFilter(_is_our_fault)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=9, auto_decompress=False)
    await runner.setup()
    try:
        await web.TCPSite(runner, settings.host, settings.port).start()
    except (OSError, UnicodeError) as error:
        cure = "Set SCOPEGATE_HOST and PORT."
        raise GateError(f"Cannot listen on {settings.host}:{settings.port}: {error}. {cure}") from None
    logs.info("listening", host=settings.host, port=settings.port, version=__version__)
    await stopping.wait()
    await runner.cleanup()
