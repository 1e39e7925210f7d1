"""The durable queue. Only this module knows DBOS."""

import contextvars
import logging
import threading
import uuid
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from scopegate.codes import digest

from .job import Attempt, Job, read_job
from .store.records import restored

# Stored jobs are found by these three. If one changes, what an older release queued will never run.
_VERSION, _QUEUE, _WORKFLOW = "queue-v1", "jobs", "job"
_UNFINISHED = ["ENQUEUED", "DELAYED", "PENDING"]
_KEPT = timedelta(hours=1)
_FIRST = Attempt()
_MOST_COUNTED = 10_000


class Queue:
    """The jobs of all servers.

    `server` names this process to the others. With SQLite there are none, and a restart resumes its own jobs.
    """

    def __init__(self, engine: sa.Engine) -> None:
        is_embedded = engine.dialect.name == "sqlite"
        self.server = "local" if is_embedded else uuid.uuid4().hex
        self.writers = 1 if is_embedded else 4
        self._engine = engine
        self._client = DBOSClient(
            system_database_engine=engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name="scopegate",
            retry_connection_errors=False,
        )
        self._is_running = False

    def start(self, run: Callable[[Job, Attempt], None], workers: int) -> None:
        """Start taking jobs. `run` must be safe to repeat, and must not raise: DBOS does not retry."""

        def workflow(fields: dict[str, Any]) -> None:
            # Outside DBOS's context, or it would record each use of the queue as a step, and replay it after a crash.
            contextvars.Context().run(run, read_job(fields), restored(Attempt, fields))
            # The lane is free only once DBOS has recorded the end, just after this returns.
            for delay in (0.01, 0.05):
                threading.Timer(delay, self._wake).start()

        DBOS(
            config={
                "name": "scopegate",
                "system_database_url": self._engine.url.render_as_string(hide_password=False),
                "system_database_engine": self._engine,
                "application_version": _VERSION,
                "executor_id": self.server,
                "serializer": DBOSPortableJSONSerializer(),
                "enable_otlp": False,
                "use_listen_notify": False,
                "log_level": "WARNING",
            }
        )
        DBOS.workflow(name=_WORKFLOW)(workflow)
        logger = logging.getLogger("dbos")
        logger.addFilter(_has_no_traceback)  # a failure to launch is also raised, and the caller explains it
        DBOS.launch()
        logger.removeFilter(_has_no_traceback)
        DBOS.register_queue(_QUEUE, partition_concurrency=1, worker_concurrency=workers, polling_interval_sec=0.25)
        self._is_running = True

    def stop(self, patience: int) -> None:
        """Take no more jobs, and wait for those that run."""
        self._is_running = False
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=patience)

    def put(self, job: Job, attempt: Attempt = _FIRST, *, origin: str = "", delay: float = 0) -> None:
        """Store a job: once for each `origin`, such as a delivery, and not at all while its like waits to start."""
        prefix = f"{digest(job.stored(), attempt.failure)}:"
        if self._find(workflow_id_prefix=prefix, status="ENQUEUED", limit=1):
            return
        options: EnqueueOptions = {
            "workflow_name": _WORKFLOW,
            "queue_name": _QUEUE,
            "workflow_id": prefix + (origin or uuid.uuid4().hex),
            "queue_partition_key": job.lane,
            "app_version": _VERSION,
            "priority": 2 if job.background or attempt.is_answered else 1,
        }
        if delay:
            options["delay_seconds"] = delay
        self._client.enqueue(options, job.stored() | attempt._asdict())
        self._wake()

    def depth(self) -> int:
        """The number of jobs that wait or run, up to a limit."""
        return len(self._find(status=_UNFINISHED, limit=_MOST_COUNTED))

    def busy_servers(self) -> set[str]:
        return {workflow.executor_id for workflow in self._find(status="PENDING")}

    def take_over(self, servers: set[str]) -> int:
        """Put back in the queue what these servers were running."""
        return len(DBOS.recover_workflows(sorted(servers)))

    def prune(self) -> None:
        before = (datetime.now(UTC) - _KEPT).isoformat()
        while old := self._find(completed_before=before, limit=500):
            self._client.delete_workflows([workflow.workflow_id for workflow in old])

    def _find(self, **filters: Any) -> list[Any]:
        return self._client.list_workflows(**filters, load_input=False, load_output=False)

    def _wake(self) -> None:
        if self._is_running:
            DBOS.wake_queue(_QUEUE)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    return not record.exc_info
