"""Logs: one JSON object a line, on standard error."""

import json
import logging
import re
from datetime import UTC, datetime

from scopegate.model.credentials.masking import mask

from .job import Job

_SECRET = r"\bgh[a-z]_[\w.-]{20,}|\beyJ[\w-]+\.[\w-]+\.[\w-]+|(?<=://)[^/@\s\"]*:[^/@\s\"]*(?=@)"
_logger = logging.getLogger("scopegate")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        event, _, detail = record.getMessage().partition("\n")  # libraries put whole tracebacks in a message
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": event,
            **({"detail": detail} if detail else {}),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return mask(re.sub(_SECRET, "[hidden]", json.dumps(line, default=str)))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("dbos").handlers = [logging.NullHandler()]  # or it adds one that writes plain text
    _logger.setLevel(logging.INFO)


def about(job: Job) -> dict[str, object]:
    """The fields that name a job in the log."""
    return {"job": job.kind, "repository": getattr(job, "name", ""), "number": getattr(job, "number", 0)}


def info(event: str, **fields: object) -> None:
    _logger.info(event, extra={"fields": fields})


def warning(event: str, **fields: object) -> None:
    _logger.warning(event, extra={"fields": fields})


def fault(**fields: object) -> None:
    """Log the exception that is being handled."""
    _logger.exception("fault", extra={"fields": fields})
