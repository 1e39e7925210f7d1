"""The step from start to end. Whatever goes wrong, it reports an error and never a pass."""

import gc
import os
import tempfile
import traceback
from contextlib import suppress

from scopegate.errors import GateError
from scopegate.gate import failed
from scopegate.git.fetch import open_mirror
from scopegate.github.client import Client, connect
from scopegate.model.context import Context

from . import log
from .command import obey
from .gating import judge_event
from .job import Job, read_job
from .permissions import explained
from .results import Result, publish
from .site import Site

_PATIENCE = 120  # seconds of a rate limit


def run_step() -> int:
    gc.set_threshold(100_000)  # a run makes many values and almost no cycles
    gc.enable()
    try:
        with tempfile.TemporaryDirectory(prefix="scopegate-", dir=os.environ.get("RUNNER_TEMP") or None) as folder:
            os.environ["XDG_CACHE_HOME"] = folder  # other jobs can write to the runner's own
            return _run(read_job(os.environ), os.path.join(folder, "mirror"))
    except (GateError, OSError) as error:
        reason = str(error)
    except Exception as error:  # Python's own exit status of 1 would read as "blocked"
        log.quote(traceback.format_exc())
        reason = f"Internal error: {type(error).__name__}. The log has the details."
    with suppress(OSError):  # the log has the reason by then, even if the runner's files cannot be written
        publish(Result(failed(reason, Context())))
    return 2


def _run(job: Job, mirror: str) -> int:
    with connect() as http, open_mirror(mirror, f"{job.hosts.web}/{job.repository}.git", job.token) as repository:
        site = Site(job, Client(http, job.hosts, lambda _: job.token, _PATIENCE), repository)
        try:
            if job.event == "issue_comment":
                obey(site)
                return 0
            result = judge_event(site)
        except GateError as error:
            raise explained(site, error) from None
    publish(result, sarif=job.sarif)
    return result.verdict.exit_code
